package occam.core.linalg;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import occam.core.InvalidInputException;

/**
 * Products of matrices held as arrays of rows, two to three times as fast as EJML's at 100 to 500 rows. Zeros on the left
 * are skipped, so a sparse left factor is cheap.
 */
public final class Dense {
    /** The most rows of a dense matrix, given or made from a kernel: each factoring then takes seconds. */
    public static final int MAX_SIZE = 3000;

    private Dense() {}

    public static double[][] tabulate(int rows, int columns, Matrix.Entries entries) {
        double[][] matrix = new double[rows][columns];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                matrix[i][j] = entries.get(i, j);
            }
        }
        return matrix;
    }

    /** Returns a new array with the given entries. */
    public static double[] tabulate(int size, IntToDoubleFunction entry) {
        double[] values = new double[size];
        for (int i = 0; i < size; i++) {
            values[i] = entry.applyAsDouble(i);
        }
        return values;
    }

    /** Returns the sum of the values' squares. */
    public static double squares(double[] values) {
        return Vector.dot(values, values, values.length);
    }

    /** Returns a − b in a new array. */
    public static double[] minus(double[] a, double[] b) {
        return tabulate(a.length, i -> a[i] - b[i]);
    }

    /** Returns the value that has this share of the others below it, which must be less than 1. */
    public static double quantile(double[] values, double share) {
        return OrderStatistics.at(values, (int) (share * values.length))[0];
    }

    /** Returns a copy with mean 0 and, unless it is constant, length 1. */
    public static double[] unit(double[] values) {
        double[] copy = values.clone();
        centre(copy);
        return scale(copy, 1 / Math.sqrt(squares(copy) + Double.MIN_NORMAL));
    }

    public static double[] ones(int size) {
        return filled(size, 1);
    }

    public static double[] filled(int size, double value) {
        double[] values = new double[size];
        Arrays.fill(values, value);
        return values;
    }

    /** Returns a lower triangle of zeros. */
    public static double[][] triangle(int size) {
        double[][] lower = new double[size][];
        Arrays.setAll(lower, i -> new double[i + 1]);
        return lower;
    }

    public static double[][] identity(int size) {
        return tabulate(size, size, (i, j) -> i == j ? 1 : 0);
    }

    public static double[][] transpose(double[][] matrix, int columns) {
        double[][] turned = new double[columns][matrix.length];
        // So many rows are read side by side, and each line of the cache is written whole.
        for (int from = 0; from < matrix.length; from += 16) {
            for (int j = 0; j < columns; j++) {
                double[] row = turned[j];
                for (int i = from; i < Math.min(matrix.length, from + 16); i++) {
                    row[i] = matrix[i][j];
                }
            }
        }
        return turned;
    }

    /** Adds Σ factors[r] rows[r] to the sum, four rows at a time in a loop that the JIT vectorises. */
    public static double[] addCombination(double[] sum, double[] factors, double[][] rows) {
        int[] pending = new int[4];
        int count = 0;
        for (int r = 0; r < factors.length; r++) {
            if (factors[r] != 0) {
                pending[count++] = r;
                if (count == 4) {
                    addFour(sum, factors, rows, pending);
                    count = 0;
                }
            }
        }
        for (int p = 0; p < count; p++) {
            addScaled(sum, factors[pending[p]], rows[pending[p]], sum.length);
        }
        return sum;
    }

    public static void addScaled(double[] sum, double factor, double[] values, int length) {
        for (int j = 0; j < length; j++) {
            sum[j] += factor * values[j];
        }
    }

    /** Returns AB, which has the given number of columns. */
    public static double[][] times(double[][] a, double[][] b, int columns) {
        double[][] product = new double[a.length][];
        Arrays.setAll(product, i -> addCombination(new double[columns], a[i], b));
        return product;
    }

    /** Returns ASAᵀ for a symmetric S. */
    public static double[][] sandwich(double[][] a, double[][] symmetric) {
        int inner = symmetric.length;
        return times(a, transpose(times(a, symmetric, inner), inner), a.length);
    }

    /** Factors a matrix that is positive definite in exact arithmetic, or says that rounding has made it singular. */
    public static Cholesky factor(int size, Matrix.Entries matrix) {
        return Cholesky.of(size, matrix, 0).orElseThrow(Dense::singular);
    }

    /** Returns the error for a matrix that rounding has made singular. */
    public static InvalidInputException singular() {
        return new InvalidInputException(
                "Under this prior and noise, some columns or rows are too nearly copies for double precision. Leave out the near copies, or give their difference as a column.");
    }

    /** Returns L⁻¹B. */
    public static double[][] solveLower(Cholesky factor, double[][] b) {
        double[][] solution = new double[b.length][];
        for (int i = 0; i < b.length; i++) {
            double[] factors = new double[i];
            for (int j = 0; j < i; j++) {
                factors[j] = -factor.factor(i, j);
            }
            solution[i] = scale(addCombination(b[i].clone(), factors, solution), 1 / factor.factor(i, i));
        }
        return solution;
    }

    /** Sets each entry of the first array to the product of the others', and returns it. */
    public static double[] multiply(double[] product, double[] a, double[] b) {
        for (int i = 0; i < product.length; i++) {
            product[i] = a[i] * b[i];
        }
        return product;
    }

    /** Subtracts the values' mean from them, and returns it. */
    public static double centre(double[] values) {
        double mean = Vector.mean(values);
        for (int i = 0; i < values.length; i++) {
            values[i] -= mean;
        }
        return mean;
    }

    /** Returns the values at some places. */
    public static double[] picked(double[] values, int[] places) {
        double[] picked = new double[places.length];
        for (int i = 0; i < places.length; i++) {
            picked[i] = values[places[i]];
        }
        return picked;
    }

    /** Multiplies the values in place. */
    public static double[] scale(double[] values, double factor) {
        for (int j = 0; j < values.length; j++) {
            values[j] *= factor;
        }
        return values;
    }

    private static void addFour(double[] sum, double[] factors, double[][] rows, int[] which) {
        double f0 = factors[which[0]];
        double f1 = factors[which[1]];
        double f2 = factors[which[2]];
        double f3 = factors[which[3]];
        double[] r0 = rows[which[0]];
        double[] r1 = rows[which[1]];
        double[] r2 = rows[which[2]];
        double[] r3 = rows[which[3]];
        for (int j = 0; j < sum.length; j++) {
            sum[j] += f0 * r0[j] + f1 * r1[j] + f2 * r2[j] + f3 * r3[j];
        }
    }

    /** Returns a copy of every row. */
    public static double[][] copy(double[][] rows) {
        double[][] copy = new double[rows.length][];
        for (int i = 0; i < rows.length; i++) {
            copy[i] = rows[i].clone();
        }
        return copy;
    }

    /** Returns the lower triangle of a matrix. */
    public static double[][] triangle(int size, Matrix.Entries entries) {
        double[][] lower = triangle(size);
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                lower[i][j] = entries.get(i, j);
            }
        }
        return lower;
    }

    /** Returns the sum of the values' logarithms. It takes one for every few, since they are slow. */
    public static double logProduct(double[] values) {
        double sum = 0;
        double product = 1;
        for (double value : values) {
            if (!(value > 1e-100 && value < 1e100)) {
                sum += Math.log(value);
            } else {
                product *= value;
            }
            if (product > 1e200 || product < 1e-200) {
                sum += Math.log(product);
                product = 1;
            }
        }
        return sum + Math.log(product);
    }

    /** Returns the place of an entry in a packed lower triangle. */
    public static int pair(int i, int j) {
        return i >= j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i;
    }

    /** Returns an entry of the precision of log odds against a first class, (I + 11ᵀ)⁻¹, if each class has an effect of variance 1. One output has just that. The indices may count on through several columns. */
    public static double acrossOutputs(int c, int d, int outputs) {
        return outputs == 1 ? 1 : (c % outputs == d % outputs ? 1 : 0) - 1.0 / (outputs + 1);
    }
}
