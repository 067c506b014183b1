package occam.core.stats;

import occam.core.Execution;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.linalg.Dense;

/**
 * The centred cross-products of a design under a known shape B of the noise precision. Columns are numbered as in the
 * layout, so that column {@link Layout#width} is the target. Row weights are scaled to mean 1, and rows of weight 0 do
 * not count. Implementations are safe to share between threads.
 */
public interface CrossProducts {
    /** Reads a design once: into {@link Statistics}, or into memory if there are many columns and fewer rows. */
    static CrossProducts of(Design design, Execution execution) {
        return new WideGathering(design, null).read(execution);
    }

    /** Reads a design in the same way, weighting each row by the role in {@code weightColumn}. */
    static CrossProducts weighted(Design design, String weightColumn, Execution execution) {
        return new WideGathering(design, weightColumn).read(execution);
    }

    /** Returns the names of the columns. */
    Layout layout();

    /** Returns m, the number of rows. */
    long rows();

    /** Returns 1ᵀB1, which is m when the rows are independent. */
    double totalWeight();

    /** Returns the mean of the rows' weights as they were given, by which they have been divided. */
    default double meanWeight() {
        return 1;
    }

    /** Returns log |B|, which is 0 when all rows count alike. */
    double logNoiseDeterminant();

    /** Returns the column's mean, 1ᵀBx / 1ᵀB1. */
    double mean(int column);

    /** Returns (xᵢ − x̄ᵢ)ᵀ B (xⱼ − x̄ⱼ). */
    double centred(int i, int j);

    /** Returns {@code centred(column, j)} for every j, the target last, in a new array. */
    default double[] centred(int column) {
        return Dense.tabulate(layout().width() + 1, j -> centred(column, j));
    }

    /** Returns the centred products of Σ weightⱼ xⱼ with every column, the target last. */
    default double[] centredWith(double[] weights) {
        double[] products = new double[layout().width() + 1];
        for (int j = 0; j < weights.length; j++) {
            if (weights[j] != 0) {
                Dense.addScaled(products, weights[j], centred(j), products.length);
            }
        }
        return products;
    }

    /** Returns whether each product is a pass over the rows, made when it is asked for. */
    default boolean isLazy() {
        return false;
    }

    /** Returns the rank, beyond the intercept, of the absorbed effects, which {@link #centred} has projected out too. */
    default long absorbedRank() {
        return 0;
    }

    /** Returns log |ZᵀBZ| for those effects, centred. */
    default double logAbsorbedDeterminant() {
        return 0;
    }

    /** Returns a column's centred sum of squares before any effects were absorbed. */
    default double spread(int column) {
        return centred(column, column);
    }

    /** Returns whether a column holds both 0 and 1 and nothing else, as its mean square being its mean shows. */
    default boolean isFlag(int column) {
        double variance = centred(column, column) / totalWeight();
        return Math.abs(variance - mean(column) * (1 - mean(column))) < 1e-9 * variance;
    }

    /** Returns xᵢᵀBxⱼ, for a model without an intercept. */
    default double uncentred(int i, int j) {
        return centred(i, j) + totalWeight() * mean(i) * mean(j);
    }
}
