package occam.selection.linear;

import java.util.Arrays;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Eigenvalues;
import occam.core.linalg.Vector;
import occam.core.probability.LogSum;

/**
 * The posterior of one shrunk unit's log τ, with the rest of a model as it stands. The prior makes τ/(1 + τ), the unit's
 * share of the variance that it and the noise have together, uniform.
 */
final class VarianceCurve {
    /** From a share that a billion rows could not detect, to effects 10⁴ times the noise. */
    private static final double LEAST = -20;

    private static final double MOST = 18;

    private final LeastSquaresScorer scorer;
    private final int rank;
    private final Residual ofAll;
    private final Residual ofShrunk;

    /** The log of the evidence's integral over the prior. */
    final double logIntegral;

    /** Where the posterior peaks. */
    final double peak;

    /** The share of the residual that a model leaves, r₀ − Σ z² τ/(1 + τλ), along the unit's eigenvectors. */
    private record Residual(double without, Eigenvalues eigen) {
        double at(double variance) {
            double left = without;
            for (int i = 0; i < eigen.values().size(); i++) {
                left -= Math.pow(eigen.coordinates().get(i), 2)
                        * variance
                        / (1 + variance * Math.max(0, eigen.values().get(i)));
            }
            return ZellnerEvidence.clamp(left);
        }
    }

    VarianceCurve(LeastSquaresScorer scorer, OwnVariances prior, SweptNeighbourhood near, int unit) {
        this.scorer = scorer;
        this.rank = near.rank();
        this.ofAll = residual(prior, near.model(), unit);
        this.ofShrunk = rank == 0 ? ofAll : residual(prior, near.shrunk(), unit);
        // About a standard deviation of a well-determined log τ, at which the trapezoid rule is accurate.
        double step = Math.min(0.4, Math.sqrt(2.0 / ofAll.eigen().values().size()));
        double[] heights = new double[(int) ((MOST - LEAST) / step)];
        int highest = 0;
        for (int i = 0; i < heights.length; i++) {
            heights[i] = logPosterior(LEAST + i * step);
            highest = heights[i] > heights[highest] ? i : highest;
        }
        this.peak = LEAST + highest * step;
        this.logIntegral = LogSum.of(heights) + Math.log(step);
    }

    /** Returns the standard deviation of a normal with the same height and area. */
    double sd() {
        return Math.exp(logIntegral - logPosterior(peak)) / Math.sqrt(2 * Math.PI);
    }

    static double logPrior(double logVariance) {
        return logVariance - 2 * Math.log1p(Math.exp(logVariance));
    }

    double logPosterior(double logVariance) {
        return logEvidence(logVariance) + logPrior(logVariance);
    }

    /** Returns what the integral adds to the evidence at this log τ. */
    double logOccamFactor(double logVariance) {
        return logIntegral - logEvidence(logVariance);
    }

    /** Returns the log of the factor by which the unit, with its τ integrated out, raises the evidence. */
    double logBayesFactor() {
        return logIntegral - logEvidence(Double.NEGATIVE_INFINITY);
    }

    /** It leaves out the determinants of the other shrunk units, which are constant. */
    private double logEvidence(double logVariance) {
        double variance = Math.exp(logVariance);
        double logDeterminant = 0;
        Vector values = ofShrunk.eigen().values();
        for (int i = 0; i < values.size(); i++) {
            logDeterminant += Math.log(1 + variance * Math.max(0, values.get(i)));
        }
        double background = ofShrunk.at(variance);
        return scorer.ofShrunk(background, logDeterminant)
                + scorer.evidence().logBayesFactor(rank, SweptNeighbourhood.share(ofAll.at(variance), background));
    }

    /** For a unit that is in, what the others leave of its products is the inverse of its block of the inverse. */
    private Residual residual(OwnVariances prior, SweptModel model, int unit) {
        int[] columns = scorer.space().unit(unit).columns;
        int size = columns.length;
        Sweep sweep = model.sweep();
        double without = sweep.residual();
        double[][] left = size == 1 ? new double[][] {{sweep.unexplained(columns[0])}} : sweep.block(unit);
        double[] withTarget = model.covariances(columns);
        if (model.subset().contains(unit)) {
            Cholesky inverse = Dense.factor(size, (i, j) -> sweep.inverse(columns[i], columns[j]));
            double[] weights = Arrays.stream(columns).mapToDouble(sweep::weight).toArray();
            left = inverse.inverse();
            withTarget = inverse.solve(weights);
            without += Vector.dot(weights, withTarget, size);
        }
        Gram gram = scorer.gram();
        double[][] products = new double[size][size];
        for (int i = 0; i < size; i++) {
            withTarget[i] /= gram.scale(columns[i]);
            for (int j = 0; j < size; j++) {
                products[i][j] =
                        left[Math.max(i, j)][Math.min(i, j)] / (gram.scale(columns[i]) * gram.scale(columns[j]))
                                - prior.precision(columns[i], columns[j]);
            }
            prior.spread(columns, products[i]);
        }
        double[][] both = Dense.transpose(products, size);
        Arrays.stream(both).forEach(row -> prior.spread(columns, row));
        return new Residual(without, Eigenvalues.of(both, prior.spread(columns, withTarget)));
    }
}
