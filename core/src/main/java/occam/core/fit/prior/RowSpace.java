package occam.core.fit.prior;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import occam.core.InvalidInputException;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Elimination;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.stats.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Coordinates u for the r directions of weight space that the data can see, in which a prior w ~ N(0, K) is u ~ N(0,
 * I). Every feature is a combination X = X_P C of r pivot columns. With TTᵀ = CKCᵀ, Xw = X_P T u, and w given u is
 * N(Jᵀu, K − JᵀJ) for J = T⁻¹CK. None of this depends on B, so one row space serves every shape of the noise.
 *
 * @param chosen whether the other features were switched off, and do not merely repeat these
 * @param unseen whether the prior has variance where the data cannot see
 * @param given K, unless it is the identity
 */
@SuppressWarnings("ArrayRecordComponent")
public record RowSpace(
        int size,
        boolean chosen,
        int[] pivots,
        double[][] onPivots,
        double[][] directions,
        boolean unseen,
        @Nullable Covariance given) {

    /** Returns the chosen features themselves, with every other weight held at its prior mean. */
    static RowSpace ofFeatures(int size, int[] features) {
        double[][] picks = Dense.tabulate(features.length, size, (r, j) -> features[r] == j ? 1 : 0);
        return new RowSpace(size, true, features, Dense.identity(features.length), picks, false, null);
    }

    /** Returns the row space for a prior covariance K, or for the identity if there is none. */
    public static RowSpace of(Reduced data, double @Nullable [][] prior) {
        int size = data.size();
        Elimination factor = new Elimination(data.diagonal());
        int[] pivots = pivot(data, factor);
        int rank = pivots.length;
        if (rank == size && prior == null) {
            return ofFeatures(size, pivots);
        }
        double[][] combinations = combinations(factor.rows(), pivots);
        double[][] spread = prior == null ? combinations : Dense.times(combinations, prior, size);
        Cholesky root = Dense.factor(rank, (i, j) -> Vector.dot(spread[i], combinations[j], size));
        Covariance given = prior == null ? null : Covariance.of(size, 0, Dense.identity(size), prior);
        return new RowSpace(size, false, pivots, root.upper(), Dense.solveLower(root, spread), rank < size, given);
    }

    /** Returns the same space for a prior that has no variance outside it. */
    RowSpace alone() {
        return new RowSpace(size, false, pivots, onPivots, directions, false, null);
    }

    /** Returns the features that repeat others, unless they outnumber the rows or some were switched off. */
    int[] redundant(Reduced data) {
        BitSet others = new BitSet();
        others.set(0, chosen || rank() >= data.freedom() ? 0 : size);
        Arrays.stream(pivots).forEach(others::clear);
        return others.stream().toArray();
    }

    public int rank() {
        return pivots.length;
    }

    /** Returns the cross-products of the design in these coordinates. */
    double[][] gram(Reduced data) {
        double[][] lower = Dense.triangle(rank(), (i, j) -> data.get(pivots[i], pivots[j]));
        return Dense.sandwich(
                onPivots, Dense.tabulate(rank(), rank(), (i, j) -> lower[Math.max(i, j)][Math.min(i, j)]));
    }

    /** Returns its products with the target. */
    double[] withTarget(Reduced data) {
        double[] products =
                Arrays.stream(pivots).mapToDouble(j -> data.withTarget()[j]).toArray();
        return Arrays.stream(onPivots)
                .mapToDouble(row -> Vector.dot(row, products, products.length))
                .toArray();
    }

    /** Returns the mean of w, given that of u. */
    double[] lift(double[] mean) {
        return Dense.addCombination(new double[size], mean, directions);
    }

    /** Returns the covariance of w, given that of u and the prior's scale. */
    Covariance lift(double[][] covariance, double priorVariance) {
        if (!unseen || priorVariance == 0) {
            return Covariance.of(size, 0, directions, covariance);
        }
        double[][] change = Dense.tabulate(rank(), rank(), (i, j) -> covariance[i][j] - (i == j ? priorVariance : 0));

        if (given == null) {
            return Covariance.of(size, priorVariance, directions, change);
        }
        double[][] sum = Covariance.of(size, 0, directions, change).dense();
        for (int j = 0; j < size; j++) {
            Dense.addScaled(sum[j], priorVariance, given.core()[j], size);
        }
        return Covariance.of(size, 0, given.directions(), sum);
    }

    /** Eliminates the column with the most left over, until none has anything or the rows are used up. */
    private static int[] pivot(Reduced data, Elimination factor) {
        if (Math.min(data.size(), data.freedom()) > Statistics.MAX_WIDTH) {
            throw new InvalidInputException(
                    "This weight prior needs at most %,d feature columns or at most that many rows, not %,d and %,d."
                            + " Use fewer features, or --weight-prior diagonal.",
                    Statistics.MAX_WIDTH, data.size(), data.products().rows());
        }
        double largest = Arrays.stream(data.diagonal()).max().orElse(0);
        double least =
                Rounding.DEPENDENT * Math.max(largest, (double) data.products().rows());
        List<Integer> pivots = new ArrayList<>();
        while (pivots.size() < Math.min(data.size(), data.freedom())) {
            int best = 0;
            for (int j = 1; j < data.size(); j++) {
                best = factor.remaining(j) > factor.remaining(best) ? j : best;
            }
            if (factor.remaining(best) <= least) {
                break;
            }
            factor.eliminate(best, data.column(best), 0);
            pivots.add(best);
        }
        return pivots.stream().mapToInt(Integer::intValue).toArray();
    }

    /** Returns C = R_P⁻¹R by back-substitution, overwriting R. */
    private static double[][] combinations(double[][] rows, int[] pivots) {
        for (int r = rows.length - 1; r >= 0; r--) {
            double[] row = rows[r];
            double pivot = row[pivots[r]];
            double[] factors = new double[rows.length];
            for (int later = r + 1; later < rows.length; later++) {
                factors[later] = -row[pivots[later]];
            }
            Dense.scale(Dense.addCombination(row, factors, rows), 1 / pivot);
        }
        return rows;
    }
}
