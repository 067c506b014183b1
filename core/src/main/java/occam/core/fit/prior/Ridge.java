package occam.core.fit.prior;

import java.util.Arrays;
import java.util.List;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/**
 * A regression in coordinates v where the prior is N(0, I/α). Every form of A is one of these for some mixing of its
 * row space, u = mixᵀv, so the posterior is written once. For one thread.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Ridge(Reduced data, RowSpace space, double[][] mix, double[][] gram, double[] withTarget) {

    /**
     * The posterior of the scaled features' weights, less their prior mean.
     *
     * @param effectiveParameters γ
     * @param energy E_w
     * @param inner the posterior in the ridge's own coordinates
     */
    public record Posterior(
            Vector mean, Covariance covariance, double effectiveParameters, double energy, Inner inner) {}

    /** A normal distribution over a row space's coordinates u. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Inner(double[] mean, double[][] covariance) {}

    static Ridge of(Reduced data, RowSpace space) {
        return new Ridge(data, space, Dense.identity(space.rank()), space.gram(data), space.withTarget(data));
    }

    /** Returns the regression whose prior covariance is rootᵀroot times this one's. */
    Ridge mixed(double[][] root) {
        double[] products = Arrays.stream(root)
                .mapToDouble(row -> Vector.dot(row, withTarget, rank()))
                .toArray();
        return new Ridge(data, space, Dense.times(root, mix, rank()), Dense.sandwich(root, gram), products);
    }

    /** Returns the regression whose prior covariance is the inverse of this one's cross-products. */
    Ridge orthonormal() {
        Cholesky factor = Dense.factor(rank(), (i, j) -> gram[i][j]);
        return new Ridge(
                data, space, Dense.solveLower(factor, mix), Dense.identity(rank()), factor.solveLower(withTarget));
    }

    /** Returns the names of the columns that were taken for combinations of the others. */
    public List<String> redundant() {
        return Arrays.stream(space.redundant(data))
                .mapToObj(j -> data.products()
                        .layout()
                        .columns()
                        .get(data.frame().features().get(j).column()))
                .toList();
    }

    public int rank() {
        return withTarget.length;
    }

    public Spectrum spectrum() {
        return new Spectrum(data, gram, withTarget);
    }

    /** Returns the posterior at t = β/α. With M = I + tG it is N(tM⁻¹Xᵀy, tM⁻¹/β), which holds for α = ∞ too. */
    public Posterior posterior(double t, double beta) {
        Cholesky factor = Dense.factor(rank(), (i, j) -> t * gram[i][j] + (i == j ? 1 : 0));
        double[] solved = factor.solve(withTarget);
        // The product βt alone could overflow when the target's units are extreme.
        double energy = Arrays.stream(solved).map(v -> (beta * v) * (t * v)).sum() / 2;
        double[][] covariance = factor.inverse();
        double determined = 0;
        for (int i = 0; i < rank(); i++) {
            determined += 1 - covariance[i][i];
            Dense.scale(covariance[i], t / beta);
        }
        Inner inner =
                new Inner(Dense.addCombination(new double[rank()], Dense.scale(solved, t), mix), unmixed(covariance));
        return new Posterior(
                Vector.of(space.lift(inner.mean())), lift(inner.covariance(), t / beta), determined, energy, inner);
    }

    /** Returns A⁻¹. */
    public Covariance prior(double t, double beta) {
        return lift(unmixed(Dense.tabulate(rank(), rank(), (i, j) -> i == j ? t / beta : 0)), t / beta);
    }

    /** Returns the part of a posterior's covariance that the rows seen can feel. */
    Covariance seen(Posterior posterior) {
        return space.lift(posterior.inner().covariance(), 0);
    }

    private Covariance lift(double[][] covariance, double priorVariance) {
        return priorVariance == 0
                ? Covariance.of(data.size(), 0, new double[0][], new double[0][])
                : space.lift(covariance, priorVariance);
    }

    private double[][] unmixed(double[][] covariance) {
        return Dense.sandwich(Dense.transpose(mix, rank()), covariance);
    }
}
