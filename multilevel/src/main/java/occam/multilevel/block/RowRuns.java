package occam.multilevel.block;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs of a sample's rows that are never parted: single rows, the rows of one level, or those between two places for a
 * break. A long run is condensed to k + 1 equivalent rows, so that moving it costs the same whatever its length.
 */
public final class RowRuns {
    private final ScaledRows sample;
    private final int[] starts;
    private final double[] @Nullable [][] condensed;

    /** Takes the first row of each unit, then the row after the last unit. */
    public RowRuns(ScaledRows sample, int[] starts) {
        this.sample = sample;
        this.starts = starts;
        this.condensed = new double[starts.length - 1][][];
        Arrays.setAll(condensed, unit -> rows(unit) > sample.size() + 1 ? condense(unit) : null);
    }

    public static RowRuns singleRows(ScaledRows sample) {
        return new RowRuns(sample, IntStream.rangeClosed(0, sample.rows()).toArray());
    }

    public int count() {
        return starts.length - 1;
    }

    public int start(int unit) {
        return starts[unit];
    }

    public int rows(int unit) {
        return starts[unit + 1] - starts[unit];
    }

    public int unitOf(int row) {
        if (count() == sample.rows()) {
            return row;
        }
        int found = Arrays.binarySearch(starts, row);
        return found >= 0 ? found : -found - 2;
    }

    /** Returns roughly how many operations it takes to add a typical unit to a block and score the block. */
    public double cost() {
        return cost(sample, count());
    }

    public static double cost(ScaledRows sample, int count) {
        double width = sample.size() + 1;
        return Math.min(width, (double) sample.rows() / count) * (width * width + 15) + 30;
    }

    /** Adds a unit to a block (sign 1) or removes it (sign −1). */
    public void add(RunningBlock block, int unit, int sign) {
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
    public double logEvidenceWith(RunningBlock block, int unit, int sign, RunningBlock spare) {
        if (rows(unit) == 1) {
            return block.logEvidenceWith(sample, starts[unit], sign);
        }
        add(spare.copyFrom(block), unit, sign);
        return spare.logEvidence();
    }

    private double[][] condense(int unit) {
        return Factor.equivalentRows(sample.moments(IntStream.range(starts[unit], starts[unit + 1])));
    }
}
