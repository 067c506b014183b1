package occam.core.probability;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.linalg.Vector;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;

/** Finds the peaks of a mixture's density on a grid through its likeliest components, and refines each. */
final class MixturePeaks {
    private static final int MOST_COMPONENTS = 32;
    private static final int QUANTILES = 16;

    private MixturePeaks() {}

    static List<Double> of(Mixture mixture) {
        double[] grid = grid(mixture);
        double[] heights = Arrays.stream(grid).map(mixture::logDensity).toArray();
        List<Double> peaks = new ArrayList<>();
        for (int i = 0; i < grid.length; i++) {
            int left = Math.max(0, i - 1);
            int right = Math.min(grid.length - 1, i + 1);
            if ((i == left || heights[i] > heights[left]) && heights[i] >= heights[right]) {
                peaks.add(refine(mixture, grid[left], grid[i], grid[right]));
            }
        }
        peaks.sort(Comparator.comparingDouble(peak -> -mixture.logDensity(peak)));
        return List.copyOf(peaks);
    }

    private static double[] grid(Mixture mixture) {
        Vector weights = mixture.weights();
        List<Distribution> parts = mixture.components();
        double[] points = IntStream.range(0, parts.size())
                .filter(i -> !(parts.get(i) instanceof PointMass))
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -weights.get(i)))
                .limit(MOST_COMPONENTS)
                .flatMapToDouble(i -> landmarks(parts.get(i)))
                .sorted()
                .toArray();
        // Between points that all but coincide, rounding would pass for a peak.
        return IntStream.range(0, points.length)
                .filter(i -> i == 0 || points[i] - points[i - 1] > 1e-6 * spread(points, i))
                .mapToDouble(i -> points[i])
                .toArray();
    }

    private static double spread(double[] points, int i) {
        return points[Math.min(points.length - 1, i + QUANTILES / 4)] - points[Math.max(0, i - QUANTILES / 4)];
    }

    private static DoubleStream landmarks(Distribution part) {
        return DoubleStream.concat(
                DoubleStream.of(part.mode()),
                IntStream.range(0, QUANTILES).mapToDouble(q -> part.quantile((q + 0.5) / QUANTILES)));
    }

    private static double refine(Mixture mixture, double left, double start, double right) {
        if (left == right || mixture.logDensity(start) == Double.POSITIVE_INFINITY) {
            return start;
        }
        UnivariateObjectiveFunction height =
                new UnivariateObjectiveFunction(offset -> mixture.logDensity(start + offset));
        SearchInterval offsets = new SearchInterval(left - start, right - start, 0);
        BrentOptimizer brent = new BrentOptimizer(1e-10, 1e-10 * (right - left));
        return start
                + brent.optimize(MaxEval.unlimited(), height, GoalType.MAXIMIZE, offsets)
                        .getPoint();
    }
}
