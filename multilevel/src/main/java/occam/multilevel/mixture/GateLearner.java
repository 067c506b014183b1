package occam.multilevel.mixture;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.predict.Predictor;
import occam.multilevel.BlockFit;
import occam.multilevel.block.Factor;
import occam.multilevel.block.Moments;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.block.Scaling;
import occam.multilevel.gate.Gate;
import occam.multilevel.gate.GatedPredictor;
import occam.multilevel.gate.SoftmaxGate;
import occam.multilevel.search.PartitionTask;

/**
 * Learns which block a row is likely to be in from its features alone, by maximising Σ log Σₖ gₖ(x) pₖ(y | x) over a
 * softmax gate g. The gate is kept only if it gains more than ½ log m a weight over constant shares.
 */
public final class GateLearner {
    private static final int MOST_ROWS = 20_000;
    private static final int MOST_SWEEPS = 40;
    private static final double TOLERANCE = 0.1;

    /** The prior precision of a standardised weight, which keeps a gate finite where the blocks can be told apart. */
    private static final double RIDGE = 0.01;

    private final Scaling scaling;
    private final Vector shares;
    private final ScaledRows sample;
    private final double[][] likelihoods;
    private final double[][] weights;

    /** Takes each row's memberships under the constant shares. */
    private GateLearner(PartitionTask task, Vector shares, IntFunction<double[]> membership) {
        this.scaling = task.scaling();
        this.shares = shares;
        int total = task.sample().rows();
        int rows = Math.min(total, MOST_ROWS);
        this.sample = ScaledRows.tabulate(
                rows,
                task.sample().size(),
                (i, j) -> j == 0 ? 1 : task.sample().value(ScaledRows.spaced(i, rows, total), j));
        this.likelihoods = new double[rows][];
        for (int i = 0; i < rows; i++) {
            double[] own = membership.apply(ScaledRows.spaced(i, rows, total));
            likelihoods[i] = Dense.tabulate(own.length, k -> own[k] / shares.get(k));
        }
        this.weights = Dense.tabulate(shares.size(), sample.size(), (k, j) -> j == 0 ? Math.log(shares.get(k)) : 0);
    }

    /** Returns the blocks' regressions behind the gate that their rows' memberships teach. */
    public static Predictor predictor(PartitionTask task, List<BlockFit> blocks, IntFunction<double[]> membership) {
        Vector shares = Vector.tabulate(blocks.size(), k -> blocks.get(k).share());
        Gate gate = shares.size() == 1 || task.sample().size() == 1
                ? SoftmaxGate.constant(shares)
                : new GateLearner(task, shares, membership).learn();
        return new GatedPredictor(gate, blocks.stream().map(BlockFit::predictor).toList());
    }

    /** Returns what the gate gains in log likelihood for each row, net of its charge; 0 if it is not worth having. */
    public static double gainPerRow(PartitionTask task, Vector shares, IntFunction<double[]> membership) {
        GateLearner learner = new GateLearner(task, shares, membership);
        return Math.max(0, learner.optimise()) / learner.sample.rows();
    }

    /** Fits the weights, and returns their gain net of their charge. */
    private double optimise() {
        double charge = 0.5 * Math.log(sample.rows()) * (shares.size() - 1) * (sample.size() - 1);
        double[][] odds = new double[sample.rows()][];
        Arrays.setAll(odds, row -> shares.toArray());
        double gain = 0;
        for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
            double before = gain;
            for (int k = 0; k < weights.length; k++) {
                gain = improve(k, odds, gain);
            }
            boolean hopeless = gain + 3 * (gain - before) < charge / 2;
            if (gain - before < TOLERANCE || hopeless) {
                break;
            }
        }
        return gain - charge;
    }

    private SoftmaxGate learn() {
        if (optimise() <= 0) {
            return SoftmaxGate.constant(shares);
        }
        return new SoftmaxGate(
                scaling.columns(),
                scaling.centres(),
                Matrix.tabulate(
                        weights.length,
                        sample.size(),
                        (k, j) -> weights[k][j] / (j == 0 ? 1 : scaling.axis(j).scale())));
    }

    /** Takes a Newton step for one block's weights, shortened until it helps, and returns the new objective. */
    private double improve(int block, double[][] odds, double objective) {
        double[] old = weights[block];
        double[] target = newtonTarget(block, odds);
        for (double length = 1; length > 0.05; length /= 2) {
            double step = length;
            weights[block] = Dense.tabulate(old.length, j -> old[j] + step * (target[j] - old[j]));
            double trial = objective(block, odds);
            if (trial >= objective) {
                return trial;
            }
        }
        weights[block] = old;
        return objective(block, odds);
    }

    private double[] newtonTarget(int block, double[][] odds) {
        Moments moments = new Moments(sample.size());
        double[] buffer = new double[sample.size() + 1];
        for (int row = 0; row < odds.length; row++) {
            double prior = odds[row][block] / sum(odds[row]);
            double posterior = odds[row][block] * likelihoods[row][block] / joint(row, odds);
            double curvature = Math.max(1e-6, prior * (1 - prior));
            sample.row(row, buffer)[sample.size()] = logOdds(block, row) + (posterior - prior) / curvature;
            moments.add(buffer, curvature, 1);
        }
        return new Factor(Dense.tabulate(sample.size(), j -> RIDGE), moments).weights();
    }

    /** Brings one block's odds up to date, and returns the penalised gain in log likelihood over constant shares. */
    private double objective(int block, double[][] odds) {
        double total = 0;
        for (int row = 0; row < odds.length; row++) {
            odds[row][block] = Math.exp(Math.max(-300, Math.min(300, logOdds(block, row))));
            total += Math.log(joint(row, odds) / sum(odds[row]));
        }
        for (double[] each : weights) {
            total -= 0.5 * RIDGE * (Dense.squares(each) - each[0] * each[0]);
        }
        return total;
    }

    private double logOdds(int block, int row) {
        return sample.value(row, sample.size()) - sample.residual(row, weights[block]);
    }

    private double joint(int row, double[][] odds) {
        return Vector.dot(odds[row], likelihoods[row], weights.length);
    }

    private static double sum(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum;
    }
}
