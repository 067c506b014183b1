package occam.selection.linear;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.linalg.Matrix;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPosterior;
import occam.selection.search.Tally;

/**
 * Puts the intercept and the forced columns back. Given the other weights w, theirs are the least-squares fit to what w
 * leaves of the target: w_F = G_FF⁻¹ (G_Fy − G_FX w), with covariance σ² G_FF⁻¹.
 */
public final class FlatWeights {
    private FlatWeights() {}

    /**
     * Returns the whole posterior in the user's units.
     *
     * @param columns the free columns
     * @param mean their weights, on the Gram's unit-length columns
     * @param covariance the weights' covariance on that scale
     * @param noise the posterior mean of σ² on that scale
     */
    public static LinearPosterior restore(
            Gram gram, int[] columns, double[] mean, double[][] covariance, double noise) {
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
        double[][] inverse = gram.flat().factor().inverse();
        double[] alone = gram.flat().slopes(gram.target());
        // slopes[f][1 + j] is the change in forced weight f for a unit change in free weight j.
        double[][] slopes = new double[forced.length][first];
        double[][] fits = regressOnForced(gram, columns);
        for (int j = 0; j < columns.length; j++) {
            for (int f = 0; f < forced.length; f++) {
                slopes[f][1 + j] = -fits[j][f];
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

    /**
     * Turns sums over models into the user's units. They come with the free columns' moments on the Gram's scale, and
     * for each forced column those of the shift from its weight in the base model.
     */
    public static void restore(Gram gram, Tally sums) {
        int[] forced = gram.forced();
        // Σ w E[σ²] (d − 2) = Σ w (1 − s R²), and s R² is linear in the weights.
        double residual = sums.mass;
        for (int column = 0; column < gram.target(); column++) {
            if (Arrays.binarySearch(forced, column) < 0) {
                residual -= sums.first[column] * gram.get(column, gram.target());
                sums.first[column] *= gram.unitOf(column);
                sums.second[column] *= gram.unitOf(column) * gram.unitOf(column);
            }
        }
        double noise = Math.max(residual, Rounding.EXACT_FIT * sums.mass)
                * gram.baseResidual()
                / ((double) gram.freedom() - 2);
        double[][] inverse = gram.flat().factor().inverse();
        double[] alone = gram.flat().slopes(gram.target());
        for (int f = 0; f < forced.length; f++) {
            sums.second[forced[f]] +=
                    alone[f] * (alone[f] * sums.mass + 2 * sums.first[forced[f]]) + noise * inverse[f][f];
            sums.first[forced[f]] += alone[f] * sums.mass;
        }
    }

    /** Returns each column's least-squares weights on the forced columns, in the user's units. */
    public static double[][] regressOnForced(Gram gram, int[] columns) {
        return Arrays.stream(columns).mapToObj(gram.flat()::slopes).toArray(double[][]::new);
    }
}
