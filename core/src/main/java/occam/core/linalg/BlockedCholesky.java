package occam.core.linalg;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import occam.core.Execution;

/**
 * Factors a large matrix a block of columns at a time. It is held negated and in reverse order, so that what is left to factor is
 * always a leading triangle, to which a block adds its products through {@link Kernels#addProducts}.
 */
public final class BlockedCholesky {
    private static final int BLOCK = 64;

    private BlockedCholesky() {}

    /** Returns the rows of L; see {@link Cholesky#of}. */
    static Optional<double[][]> lower(int size, Matrix.Entries matrix, double tolerance) {
        return reversed(size, matrix, tolerance, Execution.SERIAL).map(left -> mirrored(size, (i, j) -> left[i][j]));
    }

    /** Returns a lower triangle turned about its other diagonal, a few lines at a time to spare the cache. */
    private static double[][] mirrored(int size, Matrix.Entries matrix) {
        double[][] turned = Dense.triangle(size);
        for (int from = 0; from < size; from += 16) {
            for (int i = from; i < size; i++) {
                for (int j = from; j < Math.min(i + 1, from + 16); j++) {
                    turned[i][j] = matrix.get(size - 1 - j, size - 1 - i);
                }
            }
        }
        return turned;
    }

    /** Returns the columns of L from the last to the first, each from its last entry up to the diagonal. */
    public static Optional<double[][]> reversed(
            int size, Matrix.Entries matrix, double tolerance, Execution execution) {
        double[][] left = mirrored(size, (i, j) -> -matrix.get(i, j));
        double[] least = Dense.tabulate(size, i -> tolerance * Math.abs(left[i][i]));
        for (int end = size; end > 0; end -= BLOCK) {
            int from = Math.max(0, end - BLOCK);
            for (int i = end - 1; i >= from; i--) {
                double[] column = left[i];
                double[][] done = Arrays.copyOfRange(left, i + 1, end);
                int own = i;
                Dense.addCombination(column, Dense.tabulate(done.length, k -> done[k][own]), done);
                if (!(-column[i] > least[i])) {
                    return Optional.empty();
                }
                Dense.scale(column, -1 / Math.sqrt(-column[i]));
            }
            if (from > 0) {
                double[][] panel = Arrays.copyOfRange(left, from, end);
                Kernels.addProducts(Arrays.copyOf(left, from), List.<double[][]>of(panel), execution);
            }
        }
        return Optional.of(left);
    }
}
