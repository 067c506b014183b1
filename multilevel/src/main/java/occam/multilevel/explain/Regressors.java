package occam.multilevel.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.multilevel.Explanation.Trait;
import occam.multilevel.block.Factor;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.block.Scaling;
import occam.multilevel.search.PartitionTask;

/** The columns that a curve, a trend, a wave or a log variance may be linear in. */
final class Regressors {
    private static final int SCREENED_ROWS = 2000;
    private static final int FEWEST_CYCLES = 4;
    private static final int ZOOM = 8;

    /** A function of a row. */
    interface Regressor {
        double of(ScaledRows rows, int row);
    }

    private final PartitionTask task;
    private final Map<Trait, List<Regressor>> candidates = new EnumMap<>(Trait.class);

    Regressors(PartitionTask task) {
        this.task = task;
        ScaledRows few = task.sample().thinned(SCREENED_ROWS);
        int size = few.size();
        for (int j = 1; j < size; j++) {
            int column = j;
            offer(Trait.CURVE, (rows, row) -> rows.value(row, column));
        }
        if (size > 2) {
            double[] weights = Factor.leastSquares(few.moments()).weights();
            offer(Trait.CURVE, (rows, row) -> rows.value(row, size) - rows.residual(row, weights));
        }
        if (task.lacksTrend()) {
            double[] key = task.data().role(task.options().by().column());
            offer(
                    Trait.TREND,
                    (rows, row) -> key[task.order()[row]] - task.key().value(0));
        }
    }

    private void offer(Trait bend, Regressor raw) {
        Regressor u = standardised(raw, task.sample());
        double least = Arrays.stream(screened(u, task.sample())).min().orElseThrow();
        candidates
                .computeIfAbsent(bend, any -> new ArrayList<>(bend == Trait.TREND ? List.of(u) : List.of()))
                .addAll(List.of(through(u, x -> x * x), through(u, x -> x * (x * x - 2))));
        candidates
                .computeIfAbsent(Trait.GROWING, any -> new ArrayList<>())
                .addAll(List.of(
                        u,
                        through(u, x -> x * x),
                        through(u, x -> Math.log(Math.max(0, x - least) + 0.05)),
                        through(u, x -> Math.log(Math.abs(x) + 0.05))));
    }

    private static Regressor through(Regressor u, DoubleUnaryOperator function) {
        return (rows, row) -> function.applyAsDouble(u.of(rows, row));
    }

    int count(Trait trait) {
        return candidates.getOrDefault(trait, List.of()).size();
    }

    /** Returns the trait's column that is most correlated with the rows' values, standardised. */
    Regressor best(Trait trait, ScaledRows sample, double[] values) {
        double[] target = screened((rows, row) -> values[row], sample);
        List<Regressor> all = candidates.getOrDefault(trait, List.of());
        double[] scores = all.stream()
                .map(each -> scaled(screened(each, sample)))
                .mapToDouble(u -> Math.abs(Vector.dot(u, target, u.length)))
                .toArray();
        return standardised(all.get(LogMath.argMax(scores)), sample);
    }

    /** Returns the sine and cosine at the periodogram's peak, found on the first rows and refined on ever more. */
    List<Regressor> wave(double[] residuals) {
        int[] ticks = task.key().ticks();
        double[] series = new double[ticks[ticks.length - 1] + 1];
        for (int row = 0; row < ticks.length; row++) {
            series[ticks[row]] += residuals[row];
        }
        int length = Math.min(series.length, SCREENED_ROWS);
        double step = Math.PI / length;
        double peak = peak(series, length, 2 * FEWEST_CYCLES * step, step, Math.max(1, length - 2 * FEWEST_CYCLES + 1));
        for (; step * series.length > 0.01; step /= ZOOM) {
            peak = peak(
                    series,
                    (int) Math.min(series.length, ZOOM * Math.PI / step),
                    peak - step,
                    step / ZOOM,
                    2 * ZOOM + 1);
        }
        double frequency = peak;
        return Stream.of(0.0, Math.PI / 2)
                .<Regressor>map(phase -> {
                    double[] values = Arrays.stream(ticks)
                            .mapToDouble(tick -> Math.sin(frequency * tick + phase))
                            .toArray();
                    return (rows, row) -> values[row];
                })
                .toList();
    }

    /** Goertzel's recurrence, for evenly spaced frequencies at once. */
    private static double peak(double[] series, int length, double first, double step, int count) {
        double[] twice = Dense.tabulate(count, f -> 2 * Math.cos(first + f * step));
        double[] last = new double[count];
        double[] before = new double[count];
        for (int t = 0; t < length; t++) {
            for (int f = 0; f < count; f++) {
                double next = series[t] + twice[f] * last[f] - before[f];
                before[f] = last[f];
                last[f] = next;
            }
        }
        Arrays.setAll(last, f -> last[f] * last[f] + before[f] * (before[f] - twice[f] * last[f]));
        return first + step * LogMath.argMax(last);
    }

    private static Regressor standardised(Regressor raw, ScaledRows sample) {
        Scaling.Axis axis = Scaling.Axis.of(0, screened(raw, sample), true);
        return through(raw, axis::scaled);
    }

    private static double[] scaled(double[] values) {
        return Arrays.stream(values)
                .map(Scaling.Axis.of(0, values, true)::scaled)
                .toArray();
    }

    private static double[] screened(Regressor column, ScaledRows sample) {
        int count = Math.min(SCREENED_ROWS, sample.rows());
        return Dense.tabulate(count, i -> column.of(sample, ScaledRows.spaced(i, count, sample.rows())));
    }
}
