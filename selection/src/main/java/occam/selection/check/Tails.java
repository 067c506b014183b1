package occam.selection.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import occam.core.Execution;
import occam.core.data.Dataset;

/** The most extreme values at both ends of each column. Any thread may add rows. */
final class Tails {
    /** The most rows that can be far, however long the table. */
    static final int MOST = 100;

    /** A gap is this many times the range of the rest. */
    static final double GAP = 3;

    /** The body of a column, all but its extremes, spans three interquartile ranges if it is normal. Within this many, its tails are short. */
    private static final double SHORT = 6;

    private final Largest[] lows;
    private final Largest[] highs;

    /** The range of a column that is left once its ends beyond a gap are cut off. */
    record Fence(int column, double low, double high) {
        boolean excludes(Dataset rows, int row) {
            double value = rows.column(column)[row];
            return value < low || value > high;
        }
    }

    /** Takes the number of columns, and a bound on the number of rows. */
    Tails(int columns, long rows) {
        lows = new Largest[columns];
        highs = new Largest[columns];
        Arrays.setAll(lows, j -> new Largest(-1, depth(rows) + 1));
        Arrays.setAll(highs, j -> new Largest(1, depth(rows) + 1));
    }

    /** Returns how many values of a column are its most extreme 2%. */
    private static int reach(long rows) {
        return (int) Math.min(MOST, Math.ceil(rows / 50.0));
    }

    /** Returns how many may be slips, which is as many as may be set aside. */
    private static int depth(long rows) {
        return (int) Math.min(MOST, Math.ceil(rows / 20.0));
    }

    Tails add(Dataset rows, Execution execution) {
        execution.forEach(lows.length, j -> {
            lows[j].add(rows.column(j));
            highs[j].add(rows.column(j));
        });
        return this;
    }

    double least(int column) {
        return -lows[column].values()[0];
    }

    /**
     * Returns the fences of the columns that have far values, given how many rows were added and some of them.
     *
     * @param linked whether the target has a family's link, which cannot pull far errors in as a number's scale can
     */
    List<Fence> fences(long rows, Dataset sample, boolean linked) {
        List<Fence> fences = new ArrayList<>();
        for (int j = 0; j < lows.length; j++) {
            int column = j;
            double[] low = lows[j].values();
            double[] high = highs[j].values();
            boolean feature = j < sample.layout().width();
            // So many slips must lie further out, or a real tail would pass for them.
            aroundBody(j, low, high, depth(rows), reach(rows) / 2, GAP * GAP, sample)
                    .filter(any -> feature || linked)
                    .or(() -> aroundBody(column, low, high, reach(rows), 0, GAP, sample)
                            .filter(any -> feature))
                    .or(() -> fence(column, low, high, reach(rows)))
                    .ifPresent(fences::add);
        }
        return fences;
    }

    /** Slips such as a wrong unit spread out, and fill each other's gaps. A feature with a short-tailed body needs none. A target's long tail may be real. The body is all but {@code reach} values at each end, and over {@code beyond} must lie {@code least} times its range beyond it. */
    private static Optional<Fence> aroundBody(
            int column, double[] low, double[] high, int reach, int beyond, double least, Dataset sample) {
        double body = high[reach] + low[reach];
        if (!(body > 0) || Math.max(low[beyond] - low[reach], high[beyond] - high[reach]) <= (least + 1e-6) * body) {
            return Optional.empty();
        }
        double[] sorted = Arrays.stream(sample.column(column)).sorted().toArray();
        boolean isShort = body < SHORT * (sorted[3 * sorted.length / 4] - sorted[sorted.length / 4]);
        return isShort
                ? Optional.of(new Fence(column, -low[reach] - GAP * body, high[reach] + GAP * body))
                : Optional.empty();
    }

    /** Cuts off as many values as it can. The rest must vary, or the ones of a rare flag would be beyond any gap. */
    private static Optional<Fence> fence(int column, double[] low, double[] high, int reach) {
        for (int cut = reach; cut > 0; cut--) {
            for (int below = 0; below <= cut; below++) {
                int above = cut - below;
                double range = high[above] + low[below];
                // Where nearly all values are the same, the few others say little of their own range.
                double gap = (high[reach] + low[reach] > 0 ? GAP : GAP * GAP) * range;
                if (range > 0 && isGap(low, below, gap) && isGap(high, above, gap)) {
                    return Optional.of(new Fence(column, -low[below], high[above]));
                }
            }
        }
        return Optional.empty();
    }

    /** The margin keeps a gap of exactly three ranges, as whole numbers have, from hanging on the units' rounding. */
    private static boolean isGap(double[] end, int cut, double gap) {
        return cut == 0 || end[cut - 1] - end[cut] > (1 + 1e-6) * gap;
    }
}
