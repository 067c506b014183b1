package occam.core.fit.noise;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.fit.noise.Climb.Trial;
import occam.core.fit.prior.Assembly;
import occam.core.fit.prior.Covariance;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.stats.ColumnProducts.Shape;
import occam.core.stats.CrossProducts;

/**
 * An estimated diagonal W. The log evidence less ½ log |W| is convex in W's entries, so it lies above its tangent
 * −(β/2) Σ wᵢeᵢ, with eᵢ a row's expected squared residual. Maximising that bound raises the evidence, and pairs of
 * such steps are extrapolated (SQUAREM; Varadhan and Roland 2008).
 */
abstract class DiagonalNoise implements NoiseForm {
    /** Cross-products lose the lightest rows once the weights differ by more than about e²³ = 10¹⁰. */
    static final double LARGEST_LOG_RATIO = 23;

    private static final int DRIFT_STEPS = 8;
    private static final int MOST_DOUBLINGS = 20;
    private static final int BATCH_ROWS = 256;
    private static final int BATCHES_A_TASK = 32;

    final Dataset data;

    DiagonalNoise(Dataset data) {
        this.data = data;
    }

    /** Returns log wᵢ for every row. */
    abstract double[] logWeights(double[] theta);

    /** Returns a θ that raises ½ Σ (log βwᵢ − βwᵢeᵢ) + correction, moving β too in thought if it is free. */
    abstract double[] update(double[] theta, double[] squares, double beta, boolean betaFree);

    /** Moves θ back within its bounds, in place. */
    abstract double[] bounded(double[] theta);

    @Override
    public final CrossProducts products(double[] theta, int[] columns, Execution execution) {
        return Whitening.products(data, columns, Shape.diagonal(logWeights(theta)), execution);
    }

    @Override
    public final Optional<Vector> rowWeights(double[] theta) {
        double[] logs = logWeights(theta);
        return Optional.of(Vector.tabulate(logs.length, i -> Math.exp(logs[i])));
    }

    @Override
    public final boolean maximise(Climb climb) {
        Trial current = climb.best();
        Trial earlier = current;
        double longest = 4;
        for (int step = 0; climb.stopping().allows(step); step++) {
            Trial first = climb.at(step(climb, current));
            double[] second = step(climb, first);
            double stride = Math.min(longest, stride(current.theta(), first.theta(), second));
            Trial next = climb.at(bounded(extrapolate(current.theta(), first.theta(), second, stride)));
            if (stride > 1 && !(next.objective() >= first.objective())) {
                next = climb.at(second);
                longest = Math.max(2, stride / 4);
            } else if (stride == longest) {
                longest *= 4;
            }
            if (climb.stopping()
                    .settled(
                            next.objective() - current.objective(),
                            next.data(),
                            next.optimum().beta())) {
                return true;
            }
            current = next;
            if (step % DRIFT_STEPS == DRIFT_STEPS - 1) {
                current = follow(climb, earlier, current);
                earlier = current;
            }
        }
        return false;
    }

    /** Returns the bound on a log weight, given whether the features can fit the heavy rows whatever their targets. */
    final double largestLogRatio(boolean saturates) {
        return saturates ? Math.min(LARGEST_LOG_RATIO, Math.log(SATURATED * data.size())) : LARGEST_LOG_RATIO;
    }

    /** Goes on along a steady drift, doubling the distance while that pays. Steps alone crawl toward a bound. */
    private Trial follow(Climb climb, Trial from, Trial to) {
        Trial best = to;
        for (int doublings = 0; doublings < MOST_DOUBLINGS; doublings++) {
            double[] theta = to.theta().clone();
            Dense.addScaled(theta, Math.scalb(1.0, doublings), to.theta(), theta.length);
            Dense.addScaled(theta, -Math.scalb(1.0, doublings), from.theta(), theta.length);
            Trial ahead = climb.at(step(climb, climb.at(bounded(theta))));
            if (!(ahead.objective() > best.objective())) {
                break;
            }
            best = ahead;
        }
        return best;
    }

