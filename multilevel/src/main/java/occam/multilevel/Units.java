package occam.multilevel;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs of a sample's rows that are never parted: single rows, the rows of one level, or those between two places for a
 * break. A long run is condensed to k + 1 equivalent rows, so that moving it costs the same whatever its length.
 */
final class Units {
    private final Sample sample;
    private final int[] starts;
    private final double[] @Nullable [][] condensed;

    /** Takes the first row of each unit, then the row after the last unit. */
    Units(Sample sample, int[] starts) {
        this.sample = sample;
        this.starts = starts;
        this.condensed = new double[starts.length - 1][][];
        Arrays.setAll(condensed, unit -> rows(unit) > sample.size() + 1 ? condense(unit) : null);
    }

    static Units singleRows(Sample sample) {
        return new Units(sample, IntStream.rangeClosed(0, sample.rows()).toArray());
    }

    int count() {
        return starts.length - 1;
    }

    int start(int unit) {
        return starts[unit];
    }

    int rows(int unit) {
        return starts[unit + 1] - starts[unit];
    }

    int unitOf(int row) {
        if (count() == sample.rows()) {
            return row;
        }
        int found = Arrays.binarySearch(starts, row);
        return found >= 0 ? found : -found - 2;
    }

    /** Returns roughly how many operations it takes to add a typical unit to a block and score the block. */
    double cost() {
        return cost(sample, count());
    }

    static double cost(Sample sample, int count) {
        double width = sample.size() + 1;
        return Math.min(width, (double) sample.rows() / count) * (width * width + 15) + 30;
    }

    /** Adds a unit to a block (sign 1) or removes it (sign −1). */
    void add(Block block, int unit, int sign) {
        double[][] rows = condensed[unit];
        if (rows != null) {
            block.add(rows, rows(unit), sign);
            return;
        }
        for (int row = starts[unit]; row < starts[unit + 1]; row++) {
            block.add(sample, row, sign);
        }
    }

    /** Returns what the block's log evidence would be if the unit were added or removed. */
    double logEvidenceWith(Block block, int unit, int sign, Block spare) {
        if (rows(unit) == 1) {
            return block.logEvidenceWith(sample, starts[unit], sign);
        }
        add(spare.copyFrom(block), unit, sign);
        return spare.logEvidence();
    }

    private double[][] condense(int unit) {
        Moments moments = new Moments(sample.size());
        double[] buffer = new double[sample.size() + 1];
        for (int row = starts[unit]; row < starts[unit + 1]; row++) {
            moments.add(sample.row(row, buffer), 1, 1);
        }
        return Factor.equivalentRows(moments);
    }
}
