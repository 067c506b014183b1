package occam.core.linalg;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * The independent columns among some, taken in order, and the factor of their cross-products. A column depends on
 * earlier ones if what they leave of its squared length is no more than the rounding in that figure. For a column
 * Σ sⱼxⱼ that is its own rounding plus Σ sⱼ² times theirs, so a difference of near copies needs a wider margin than most.
 */
public final class Basis implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Σ sⱼ² is about one over the smallest pivot. A column this far clear of that estimate needs no closer look. */
    private static final double CLEAR = 1e5;

    private final int[] kept;
    private final double[][] lower;
    private final double[] rounding;
    private double amplification;
    private int rank;

    /**
     * Goes through the columns.
     *
     * @param products their cross-products, of which the lower triangle is read
     * @param rounding the rounding in each column's squared length
     */
    public Basis(int size, Matrix.Entries products, IntToDoubleFunction rounding) {
        this.kept = new int[size];
        this.lower = new double[size][];
        this.rounding = new double[size];
        for (int i = 0; i < size; i++) {
            int column = i;
            double[] row = Arrays.copyOf(loadings(j -> products.get(column, j)), rank + 1);
            double square = products.get(i, i);
            double left = square - Vector.dot(row, row, rank);
            double own = rounding.applyAsDouble(i);
            if (left > CLEAR * (own + square * amplification) || left > rounding(row, own)) {
                amplification = Math.max(amplification, own / left);
                row[rank] = Math.sqrt(left);
                this.rounding[rank] = own;
                lower[rank] = row;
                kept[rank++] = i;
            }
        }
    }

    /** Returns how many columns are independent. */
    public int rank() {
        return rank;
    }

    /** Returns those of the values, one for each column, that belong to independent ones. */
    public int[] pick(int[] values) {
        int[] picked = new int[rank];
        Arrays.setAll(picked, i -> values[kept[i]]);
        return picked;
    }

    /** Returns the factor of the independent columns' products. */
    public Cholesky factor() {
        return new Cholesky(Arrays.copyOf(lower, rank));
    }

    /** Returns a column's coordinates along the orthonormalised basis, given its product with each of the columns. */
    public double[] loadings(IntToDoubleFunction product) {
        double[] row = new double[rank];
        for (int j = 0; j < rank; j++) {
            row[j] = (product.applyAsDouble(kept[j]) - Vector.dot(row, lower[j], j)) / lower[j][j];
        }
        return row;
    }

    /** Returns the regression of a column on the independent ones, given its {@link #loadings}. */
    public double[] slopes(double[] loadings) {
        return Cholesky.solveUpper(lower, Arrays.copyOf(loadings, rank));
    }

    /** Returns the rounding in what the basis leaves of a column, given its {@link #loadings} and its own rounding. */
    public double rounding(double[] loadings, double own) {
        double[] slopes = slopes(loadings);
        double sum = own;
        for (int j = 0; j < rank; j++) {
            sum += slopes[j] * slopes[j] * rounding[j];
        }
        return sum;
    }
}
