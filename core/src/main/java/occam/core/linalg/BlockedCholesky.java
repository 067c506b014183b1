package occam.core.linalg;

import java.util.Optional;

/** Factors a large matrix as UᵀU, a block of rows at a time, in loops that the JIT vectorises. */
final class BlockedCholesky {
    /** This many rows stay in the second-level cache while the rows above them stream past. */
    private static final int BLOCK = 16;

    private BlockedCholesky() {}

    /** Returns the rows of L = Uᵀ; see {@link Cholesky#of}. */
    static Optional<double[][]> lower(int size, Matrix.Entries matrix, double tolerance) {
        double[][] upper = new double[size][size];
        double[] least = new double[size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                upper[j][i] = matrix.get(i, j);
            }
            least[i] = tolerance * Math.abs(upper[i][i]);
        }
        for (int from = 0; from < size; from += BLOCK) {
            int to = Math.min(size, from + BLOCK);
            for (int k = 0; k < from; k += 4) {
                for (int i = from; i < to; i++) {
                    subtractFour(upper[i], i, upper[k], upper[k + 1], upper[k + 2], upper[k + 3]);
                }
            }
            for (int i = from; i < to; i++) {
                if (!finish(upper, from, i, least[i])) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(Dense.triangle(size, (i, j) -> upper[j][i]));
    }

    /** Takes the block's earlier rows from row i and scales it, unless its pivot is too small. */
    private static boolean finish(double[][] upper, int from, int i, double least) {
        double[] row = upper[i];
        for (int k = from; k < i; k++) {
            double[] earlier = upper[k];
            double factor = earlier[i];
            for (int j = i; j < row.length; j++) {
                row[j] -= factor * earlier[j];
            }
        }
        if (!(row[i] > least)) {
            return false;
        }
        double root = Math.sqrt(row[i]);
        for (int j = i; j < row.length; j++) {
            row[j] /= root;
        }
        return true;
    }

    private static void subtractFour(double[] row, int i, double[] a, double[] b, double[] c, double[] d) {
        double ai = a[i];
        double bi = b[i];
        double ci = c[i];
        double di = d[i];
        for (int j = i; j < row.length; j++) {
            row[j] -= ai * a[j] + bi * b[j] + ci * c[j] + di * d[j];
        }
    }
}
