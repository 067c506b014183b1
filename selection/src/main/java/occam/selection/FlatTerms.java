package occam.selection;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPosterior;

/**
 * Puts the intercept and the forced columns back. Given the other weights w, theirs are the least-squares fit to what w
 * leaves of the target: w_F = G_FF⁻¹ (G_Fy − G_FX w), with covariance σ² G_FF⁻¹.
 */
final class FlatTerms {
    private FlatTerms() {}

    /**
     * Returns the whole posterior in the user's units.
     *
     * @param columns the free columns
     * @param mean their weights, on the Gram's unit-length columns
     * @param covariance the weights' covariance on that scale
     * @param noise the posterior mean of σ² on that scale
     */
    static LinearPosterior restore(Gram gram, int[] columns, double[] mean, double[][] covariance, double noise) {
        int[] forced = gram.forced();
        int free = columns.length;
        int size = 1 + free + forced.length;
        double noiseVariance = noise * gram.baseResidual();
        double[] means = new double[size];
        double[][] spread = new double[size][size];
        if (gram.hasIntercept()) {
            means[0] = gram.products().mean(gram.target());
            spread[0][0] = noiseVariance / gram.products().totalWeight();
        }
        for (int i = 0; i < free; i++) {
            means[1 + i] = mean[i] * gram.unitOf(columns[i]);
            for (int j = 0; j < free; j++) {
                spread[1 + i][1 + j] = covariance[i][j] * gram.unitOf(columns[i]) * gram.unitOf(columns[j]);
            }
        }
        if (forced.length > 0) {
            addForced(gram, columns, noiseVariance, means, spread);
        }
        List<Integer> all = IntStream.concat(Arrays.stream(columns), Arrays.stream(forced))
                .boxed()
                .toList();
        double freedom = (double) gram.freedom();
        double toScale = (freedom - 2) / freedom;
        return new LinearPosterior(
                all,
                Vector.tabulate(
                        size - 1, j -> gram.hasIntercept() ? gram.products().mean(all.get(j)) : 0),
                Vector.of(means),
                Matrix.tabulate(size, size, (i, j) -> toScale * spread[i][j]),
                toScale * noiseVariance,
                freedom);
    }

    private static void addForced(Gram gram, int[] columns, double noiseVariance, double[] means, double[][] spread) {
        int[] forced = gram.forced();
        int first = 1 + columns.length;
        Cholesky factor = Cholesky.of(forced.length, (i, j) -> gram.raw(forced[i], forced[j]), 0)
                .orElseThrow();
        double[][] inverse = factor.inverse();
        double[] alone = factor.solve(productsWith(gram, gram.target()));
        // slopes[f][1 + j] is the change in forced weight f for a unit change in free weight j.
        double[][] slopes = new double[forced.length][first];
        for (int j = 0; j < columns.length; j++) {
            double[] fit = factor.solve(productsWith(gram, columns[j]));
            for (int f = 0; f < forced.length; f++) {
                slopes[f][1 + j] = -fit[f];
            }
        }
        for (int f = 0; f < forced.length; f++) {
            int at = first + f;
            means[at] = alone[f] + Vector.dot(slopes[f], means, first);
            for (int j = 1; j <= at; j++) {
                double own = j < first ? 0 : noiseVariance * inverse[f][j - first];
                spread[at][j] = own + Vector.dot(slopes[f], spread[j], first);
                spread[j][at] = spread[at][j];
            }
        }
    }

    private static double[] productsWith(Gram gram, int column) {
        return Arrays.stream(gram.forced())
                .mapToDouble(forced -> gram.raw(forced, column))
                .toArray();
    }
}
