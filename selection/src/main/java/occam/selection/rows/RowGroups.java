package occam.selection.rows;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.linalg.Vector;

/** The rows that have equal keys, with the groups numbered in the order of their first rows. */
final class RowGroups {
    /** The variance of the groups' effects over the noise's is sought within e to the power of ± this. */
    private static final double LOG_RATIO = 9;

    final int[] ofRow;
    final int[] sizes;
    final long[] keys;

    /** Hashes by open addressing, since every column of a table may be grouped. */
    private RowGroups(int rows, IntToLongFunction keyOf) {
        int[] slots = new int[4 * Integer.highestOneBit(rows)];
        keys = new long[rows];
        int[] counts = new int[rows];
        int groups = 0;
        ofRow = new int[rows];
        for (int i = 0; i < rows; i++) {
            long key = keyOf.applyAsLong(i);
            int slot = (int) Seeds.derive(0, key) & (slots.length - 1);
            while (slots[slot] > 0 && keys[slots[slot] - 1] != key) {
                slot = (slot + 1) & (slots.length - 1);
            }
            if (slots[slot] == 0) {
                keys[groups++] = key;
                slots[slot] = groups;
            }
            ofRow[i] = slots[slot] - 1;
            counts[ofRow[i]]++;
        }
        sizes = Arrays.copyOf(counts, groups);
    }

    static RowGroups of(double[] values) {
        return new RowGroups(values.length, i -> Double.doubleToRawLongBits(values[i] + 0.0));
    }

    static RowGroups of(Dataset rows, LongUnaryOperator keyOfSourceRow) {
        return new RowGroups(rows.size(), i -> keyOfSourceRow.applyAsLong(rows.sourceRow(i)));
    }

    double[] sums(double[] values) {
        double[] sums = new double[sizes.length];
        for (int i = 0; i < values.length; i++) {
            sums[ofRow[i]] += values[i];
        }
        return sums;
    }

    /** Returns how many rows differ in this column from the first of their group. */
    int strays(double[] values) {
        double[] first = new double[sizes.length];
        int met = 0;
        int strays = 0;
        for (int i = 0; i < values.length; i++) {
            if (ofRow[i] == met) {
                first[met++] = values[i];
            }
            strays += values[i] == first[ofRow[i]] ? 0 : 1;
        }
        return strays;
    }

    /** Returns the chance that two rows are of one group. */
    double chanceOfSharing() {
        return Arrays.stream(sizes)
                .mapToDouble(size -> Math.pow((double) size / ofRow.length, 2))
                .sum();
    }

    /**
     * Returns the log likelihood that residuals gain from an effect of each group with the best variance τσ². With group sums s
     * it is −½ Σ log(1 + nτ) − (m/2) log(1 − Σ τs²/(1 + nτ) / Σ r²), whose slope at τ = 0 has the sign of Σ s² − Σ r².
     */
    double gain(double[] residuals) {
        if (sizes.length == ofRow.length) {
            return 0;
        }
        double[] sums = sums(residuals);
        double total = Vector.dot(residuals, residuals, residuals.length);
        if (!(Vector.dot(sums, sums, sums.length) > total)) {
            return 0;
        }
        int[] distinct = Arrays.stream(sizes).distinct().sorted().toArray();
        double[] counts = new double[distinct.length];
        double[] squares = new double[distinct.length];
        for (int group = 0; group < sums.length; group++) {
            int size = Arrays.binarySearch(distinct, sizes[group]);
            counts[size]++;
            squares[size] += sums[group] * sums[group] / total;
        }
        DoubleUnaryOperator gain = logRatio -> {
            double tau = Math.exp(logRatio);
            double logDeterminant = 0;
            double explained = 0;
            for (int size = 0; size < distinct.length; size++) {
                logDeterminant += counts[size] * Math.log1p(distinct[size] * tau);
                explained += squares[size] * tau / (1 + distinct[size] * tau);
            }
            return -(logDeterminant + ofRow.length * Math.log1p(-explained)) / 2;
        };
        return gain.applyAsDouble(NoiseShape.peak(gain, -LOG_RATIO, LOG_RATIO));
    }
}
