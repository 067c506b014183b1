package occam.core.glm;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import org.jspecify.annotations.Nullable;

/**
 * Runs an analysis of distant rows in tens of passes, however many models it fits. A Newton step that is not yet known is
 * guessed from a quadratic and noted. One pass then answers all that were noted, and the analysis runs again, until it
 * needs no guess. That last run is the one that the rows themselves would have given.
 */
public final class BatchedPasses implements Observations {
    /** A sampler's path turns on each answer, so it may meet new models for ever. Guesses stand after so many crowded runs. */
    private static final int MOST_CROWDED = 12;

    private static final int CROWD = 32;
    private static final int MOST_PASSES = 60;
    /** In doubles: what one pass brings back, what all answers may take, and what one takes besides its sums. */
    private static final int MOST_SENT = 1 << 22;

    private static final int MOST_HELD = 1 << 24;
    private static final int OVERHEAD = 40;

    /**
     * An analysis, and what it cost.
     *
     * @param guesses how many fits ended on a guess; if none, the analysis is exact
     * @param overflowed whether it fitted more models than could be held
     */
    public record Result<T>(T value, int passes, int guesses, boolean overflowed) {}

    /** Stops a run whose next question may rest on a guess. */
    private static final class Retake extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private record Key(Likelihood likelihood, Vector columns, Vector weights) {
        Key(Point point) {
            this(
                    point.likelihood,
                    Vector.tabulate(point.columns.length, a -> point.columns[a]),
                    Vector.of(point.weights));
        }
    }

    private final Observations rows;
    private final Map<Key, Derivatives> known = new HashMap<>();
    private final Map<Key, Point> wanted = new LinkedHashMap<>();
    /** The other sums, in the order in which every run asks for them. */
    private final List<double[]> totals = new ArrayList<>();

    private int asked;
    private int guesses;
    private int passes;
    private long held;
    private boolean isLastRun;
    private boolean isOver;
    private @Nullable Expansion overall;
    private @Nullable Expansion lastStep;

    private BatchedPasses(Observations rows) {
        this.rows = rows;
    }

    /** The analysis must use one thread, and ask the same of the same answers. What its result asks later goes straight to the rows. */
    public static <T> Result<T> run(Observations rows, Function<Observations, T> analysis) {
        BatchedPasses stage = new BatchedPasses(rows);
        for (int crowded = 0; ; ) {
            Optional<T> value = stage.attempt(analysis);
            if (value.isPresent() && (stage.guesses == 0 || stage.isLastRun)) {
                stage.isOver = true;
                stage.known.clear();
                stage.totals.clear();
                return new Result<>(value.get(), stage.passes, stage.guesses, stage.held > MOST_HELD);
            }
            crowded += stage.wanted.size() > CROWD ? 1 : 0;
            stage.answerWanted();
            stage.isLastRun = crowded == MOST_CROWDED || stage.passes >= MOST_PASSES || stage.held > MOST_HELD;
        }
    }

    private <T> Optional<T> attempt(Function<Observations, T> analysis) {
        asked = 0;
        guesses = 0;
        overall = null;
        lastStep = null;
        try {
            return Optional.of(analysis.apply(this));
        } catch (Retake e) {
            return Optional.empty();
        }
    }

    @Override
    public CrossProducts products() {
        return rows.products();
    }

    @Override
    public double[] total(Summand summand, double workARow) {
        if (isOver) {
            return rows.total(summand, workARow);
        }
        if (asked == totals.size()) {
            if (guesses > 0 && !isLastRun) {
                throw new Retake();
            }
            passes++;
            totals.add(rows.total(summand, workARow));
        }
        return totals.get(asked++).clone();
    }

    @Override
    public Derivatives expand(Point point) {
        Derivatives found = Observations.super.expand(point);
        overall = new Expansion(point, products().layout().allColumns(), found);
        return found;
    }

    @Override
    public Derivatives at(Point point) {
        Expansion last = lastStep;
        Expansion near = last != null && Arrays.equals(last.along, point.columns) ? last : overall;
        if (isOver || near == null) {
            return Observations.super.at(point);
        }
        Key key = new Key(point);
        Derivatives found = known.get(key);
        lastStep = found == null ? null : new Expansion(point, point.columns, found);
        if (found != null) {
            return found;
        }
        guesses++;
        if (!isLastRun && held <= MOST_HELD && wanted.putIfAbsent(key, point) == null) {
            held += length(point) + 2L * point.weights.length + OVERHEAD;
        }
        return near.guessAt(point);
    }

    private static int length(Point point) {
        return Derivatives.length(point.weights.length);
    }

    private void answerWanted() {
        List<Point> batch = new ArrayList<>();
        int length = 0;
        for (Point point : wanted.values()) {
            batch.add(point);
            length += length(point);
            if (length >= MOST_SENT) {
                answer(List.copyOf(batch), length);
                batch.clear();
                length = 0;
            }
        }
        if (!batch.isEmpty()) {
            answer(batch, length);
        }
        wanted.clear();
    }

    private void answer(List<Point> points, int length) {
        passes++;
        double[] sums = rows.total(
                block -> {
                    DoubleBuffer all = DoubleBuffer.allocate(length);
                    points.forEach(point -> all.put(block.derivatives(point, point.columns)));
                    return all.array();
                },
                length);
        int from = 0;
        for (Point point : points) {
            known.put(
                    new Key(point),
                    Derivatives.packed(Arrays.copyOfRange(sums, from, from + length(point)), point.weights.length));
            from += length(point);
        }
    }

    /** The log likelihood to second order about a point, along some columns that include the point's own. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Expansion(Point about, int[] along, Derivatives there) {

        /** Returns where a point's weights stand among the derivatives, which are along its columns or along all. */
        private int[] places(Point point) {
            int outputs = point.likelihood.outputs();
            boolean own = Arrays.equals(along, point.columns);
            return IntStream.range(0, point.weights.length)
                    .map(i -> own ? i : point.columns[i / outputs] * outputs + i % outputs)
                    .toArray();
        }

        Derivatives guessAt(Point point) {
            int[] to = places(point);
            double[] step = new double[along.length * point.likelihood.outputs()];
            int[] from = places(about);
            for (int i = 0; i < to.length; i++) {
                step[to[i]] += point.weights[i];
            }
            for (int i = 0; i < from.length; i++) {
                step[from[i]] -= about.weights[i];
            }
            int[] moved =
                    IntStream.range(0, step.length).filter(i -> step[i] != 0).toArray();
            IntToDoubleFunction slope = i -> {
                double sum = there.gradient(i);
                for (int j : moved) {
                    sum -= there.curvature().get(i, j) * step[j];
                }
                return sum;
            };
            double value = there.value();
            for (int i : moved) {
                value += step[i] * (there.gradient(i) + slope.applyAsDouble(i)) / 2;
            }
            return new Derivatives(
                    value,
                    i -> slope.applyAsDouble(to[i]),
                    (i, j) -> there.curvature().get(to[i], to[j]),
                    Derivatives.Origin.GUESSED);
        }
    }
}
