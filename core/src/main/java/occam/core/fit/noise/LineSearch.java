package occam.core.fit.noise;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.exception.TooManyEvaluationsException;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;

/**
 * The maximum of a function of one bounded parameter.
 *
 * @param point where it is
 */
record LineSearch(double point, boolean converged) {
    private static final double ACCURACY = 1e-6;

    /** Tries each point of a grid, whose ends are the bounds, then refines the best by Brent's method. */
    static LineSearch maximise(UnivariateFunction function, double[] grid, int mostSteps) {
        double[] values = Arrays.stream(grid).map(function::value).toArray();
        int best = 0;
        for (int i = 1; i < grid.length; i++) {
            best = values[i] > values[best] ? i : best;
        }
        double left = grid[Math.max(0, best - 1)];
        double right = grid[Math.min(grid.length - 1, best + 1)];
        double start = Math.max(left + 100 * ACCURACY, Math.min(right - 100 * ACCURACY, grid[best]));
        if (start != grid[best] && function.value(start) <= values[best]) {
            return new LineSearch(grid[best], true);
        }
        try {
            double point = new BrentOptimizer(1e-12, ACCURACY)
                    .optimize(
                            new MaxEval(mostSteps),
                            new UnivariateObjectiveFunction(function),
                            GoalType.MAXIMIZE,
                            new SearchInterval(left, right, start))
                    .getPoint();
            return new LineSearch(point, true);
        } catch (TooManyEvaluationsException e) {
            return new LineSearch(grid[best], false);
        }
    }

    /** Climbs over a θ of one number, from two ends and the inner points well between them. Returns whether it converged. */
    static boolean climb(Climb climb, double from, double[] inner, double to) {
        DoubleStream kept = Arrays.stream(inner).filter(x -> x > from + 0.1 && x < to - 0.1);
        double[] grid =
                DoubleStream.concat(kept, DoubleStream.of(from, to)).sorted().toArray();
        return maximise(x -> climb.at(x).objective(), grid, climb.stopping().maxIterations())
                .converged();
    }

    /** Returns equally spaced points, the ends included. */
    static double[] grid(double from, double to, int points) {
        double[] grid = new double[points];
        Arrays.setAll(grid, i -> i == points - 1 ? to : from + i * (to - from) / (points - 1));
        return grid;
    }
}
