package occam.core.linalg;

import java.util.Arrays;
import java.util.Optional;

/**
 * A positive-definite matrix held as LLᵀ. Having the factor proves that the matrix is positive definite. Searches factor
 * and invert at every step, and at 100 rows EJML takes three times as long for either.
 */
public final class Cholesky {
    private static final int BLOCKED_FROM = 128;

    private final double[][] lower;

    Cholesky(double[][] lower) {
        this.lower = lower;
    }

    /**
     * Factors a symmetric matrix, reading its lower triangle only.
     *
     * @param tolerance a pivot at or below this fraction of its diagonal entry counts as zero
     * @return empty if the matrix is not positive definite to that tolerance
     */
    public static Optional<Cholesky> of(int size, Matrix.Entries matrix, double tolerance) {
        if (size >= BLOCKED_FROM) {
            return BlockedCholesky.lower(size, matrix, tolerance).map(Cholesky::new);
        }
        double[][] lower = new double[size][];
        for (int i = 0; i < size; i++) {
            double[] row = new double[i + 1];
            for (int j = 0; j < i; j++) {
                row[j] = (matrix.get(i, j) - Vector.dot(row, lower[j], j)) / lower[j][j];
            }
            double diagonal = matrix.get(i, i);
            double pivot = diagonal - Vector.dot(row, row, i);
            if (!(pivot > tolerance * Math.abs(diagonal))) {
                return Optional.empty();
            }
            row[i] = Math.sqrt(pivot);
            lower[i] = row;
        }
        return Optional.of(new Cholesky(lower));
    }

    /** Returns the number of rows. */
    public int size() {
        return lower.length;
    }

    /** Returns the factor of the first rows and columns. */
    public Cholesky leading(int size) {
        return new Cholesky(Arrays.copyOf(lower, size));
    }

    /** Returns an entry of L. */
    public double factor(int row, int column) {
        return column <= row ? lower[row][column] : 0;
    }

    /** Returns log |LLᵀ|. */
    public double logDeterminant() {
        double sum = 0;
        for (int i = 0; i < lower.length; i++) {
            sum += Math.log(lower[i][i]);
        }
        return 2 * sum;
    }

    /** Returns L⁻¹b. */
    public double[] solveLower(double[] b) {
        double[] z = new double[lower.length];
        for (int i = 0; i < z.length; i++) {
            z[i] = (b[i] - Vector.dot(lower[i], z, i)) / lower[i][i];
        }
        return z;
    }

    /** Returns (LLᵀ)⁻¹b. */
    public double[] solve(double[] b) {
        return solveUpper(lower, solveLower(b));
    }

    /** Overwrites z with L⁻ᵀz. */
    public static double[] solveUpper(double[][] lower, double[] z) {
        for (int i = z.length - 1; i >= 0; i--) {
            double[] row = lower[i];
            double entry = z[i] / row[i];
            z[i] = entry;
            for (int j = 0; j < i; j++) {
                z[j] -= entry * row[j];
            }
        }
        return z;
    }

    /** Returns (LLᵀ)⁻¹ in new arrays. */
    public double[][] inverse() {
        int size = lower.length;
        double[][] inverseLower = new double[size][];
        double[][] inverse = new double[size][size];
        for (int i = 0; i < size; i++) {
            double[] row = new double[i + 1];
            row[i] = 1 / lower[i][i];
            for (int k = 0; k < i; k++) {
                Dense.addScaled(row, -lower[i][k] * row[i], inverseLower[k], k + 1);
            }
            inverseLower[i] = row;
            for (int k = 0; k <= i; k++) {
                Dense.addScaled(inverse[k], row[k], row, k + 1);
            }
        }
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < i; j++) {
                inverse[j][i] = inverse[i][j];
            }
        }
        return inverse;
    }

    /** Returns Lᵀ in new arrays. */
    public double[][] upper() {
        return Dense.tabulate(size(), size(), (i, j) -> factor(j, i));
    }
}
