package occam.core.fit.noise;

import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.linalg.Dense;

/** Tells a table that was sorted by its target from a series. Sorting makes any noise look like a random walk. */
public final class RowOrder {
    /** The role that holds the {@link #turns} of a panel without a time. */
    public static final Role TURN = Role.number("(row order)");

    /** Fewer steps often go one way by chance. */
    private static final int LEAST_STEPS = 7;

    /** Sorting within groups that no feature shows leaves one step back for each group. */
    private static final int STEPS_FOR_EACH_REVERSAL = 10;

    private record Steps(int rises, int falls) {
        static Steps of(double[] values, BitSet skipped) {
            int rises = 0;
            int falls = 0;
            for (int i = skipped.nextClearBit(1); i < values.length; i = skipped.nextClearBit(i + 1)) {
                rises += values[i] > values[i - 1] ? 1 : 0;
                falls += values[i] < values[i - 1] ? 1 : 0;
            }
            return new Steps(rises, falls);
        }

        int count() {
            return rises + falls;
        }

        boolean areSteady(int rows) {
            return goOneWay() && count() > rows / 2;
        }

        boolean goOneWay() {
            return Math.max(rises, falls) > (long) STEPS_FOR_EACH_REVERSAL * Math.min(rises, falls);
        }
    }

    private RowOrder() {}

    /** Returns whether the target moves one way down the rows, or within the blocks of features that seldom change, while no feature, such as a time, moves steadily too. */
    public static boolean followsTarget(Dataset rows) {
        Steps all = Steps.of(rows.target(), new BitSet());
        if (rows.size() <= LEAST_STEPS || 2 * Math.min(all.rises, all.falls) >= Math.max(all.rises, all.falls)) {
            return false;
        }
        BitSet borders = new BitSet();
        for (int j = 0; j < rows.layout().width(); j++) {
            double[] values = rows.column(j);
            Steps steps = Steps.of(values, new BitSet());
            if (steps.areSteady(values.length)) {
                return false;
            }
            IntStream.range(1, steps.count() < rows.size() / 4 ? rows.size() : 0)
                    .filter(i -> values[i] != values[i - 1])
                    .forEach(borders::set);
        }
        Steps within = Steps.of(rows.target(), borders);
        return all.goOneWay() || (within.count() > LEAST_STEPS && within.goOneWay());
    }

    /** Returns whether a column moves one way at most steps, as a time does. */
    public static boolean isSteady(double[] values) {
        return Steps.of(values, new BitSet()).areSteady(values.length);
    }

    /** Returns for each row how many of its unit's come before it. */
    public static double[] turns(double[] units) {
        Groups groups = new Groups(units);
        int[] met = new int[groups.count()];
        return Dense.tabulate(units.length, row -> met[groups.ofRow[row]]++);
    }

    /** Returns one time from its parts, such as a year, a month and a day. Each part runs through its range for one step of the part before. */
    public static double[] time(List<double[]> parts) {
        double[] time = new double[parts.get(0).length];
        for (double[] part : parts) {
            DoubleSummaryStatistics range =
                    Arrays.stream(part).filter(Double::isFinite).summaryStatistics();
            Dense.addScaled(Dense.scale(time, range.getMax() - range.getMin() + 1), 1, part, time.length);
        }
        return time;
    }
}
