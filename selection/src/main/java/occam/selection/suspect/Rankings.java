package occam.selection.suspect;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.RowOrder;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/** Tells a table that was sorted by its target, or by a relative of it, from a series. Whitening a ranking would remove its real effects. */
final class Rankings {
    /** Classes that change four times less often than by chance were put together. */
    private static final double SORTED = 0.25;

    /** The steps of independent noise about a smooth trend correlate by −½, and those of a random walk not at all. */
    private static final double INDEPENDENT_STEPS = -0.3;

    private Rankings() {}

    static boolean isRanking(Residuals residuals) {
        double[] target = residuals.rows().target();
        if (residuals
                .scan()
                .meaning()
                .response()
                .filter(response -> response.family().hasClasses())
                .isPresent()) {
            long changes = IntStream.range(1, target.length)
                    .filter(i -> target[i] != target[i - 1])
                    .count();
            if (changes
                    < Math.max(
                            new Groups(target).count(),
                            SORTED * target.length * (1 - new Groups(target).chanceOfSharing()))) {
                return true;
            }
        }
        return RowOrder.followsTarget(residuals.rows())
                || Stream.of(residuals.left(), residuals.unfitted())
                        .flatMap(List::stream)
                        .allMatch(left -> isOnlyATrend(left, residuals));
    }

    /** Returns whether values are uncorrelated about a trend that goes one way. */
    private static boolean isOnlyATrend(double[] values, Residuals residuals) {
        TimeSeries.Lags steps = new TimeSeries.Lags();
        IntStream.range(2, values.length)
                .forEach(i -> steps.add(values[i - 1] - values[i - 2], values[i] - values[i - 1]));
        double[] left = Stream.of(values, Dense.scale(values.clone(), -1))
                .map(Rankings::aboutRisingTrend)
                .min(Comparator.comparingDouble(each -> Vector.dot(each, each, each.length)))
                .orElseThrow();
        return steps.correlation() < INDEPENDENT_STEPS
                && TimeSeries.gain(left, IntStream.range(0, left.length).toArray(), residuals.scan()::follows)
                        < residuals.charge();
    }

    /** Returns what the closest rising sequence leaves, by pooling adjacent violators. */
    private static double[] aboutRisingTrend(double[] values) {
        double[] sums = new double[values.length];
        int[] counts = new int[values.length];
        int top = -1;
        for (double value : values) {
            sums[++top] = value;
            counts[top] = 1;
            for (; top > 0 && sums[top - 1] * counts[top] >= sums[top] * counts[top - 1]; top--) {
                sums[top - 1] += sums[top];
                counts[top - 1] += counts[top];
            }
        }
        double[] left = values.clone();
        for (int block = 0, row = 0; block <= top; block++) {
            for (int end = row + counts[block]; row < end; row++) {
                left[row] -= sums[block] / counts[block];
            }
        }
        return left;
    }
}
