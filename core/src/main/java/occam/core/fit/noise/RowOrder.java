package occam.core.fit.noise;

import java.util.stream.IntStream;
import occam.core.data.Dataset;

/** Tells a table that was sorted by its target from a series. Sorting makes any noise look like a random walk. */
public final class RowOrder {
    /** Fewer rows are often in order by chance. */
    private static final int LEAST_ROWS = 8;

    /** Sorting within groups leaves one step back for each group. */
    private static final int STEPS_FOR_EACH_REVERSAL = 10;

    private record Steps(int rises, int falls) {
        static Steps of(double[] values) {
            int rises = 0;
            int falls = 0;
            for (int i = 1; i < values.length; i++) {
                rises += values[i] > values[i - 1] ? 1 : 0;
                falls += values[i] < values[i - 1] ? 1 : 0;
            }
            return new Steps(rises, falls);
        }

        boolean goOneWay() {
            return Math.max(rises, falls) > (long) STEPS_FOR_EACH_REVERSAL * Math.min(rises, falls);
        }
    }

    private RowOrder() {}

    /** Returns whether the target moves one way down the rows while no feature, such as a time, moves steadily too. */
    public static boolean followsTarget(Dataset rows) {
        return rows.size() >= LEAST_ROWS
                && Steps.of(rows.target()).goOneWay()
                && IntStream.range(0, rows.layout().width())
                        .mapToObj(column -> Steps.of(rows.column(column)))
                        .noneMatch(steps -> steps.goOneWay() && steps.rises() + steps.falls() > rows.size() / 2);
    }
}
