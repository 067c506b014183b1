package occam.selection.suspect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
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

    /** A jump is looked for between stretches of which the rows make so many, and must pass so many standard errors. */
    private static final int STRETCHES = 16;

    private static final double JUMP = 6;

    private Rankings() {}

    /** Returns whether the rows are in the order of their classes or of their target. */
    static boolean areSorted(Residuals residuals) {
        double[] target = residuals.rows().target();
        if (residuals.scan().hasClasses()) {
            Groups classes = new Groups(target);
            long changes = IntStream.range(1, target.length)
                    .filter(i -> target[i] != target[i - 1])
                    .count();
            if (changes < Math.max(classes.count(), SORTED * target.length * (1 - classes.chanceOfSharing()))) {
                return true;
            }
        }
        return RowOrder.followsTarget(residuals.rows());
    }

    private static Stream<Axes.Column> sorters(Residuals residuals) {
        return residuals.axes().numbers.stream()
                .filter(column -> column.isInOrder() && column.groups().count() > TURNS);
    }

    /** Returns whether they are in the order of a measurement, down which any trend is that feature's own effect. */
    static boolean areMeasured(Residuals residuals) {
        return sorters(residuals)
                .anyMatch(column -> !column.saysTime()
                        && (column.groups().count() < residuals.rows().size() || !column.isEven()));
    }

    /** Takes what each of some models leaves of the rows. */
    static boolean isRanking(Residuals residuals, List<List<double[]>> byModel) {
        // A middle class peaks in the middle of a ranking, and a curve in a counter leaves a bend.
        boolean turns =
                residuals.left().size() > 1 || sorters(residuals).findAny().isPresent();
        boolean measured = areMeasured(residuals);
        return areSorted(residuals)
                || (byModel.stream()
                                .flatMap(List::stream)
                                .allMatch(left ->
                                        hasIndependentSteps(left) && (measured || !remembers(aboutTrend(left, turns))))
                        && residuals.axes().numbers.stream()
                                .noneMatch(
                                        column -> wanders(column.values()) || (!measured && jumps(column.values()))));
    }

    /** Returns whether a feature drifts, but along no trend, which no sorting brings about. */
    static boolean wanders(double[] feature) {
        if (!Memory.drifts(feature)) {
            return false;
        }
        double[] values = feature.clone();
        Dense.centre(values);
        double[] left = aboutTrend(values, true);
        return Dense.squares(left) > WANDERING * Dense.squares(values) && remembers(left);
    }

    static double[] steps(double[] values) {
        return Dense.tabulate(values.length - 1, i -> values[i + 1] - values[i]);
    }

    private static boolean hasIndependentSteps(double[] values) {
        double[] steps = steps(values);
        return Vector.dot(steps, Arrays.copyOfRange(steps, 1, steps.length), steps.length - 1)
                < INDEPENDENT_STEPS * Dense.squares(steps);
    }

    private static boolean remembers(double[] left) {
        Memory memory = Memory.of(List.of(left), IntStream.range(0, left.length).toArray(), row -> true);
        return memory.rises() && memory.ofMany() >= Suspect.charge(left.length);
    }

    /**
     * Returns whether a measurement's level shifts at once, as it does where two files were stacked. Of four stretches in a row, the middle two
     * then differ by more than the outer pairs, which no smooth trend brings about.
     */
    private static boolean jumps(double[] values) {
        if (!Memory.drifts(values)) {
            return false;
        }
        int length = Math.max(1, values.length / STRETCHES);
        double[] sums = values.clone();
        Arrays.parallelPrefix(sums, Double::sum);
        IntToDoubleFunction change = row -> Math.abs(sums[row + length] - 2 * sums[row] + sums[row - length]) / length;
        double error = Math.sqrt(Dense.squares(steps(values)) / values.length / length);
        return IntStream.range(2 * length, values.length - 2 * length)
                .anyMatch(row -> change.applyAsDouble(row)
                                - Math.max(change.applyAsDouble(row - length), change.applyAsDouble(row + length))
                        > JUMP * error);
    }

    /** Returns what is left about a trend that goes one way, or may turn once. */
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
