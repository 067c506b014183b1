package occam.selection;

import java.io.Serializable;
import java.util.Optional;
import occam.core.linalg.Cholesky;
import occam.core.predict.LinearPosterior;

/** Zellner's A the plain way, one factorisation for each subset. The fast paths are tested against it. */
record ZellnerScorer(Gram gram, ZellnerEvidence evidence) implements SubsetScorer, Serializable {
    @Override
    public Optional<Fit> fit(int[] columns) {
        return gram.factor(columns).map(factor -> new LeastSquares(columns, factor));
    }

    /**
     * Returns E[s σ²], the multiple of (XᵀX)⁻¹ in the weights' covariance, given the posterior means of s and s².
     * With β integrated out, E[σ² | g] = (1 − s R²) / (d − 2).
     */
    double spread(double shrinkage, double squaredShrinkage, double r) {
        return (Math.max(0, shrinkage - squaredShrinkage) + squaredShrinkage * r) / ((double) gram.freedom() - 2);
    }

    private final class LeastSquares implements Fit {
        private final int[] columns;
        private final Cholesky factor;
        private final double r;

        LeastSquares(int[] columns, Cholesky factor) {
            this.columns = columns;
            this.factor = factor;
            this.r = gram.unexplained(columns, factor);
        }

        @Override
        public double logBayesFactor() {
            return evidence.logBayesFactor(columns.length, r);
        }

        @Override
        public LinearPosterior posterior() {
            int rank = columns.length;
            double s = evidence.shrinkage(rank, r);
            double squared = evidence.squaredShrinkage(rank, r);
            double spread = spread(s, squared, r);
            double[] weights = factor.solve(gram.withTarget(columns));
            double[][] covariance = factor.inverse();
            double[] mean = new double[rank];
            for (int i = 0; i < rank; i++) {
                mean[i] = s * weights[i];
                for (int j = 0; j < rank; j++) {
                    covariance[i][j] = spread * covariance[i][j] + (squared - s * s) * weights[i] * weights[j];
                }
            }
            double noise = (r + (1 - s) * (1 - r)) / ((double) gram.freedom() - 2);
            return FlatTerms.restore(gram, columns, mean, covariance, noise);
        }
    }
}
