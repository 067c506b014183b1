package occam.core.fit.noise;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.linalg.Dense;
import org.apache.commons.math3.analysis.MultivariateFunction;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.exception.MathIllegalStateException;
import org.apache.commons.math3.exception.TooManyEvaluationsException;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.SimpleBounds;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.BOBYQAOptimizer;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;

/**
 * The maximum of a function of one bounded parameter.
 *
 * @param point where it is
 */
public record LineSearch(double point, boolean converged) {
    private static final double ACCURACY = 1e-6;
    private static final int MOST_TOGETHER = 60;

    /** Tries each point of a grid, whose ends are the bounds, then refines the best by Brent's method. */
    public static LineSearch maximise(UnivariateFunction function, double[] grid, int mostSteps) {
        return maximise(function, grid, mostSteps, ACCURACY);
    }

    private static LineSearch maximise(UnivariateFunction function, double[] grid, int mostSteps, double accuracy) {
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
            double point = new BrentOptimizer(1e-12, accuracy)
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

    /** Returns two ends and the inner points well between them. */
    static double[] between(double from, double[] inner, double to) {
        DoubleStream kept = Arrays.stream(inner).filter(x -> x > from + 0.1 && x < to - 0.1);
        return DoubleStream.concat(kept, DoubleStream.of(from, to)).sorted().toArray();
    }

    /** Climbs over the entries of θ that have grids: along each in turn, then over all. Returns whether it converged. */
    static boolean climb(Climb climb, List<double[]> grids) {
        int[] free = IntStream.range(0, grids.size())
                .filter(j -> grids.get(j).length > 0)
                .toArray();
        int most = climb.stopping().maxIterations();
        // An error δ in θ costs about mδ² nats.
        double accuracy = climb.stopping().tolerance()
                / Math.sqrt((double) climb.best().data().products().rows());
        double[] start = climb.best().theta();
        MultivariateFunction objective = point -> {
            double[] theta = start.clone();
            IntStream.range(0, free.length).forEach(f -> theta[free[f]] = point[f]);
            return climb.at(theta).objective();
        };
        if (free.length == 0) {
            return true;
        }
        if (free.length == 1) {
            return maximise(
                            x -> objective.value(new double[] {x}),
                            grids.get(free[0]),
                            most,
                            Math.max(ACCURACY, accuracy))
                    .converged();
        }
        if (free.length > MOST_TOGETHER) {
            throw new InvalidInputException(
                    "Forms of --noise that are combined can have at most %d free hyperparameters, not %d. Use fewer groups.",
                    MOST_TOGETHER, free.length);
        }
        for (int j : climb.warm ? new int[0] : free) {
            double[] best = climb.best().theta();
            for (double x : grids.get(j)) {
                climb.at(Dense.tabulate(best.length, k -> k == j ? x : best[k]));
            }
        }
        SimpleBounds bounds = new SimpleBounds(
                Arrays.stream(free).mapToDouble(j -> grids.get(j)[0]).toArray(),
                Arrays.stream(free)
                        .mapToDouble(j -> grids.get(j)[grids.get(j).length - 1])
                        .toArray());
        return refine(
                objective,
                Arrays.stream(free).mapToDouble(j -> climb.best().theta()[j]).toArray(),
                bounds,
                most * free.length,
                0.3,
                Math.max(1e-5, Math.min(0.1, accuracy)));
    }

    /** Maximises a function of several parameters by Powell's BOBYQA, from a first step to a last, and returns whether that converged. */
    public static boolean refine(
            MultivariateFunction function,
            double[] from,
            SimpleBounds bounds,
            int mostSteps,
            double first,
            double last) {
        try {
            new BOBYQAOptimizer(2 * from.length + 2, first, last)
                    .optimize(
                            new MaxEval(mostSteps),
                            new ObjectiveFunction(function),
                            GoalType.MAXIMIZE,
                            new InitialGuess(from),
                            bounds);
            return true;
        } catch (MathIllegalStateException e) {
            // Apart from running out of steps, it stops this way when its model of a flat objective cannot improve.
            return !(e instanceof TooManyEvaluationsException);
        }
    }

    /** Returns equally spaced points, the ends included. */
    public static double[] grid(double from, double to, int points) {
        return Dense.tabulate(points, i -> i == points - 1 ? to : from + i * (to - from) / (points - 1));
    }
}
