package occam.selection.linear;

import java.util.Optional;
import occam.core.fit.Fit;
import occam.core.linalg.Cholesky;
import occam.core.predict.LinearPosterior;
import occam.selection.search.Neighbourhood;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;

/** Zellner's A. A fit is one factorisation, against which the fast paths are tested; neighbours come from a sweep. */
public class LeastSquaresScorer extends ColumnScorer {
    private static final long serialVersionUID = 1L;

    private final ZellnerEvidence evidence;

    protected LeastSquaresScorer(Gram gram, ModelSpace space, ZellnerEvidence evidence) {
        super(gram, space);
        this.evidence = evidence;
    }

    public final ZellnerEvidence evidence() {
        return evidence;
    }

    @Override
    public Optional<Fit> fit(int[] columns) {
        return gram().factor(columns).map(factor -> {
            double r = gram().unexplained(columns, factor);
            return new Fit(evidence.logBayesFactor(columns.length, r), () -> posterior(columns, factor, r));
        });
    }

    @Override
    public double fitCost() {
        double rank = Math.min(space().maxRank(), 30) / 2.0;
        return 500 + 20 * rank * rank;
    }

    @Override
    public double stepCost(Subset near) {
        return 300 + space().count() * (10 + near.size() / 2.0);
    }

    @Override
    public Neighbourhood.Source neighbourhoods() {
        RowCache rows = new RowCache(gram());
        return () -> new SweptNeighbourhood(this, rows);
    }

    /**
     * Returns E[s σ²], the multiple of (XᵀX)⁻¹ in the weights' covariance, given the posterior means of s and s².
     * With β integrated out, E[σ² | g] = (1 − s R²) / (d − 2).
     */
    public final double spread(double shrinkage, double squaredShrinkage, double r) {
        return (Math.max(0, shrinkage - squaredShrinkage) + squaredShrinkage * r) / ((double) gram().freedom() - 2);
    }

    private LinearPosterior posterior(int[] columns, Cholesky factor, double r) {
        int rank = columns.length;
        double s = evidence.shrinkage(rank, r);
        double squared = evidence.squaredShrinkage(rank, r);
        double spread = spread(s, squared, r);
        double[] weights = factor.solve(gram().withTarget(columns));
        double[][] covariance = factor.inverse();
        double[] mean = new double[rank];
        for (int i = 0; i < rank; i++) {
            mean[i] = s * weights[i];
            for (int j = 0; j < rank; j++) {
                covariance[i][j] = spread * covariance[i][j] + (squared - s * s) * weights[i] * weights[j];
            }
        }
        double noise = (r + (1 - s) * (1 - r)) / ((double) gram().freedom() - 2);
        return FlatWeights.restore(gram(), columns, mean, covariance, noise);
    }
}
