package occam.multilevel.search;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Dense ranks of a column: equal values share a rank. They sort rows without boxing. */
public final class Ranks {
    private final double[] distinct;
    private final int[] ranks;
    private final int[] starts;

    public Ranks(double[] values) {
        double[] sorted = new double[values.length];
        Arrays.setAll(sorted, i -> values[i] + 0.0); // −0 and 0 are one value
        Arrays.sort(sorted);
        int[] firsts = new int[values.length + 1];
        int count = 0;
        for (int i = 0; i < sorted.length; i++) {
            if (count == 0 || sorted[i] != sorted[count - 1]) {
                firsts[count] = i;
                sorted[count++] = sorted[i];
            }
        }
        firsts[count] = values.length;
        this.distinct = Arrays.copyOf(sorted, count);
        this.starts = Arrays.copyOf(firsts, count + 1);
        this.ranks = new int[values.length];
        Arrays.setAll(ranks, i -> Arrays.binarySearch(distinct, values[i] + 0.0));
    }

    /** Returns the number of distinct values. */
    public int count() {
        return distinct.length;
    }

    /** Returns the value that has this rank. */
    public double value(int rank) {
        return distinct[rank];
    }

    /** Returns how many rows have a lower rank, for ranks from 0 to {@link #count} inclusive. */
    public int start(int rank) {
        return starts[rank];
    }

    /** Returns all the rows in ascending order, with ties in the order that they have in {@code rows}. */
    int[] sortAll(int[] rows) {
        int[] next = starts.clone();
        int[] sorted = new int[rows.length];
        for (int row : rows) {
            sorted[next[ranks[row]]++] = row;
        }
        return sorted;
    }

    /** Returns some of the rows in ascending order. */
    public int[] sort(int[] rows) {
        long[] keys = new long[rows.length];
        Arrays.setAll(keys, i -> (long) ranks[rows[i]] << 32 | rows[i]);
        Arrays.sort(keys);
        return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
    }

    /**
     * Returns h, the step in which the values seem to be recorded: the median gap between distinct values, times the
     * share of rows whose value recurs. Ratings and counts give 1. Values that never recur give 0, however few they are.
     */
    double resolution() {
        long unique = IntStream.range(0, count())
                .filter(r -> starts[r + 1] - starts[r] == 1)
                .count();
        if (unique == ranks.length || count() == 1) {
            return 0;
        }
        double[] gaps = new double[count() - 1];
        Arrays.setAll(gaps, r -> distinct[r + 1] - distinct[r]);
        Arrays.sort(gaps);
        return gaps[(gaps.length - 1) / 2] * (ranks.length - unique) / ranks.length;
    }
}
