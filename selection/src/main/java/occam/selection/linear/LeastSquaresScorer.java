package occam.selection.linear;

import java.util.List;
import java.util.Optional;
import occam.core.fit.Fit;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPosterior;
import occam.selection.search.Effort;
import occam.selection.search.Neighbourhood;
import occam.selection.search.Scorer;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;

/**
 * Zellner's A. A fit is one factorisation, against which the fast paths are tested; neighbours come from a sweep.
 *
 * <p>Shrunk units come first, with their precision P in the Gram. They make B⁻¹ = I + ZP⁻¹Zᵀ, whose log Bayes factor is
 * ½ log |P| − ½ log |ZᵀZ + P| − (d/2) log r for the share r that they leave. Zellner's A = XᵀBX/g then works on that share.
 */
public class LeastSquaresScorer extends ColumnScorer {
    private static final long serialVersionUID = 1L;

    /** Past so many columns in a model, a sweep weighs all its neighbours sooner than a few can be weighed alone. */
    private static final int MOST_ONE_BY_ONE = 60;

    private final ZellnerEvidence evidence;

    /** By column: for the first of a shrunk unit, ½ log |P| and the log Occam factor of its variance; NaN if not shrunk. */
    private final double[] logVolumes;

    protected LeastSquaresScorer(Gram gram, ModelSpace space, ZellnerEvidence evidence) {
        this(gram, space, evidence, Dense.filled(gram.target(), Double.NaN));
    }

    LeastSquaresScorer(Gram gram, ModelSpace space, ZellnerEvidence evidence, double[] logVolumes) {
        super(gram, space);
        this.evidence = evidence;
        this.logVolumes = logVolumes;
    }

    double logVolume(int column) {
        return logVolumes[column];
    }

    double ofShrunk(double residual, double logDeterminant) {
        return -0.5 * (logDeterminant + gram().freedom() * Math.log(residual));
    }

    public final ZellnerEvidence evidence() {
        return evidence;
    }

    @Override
    public Optional<Fit> fit(int[] columns) {
        return gram().factor(columns).map(factor -> fit(columns, factor));
    }

    Fit fit(int[] columns, Cholesky factor) {
        double[] z = factor.solveLower(gram().withTarget(columns));
        double logFactor = 0;
        int count = 0;
        for (; count < columns.length && !Double.isNaN(logVolumes[columns[count]]); count++) {
            logFactor += logVolumes[columns[count]] - Math.log(factor.factor(count, count));
        }
        int shrunk = count;
        double background = ZellnerEvidence.clamp(1 - Vector.dot(z, z, shrunk));
        double r = SweptNeighbourhood.share(1 - Dense.squares(z), background);
        return new Fit(
                logFactor + ofShrunk(background, 0) + evidence.logBayesFactor(columns.length - shrunk, r),
                () -> posterior(columns, factor, shrunk, background, r));
    }

    /** Half the units are in a typical model, and its posterior costs k³/2 multiplications. */
    @Override
    public double fitCost() {
        double rank = Math.min(space().maxRank(), 30) / 2.0;
        return 500 + 20 * rank * rank + 0.5 * Math.pow((space().columnCount() - space().count()) / 2.0, 3);
    }

    @Override
    public double fitCost(Subset model) {
        double columns = space().columns(model).length;
        return 500 + columns * columns * (5 + columns / 10);
    }

    /** Each column flipped updates k rows of the sweep, and each block is factored anew. */
    @Override
    public double stepCost(Subset near) {
        double perColumn = space().columnCount() * (25 + 0.6 * space().columns(near).length);
        double blocks = 0;
        for (int unit : space().units(each -> each.columns.length > 1)) {
            double size = space().unit(unit).columns.length;
            blocks += 300 + size * size * (5 + size / 20);
        }
        return 1000 + blocks + perColumn * Math.max(1, space().columnCount() / (1.0 + space().count()));
    }

    @Override
    public List<int[]> crowds(Subset greedy, Effort effort) {
        return LargeStarts.of(gram(), space(), greedy, effort);
    }

    @Override
    public Neighbourhood.Source neighbourhoods() {
        RowCache rows = new RowCache(gram());
        return () -> new SweptNeighbourhood(this, rows);
    }

    /** Sums hold every product already, and a dilution follows every column at each move. */
    @Override
    public Optional<Scorer> oneByOne(Subset near) {
        return gram().products().isLazy()
                        && space().dilution().isEmpty()
                        && space().columns(near).length <= MOST_ONE_BY_ONE
                ? Optional.of(new OneByOne(this))
                : Optional.empty();
    }

    /** Returns E[s σ²], the multiple of (XᵀX)⁻¹ in the weights' covariance, given the posterior means of s and s².
     * With β integrated out, E[σ² | g] = (1 − s R²) / (d − 2).
     */
    public final double spread(double shrinkage, double squaredShrinkage, double r) {
        return (Math.max(0, shrinkage - squaredShrinkage) + squaredShrinkage * r) / ((double) gram().freedom() - 2);
    }

    /** With s = g/(1 + g), it is s times the fit of all the columns and 1 − s times that of the shrunk ones alone. */
    private LinearPosterior posterior(int[] columns, Cholesky factor, int shrunk, double background, double r) {
        int rank = columns.length - shrunk;
        double s = evidence.shrinkage(rank, r);
        double squared = evidence.squaredShrinkage(rank, r);
        double spread = background * spread(s, squared, r);
        double noise = background * (r + (1 - s) * (1 - r)) / ((double) gram().freedom() - 2);
        double[] weights = factor.solve(gram().withTarget(columns));
        double[][] covariance = factor.inverse();
        double[] mean = Dense.scale(weights.clone(), s);
        for (int i = 0; i < mean.length; i++) {
            Dense.addScaled(
                    Dense.scale(covariance[i], spread), (squared - s * s) * weights[i], weights, weights.length);
        }
        Cholesky alone = factor.leading(shrunk);
        Dense.addScaled(mean, 1 - s, alone.solve(gram().withTarget(columns)), alone.size());
        double[][] inverse = alone.inverse();
        for (int i = 0; i < inverse.length; i++) {
            Dense.addScaled(covariance[i], (1 - s) * noise, inverse[i], inverse.length);
        }
        return FlatWeights.restore(gram(), columns, mean, covariance, noise);
    }
}