    /** Returns the mean of 1/wᵢ, the variance of a row about which nothing is known. */
    final double typicalVariance(double[] theta) {
        return Arrays.stream(logWeights(theta))
                .map(log -> Math.exp(-log))
                .average()
                .orElse(1);
    }

    private double[] step(Climb climb, Trial trial) {
        double[] squares = expectedSquares(
                climb.sensitivity(trial), climb.within(trial), trial.optimum().beta(), climb.execution());
        return bounded(update(trial.theta(), squares, trial.optimum().beta(), climb.betaFree()));
    }

    /** Returns how many steps' worth to go: the first step's length over that of its change. */
    private static double stride(double[] start, double[] first, double[] second) {
        double length = 0;
        double bend = 0;
        for (int j = 0; j < start.length; j++) {
            length += Math.pow(first[j] - start[j], 2);
            bend += Math.pow(second[j] - 2 * first[j] + start[j], 2);
        }
        return length > bend ? Math.sqrt(length / bend) : 1;
    }

    private static double[] extrapolate(double[] start, double[] first, double[] second, double stride) {
        return Dense.tabulate(
                start.length,
                j -> start[j] + stride * (2 * (first[j] - start[j]) + stride * (second[j] - 2 * first[j] + start[j])));
    }

    private double[] expectedSquares(Assembly model, Optional<Within> within, double beta, Execution execution) {
        double[] squares = new double[data.size()];
        int taskRows = BATCH_ROWS * BATCHES_A_TASK;
        Whitening.sized(execution, data.size(), model.columns().length)
                .forEach(
                        (data.size() + taskRows - 1) / taskRows,
                        task -> {
                            int end = Math.min(data.size(), (task + 1) * taskRows);
                            for (int from = task * taskRows; from < end; from += BATCH_ROWS) {
                                double[] batch = expectedSquares(model, within, from, Math.min(BATCH_ROWS, end - from));
                                System.arraycopy(batch, 0, squares, from, batch.length);
                            }
                            return task;
                        },
                        task -> {});
        IntToDoubleFunction flat = i -> within.isPresent()
                ? within.get().leverage().applyAsDouble(i) / beta
                : model.covariance().diagonal()[0];
        Arrays.setAll(squares, i -> squares[i] + flat.applyAsDouble(i));
        return squares;
    }

    /** Returns rᵢ² + xᵢᵀVxᵢ for a batch of rows, without the variance of the intercept or the absorbed effects. */
    private double[] expectedSquares(Assembly model, Optional<Within> within, int from, int rows) {
        IntFunction<double[]> source = within.map(Within::column).orElse(data::column);
        int[] columns = model.columns();
        double[][] basis = new double[columns.length + 1][rows];
        Arrays.fill(basis[0], within.isPresent() ? 0 : 1);
        for (int j = 0; j < columns.length; j++) {
            double[] values = source.apply(columns[j]);
            double centre = within.isPresent() ? 0 : model.centre(columns[j]);
            for (int i = 0; i < rows; i++) {
                basis[j + 1][i] = values[from + i] - centre;
            }
        }
        Covariance spread = model.covariance();
        double[] squares = Dense.addCombination(new double[rows], model.mean(), basis);
        double[] target = source.apply(data.layout().width());
        Arrays.setAll(squares, i -> Math.pow(target[from + i] - squares[i], 2));
        double[] variances = new double[rows];
        double[][] along = Dense.times(spread.directions(), basis, rows);
        for (int r = 0; r < along.length; r++) {
            double[] lower = Dense.scale(Arrays.copyOf(spread.core()[r], r + 1), 2);
            lower[r] /= 2;
            double[] product = Dense.addCombination(new double[rows], lower, along);
            for (int i = 0; i < rows; i++) {
                variances[i] += product[i] * along[r][i];
            }
        }
        Arrays.setAll(squares, i -> squares[i] + Math.max(0, variances[i]));
        return squares;
    }
}
