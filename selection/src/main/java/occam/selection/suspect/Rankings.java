package occam.selection.suspect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.RowOrder;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/** Tells a table that was sorted by its target, a relative of it or a feature, from a series. Whitening a ranking would remove its real effects. */
final class Rankings {
    /** Classes that change four times less often than by chance were put together. */
    private static final double SORTED = 0.25;

    /** The steps of independent noise about a smooth trend correlate by −½, and those of a random walk not at all. */
    private static final double INDEPENDENT_STEPS = -0.3;

    /** A trend may turn after any of so many equal parts of the rows. */
    private static final int TURNS = 6;

    /** The least share of its variance that a series has about any trend. */
    private static final double WANDERING = 0.05;

    private Rankings() {}

    /** Takes what each of some models leaves of the rows. */
    static boolean isRanking(Residuals residuals, List<List<double[]>> byModel) {
        double[] target = residuals.rows().target();
        if (residuals.scan().hasClasses()) {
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
        // A middle class peaks in the middle of a ranking, and a curve in the feature that sorts the rows leaves a
        // bend.
        boolean turns = residuals.left().size() > 1
                || residuals.axes().numbers.stream()
                        .anyMatch(
                                column -> column.isInOrder() && column.groups().count() > TURNS);
        return RowOrder.followsTarget(residuals.rows())
                || (byModel.stream().flatMap(List::stream).allMatch(left -> isOnlyATrend(left, turns, residuals))
                        && residuals.axes().numbers.stream().noneMatch(column -> wanders(column.values())));
    }

    /** Returns whether a feature drifts, but along no trend, which no sorting brings about. */
    private static boolean wanders(double[] feature) {
        double[] values = feature.clone();
        Dense.centre(values);
        return Memory.drifts(values)
                && Dense.squares(aboutTrend(values, true))
                        > Math.max(2 * Dense.squares(steps(values)), WANDERING * Dense.squares(values));
    }

    static double[] steps(double[] values) {
        return Dense.tabulate(values.length - 1, i -> values[i + 1] - values[i]);
    }

    /** Returns whether values are uncorrelated about a trend that goes one way or may turn once. */
    private static boolean isOnlyATrend(double[] values, boolean turns, Residuals residuals) {
        double[] steps = steps(values);
        double[] left = aboutTrend(values, turns);
        Memory memory = Memory.of(List.of(left), IntStream.range(0, left.length).toArray(), residuals.scan()::follows);
        return Vector.dot(steps, Arrays.copyOfRange(steps, 1, steps.length), steps.length - 1)
                        < INDEPENDENT_STEPS * Dense.squares(steps)
                && (!memory.rises() || memory.ofMany() < residuals.charge());
    }

    private static double[] aboutTrend(double[] values, boolean turns) {
        return IntStream.rangeClosed(turns ? 1 : TURNS, TURNS)
                .map(turn -> turn * values.length / TURNS)
                .boxed()
                .flatMap(turn -> Stream.of(1, -1)
                        .map(sign -> DoubleStream.concat(
                                        aboutTrend(values, 0, turn, sign),
                                        aboutTrend(values, turn, values.length, -sign))
                                .toArray()))
                .min(Comparator.comparingDouble(Dense::squares))
                .orElseThrow();
    }

    /** Returns what the closest sequence that rises, or falls, leaves of some values, by pooling adjacent violators. */
    private static DoubleStream aboutTrend(double[] all, int from, int to, int sign) {
        double[] values = Dense.scale(Arrays.copyOfRange(all, from, to), sign);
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
        return Arrays.stream(Dense.scale(left, sign));
    }
}
