package occam.core.glm;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import occam.core.fit.noise.Hyperparameter;
import occam.core.fit.noise.LineSearch;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import org.apache.commons.math3.analysis.MultivariateFunction;
import org.apache.commons.math3.exception.TooManyEvaluationsException;
import org.apache.commons.math3.optim.SimpleBounds;

/** Climbs a costly function of a few logarithms to within about a tolerance of a peak, or until it is late. The function must remember its best point. */
final class Ascent {
    private static final double FIRST_STEP = 0.7;
    /** A fit starts from the last one, and from much further off may find no curvature. */
    private static final double LONGEST_STEP = 1.8;

    private static final int MOST_TRIALS_EACH = 40;

    private final MultivariateFunction function;
    private final double[] least;
    private final double[] most;
    private final double tolerance;
    private final BooleanSupplier late;
    private final Map<Vector, Double> known = new HashMap<>();
    private double best = Double.NEGATIVE_INFINITY;

    /** The trials since the last gain. One that is nearly as good as the best counts twice, as it shows the top to be flat. */
    private int idle;

    private Ascent(List<Hyperparameter> free, MultivariateFunction function, double tolerance, BooleanSupplier late) {
        this.function = function;
        this.least = free.stream().mapToDouble(Hyperparameter::least).toArray();
        this.most = free.stream().mapToDouble(Hyperparameter::most).toArray();
        this.tolerance = tolerance;
        this.late = late;
    }

    static void over(List<Hyperparameter> free, MultivariateFunction function, double tolerance, BooleanSupplier late) {
        new Ascent(free, function, tolerance, late)
                .from(free.stream().mapToDouble(Hyperparameter::value).toArray());
    }

    private void from(double[] start) {
        double[] first = Dense.tabulate(start.length, j -> clamped(j, start[j]));
        value(first);
        if (first.length == 1) {
            along(first[0]);
        } else if (first.length > 1) {
            LineSearch.refine(
                    point -> {
                        // It would wander for long where a variance tends to 0.
                        if (late.getAsBoolean() || idle > 2 * first.length + 4) {
                            throw new TooManyEvaluationsException(known.size());
                        }
                        return value(point);
                    },
                    first,
                    new SimpleBounds(least, most),
                    MOST_TRIALS_EACH * first.length,
                    FIRST_STEP,
                    tolerance);
        }
    }

    private double clamped(int j, double x) {
        return Math.max(least[j], Math.min(most[j], x));
    }

    private double value(double... point) {
        return known.computeIfAbsent(Vector.of(point), any -> {
            double value = function.value(point);
            boolean gains = value > best + tolerance;
            idle = gains || known.size() < 2 * point.length + 2 ? 0 : idle + (value > best - 10 * tolerance ? 2 : 1);
            best = gains ? value : best;
            return value;
        });
    }

    /** Steps toward the peak until no step is left. */
    private void along(double start) {
        double next = start + (start + FIRST_STEP < most[0] ? FIRST_STEP : -FIRST_STEP);
        while (!late.getAsBoolean() && known.size() < MOST_TRIALS_EACH && !known.containsKey(Vector.of(next))) {
            value(next);
            double[] tried = known.keySet().stream()
                    .mapToDouble(point -> point.get(0))
                    .sorted()
                    .toArray();
            next = clamped(0, stepped(tried));
        }
    }

    /** Returns the peak of the parabola through the best point and the two nearest to it, or that point if it will do. */
    private double stepped(double[] tried) {
        double top = Arrays.stream(tried)
                .reduce((a, b) -> value(b) > value(a) ? b : a)
                .orElseThrow();
        List<Double> near = Arrays.stream(tried)
                .boxed()
                .sorted(Comparator.comparingDouble(x -> Math.abs(x - top)))
                .toList();
        double one = near.get(1) - top;
        if (tried.length == 2) {
            return top - (clamped(0, top - one) == top ? -one / 2 : one);
        }
        double other = near.get(2) - top;
        double chord = (value(near.get(1)) - value(top)) / one;
        double bend = 2 * (chord - (value(near.get(2)) - value(top)) / other) / (other - one);
        double slope = chord + bend * one / 2;
        // A step of this length loses the tolerance. Along a logarithm the parabola's peak is off by about one × other
        // / 6.
        double slack = Math.sqrt(2 * tolerance / Math.max(Math.abs(bend), tolerance));
        double length = bend > 0 ? Math.abs(slope) / bend : Double.POSITIVE_INFINITY;
        double room = Arrays.stream(tried)
                .filter(x -> (x - top) * slope > 0)
                .map(x -> 0.7 * Math.abs(x - top))
                .min()
                .orElse(LONGEST_STEP);
        double step = Math.min(room, Math.max(length, slack));
        boolean done = Math.min(length, room) * Math.abs(slope) < tolerance && Math.abs(one * other) < 3 * slack;
        boolean outermost = top == tried[0] || top == tried[tried.length - 1];
        if ((top == least[0] || top == most[0]) && slope * one < 0) {
            return Math.abs(one) > 2 * slack ? top + Math.copySign(slack, one) : top;
        }
        if (done && outermost && Math.abs(chord) > tolerance) {
            // A slope that levels off for ever passes for a peak.
            return top - Math.copySign(slack, one);
        }
        return done || !(step > 0) ? top : top + Math.copySign(step, slope);
    }
}
