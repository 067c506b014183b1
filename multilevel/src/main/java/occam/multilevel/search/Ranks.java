package occam.multilevel.search;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.stream.IntStream;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;

/** Dense ranks of a column: equal values share a rank. They sort rows without boxing. */
public final class Ranks {
    private static final int LONGEST_GAP = 16;

    private final double[] distinct;
    private final int[] ranks;
    private final int[] starts;

    public Ranks(double[] values) {
        Groups groups = Groups.sorted(values);
        this.distinct = groups.values;
        this.ranks = groups.ofRow;
        this.starts = new int[distinct.length + 1];
        Arrays.setAll(starts, rank -> rank == 0 ? 0 : starts[rank - 1] + groups.sizes[rank - 1]);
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
     * Returns h, the step in which the values seem to be recorded, times the share of rows whose value recurs. Values that
     * never recur give 0. Many coarse values, such as the logarithms of counts, lie on no grid and give their usual gap.
     *
     * @param steady whether neighbouring rows seldom differ, so that their gaps are jumps
     */
    double resolution(boolean steady) {
        long unique = IntStream.range(0, count())
                .filter(r -> starts[r + 1] - starts[r] == 1)
                .count();
        return unique == ranks.length || count() == 1
                ? 0
                : (steady ? step() : usualGap()) * (ranks.length - unique) / ranks.length;
    }

    /** Returns whether fewer than a quarter of the rows differ from the one before, in this order. */
    boolean isSteady(int[] order) {
        return 4
                        * IntStream.range(1, order.length)
                                .filter(i -> ranks[order[i]] != ranks[order[i - 1]])
                                .count()
                < order.length;
    }

    /**
     * Returns the grid that the values lie on: the usual gap between them if that recurs, as with ratings in any units,
     * and otherwise their last decimal place. The jump between two values is no grid.
     */
    double step() {
        double usual = usualGap();
        if (IntStream.range(1, count())
                        .filter(r -> Math.abs(distinct[r] - distinct[r - 1] - usual) < 0.01 * usual)
                        .count()
                > Math.max(2, count() / 4)) {
            return usual;
        }
        int places = IntStream.range(0, Math.min(count(), 100))
                .filter(r -> distinct[r] != 0)
                .map(r -> new BigDecimal(distinct[r], MathContext.DECIMAL64)
                        .round(new MathContext(14))
                        .stripTrailingZeros()
                        .scale())
                .max()
                .orElse(0);
        return Math.min(usual, Math.pow(10, -places));
    }

    /** Returns each sorted row's place on an even grid, on which a gap of many steps is shortened. */
    public int[] ticks() {
        double usual = usualGap();
        int[] ticks = new int[ranks.length];
        for (int r = 1; r < count(); r++) {
            long steps = Math.max(1, Math.min(LONGEST_GAP, Math.round((distinct[r] - distinct[r - 1]) / usual)));
            Arrays.fill(ticks, starts[r], starts[r + 1], ticks[starts[r] - 1] + (int) steps);
        }
        return ticks;
    }

    private double usualGap() {
        double[] gaps = Dense.tabulate(Math.max(1, count() - 1), r -> count() == 1 ? 0 : distinct[r + 1] - distinct[r]);
        Arrays.sort(gaps);
        return gaps[(gaps.length - 1) / 2];
    }
}
