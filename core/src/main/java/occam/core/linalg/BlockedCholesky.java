package occam.core.linalg;

import java.util.Arrays;
import java.util.Optional;

/**
 * Factors a large matrix a block of columns at a time. It is held negated and in reverse order, so that what is left to factor is
 * always a leading triangle, to which a block adds its products through {@link Kernels#addProducts}.
 */
final class BlockedCholesky {
    private static final int BLOCK = 32;

    private BlockedCholesky() {}

    /** Returns the rows of L; see {@link Cholesky#of}. */
    static Optional<double[][]> lower(int size, Matrix.Entries matrix, double tolerance) {
        int last = size - 1;
        double[][] left = Dense.triangle(size, (i, j) -> -matrix.get(last - j, last - i));
        double[] least = Dense.tabulate(size, i -> tolerance * Math.abs(left[i][i]));
        for (int end = size; end > 0; end -= BLOCK) {
            int from = Math.max(0, end - BLOCK);
            for (int i = end - 1; i >= from; i--) {
                double[] column = left[i];
                for (int k = end - 1; k > i; k--) {
                    Dense.addScaled(column, left[k][i], left[k], i + 1);
                }
                if (!(-column[i] > least[i])) {
                    return Optional.empty();
                }
                Dense.scale(column, -1 / Math.sqrt(-column[i]));
            }
            if (from > 0) {
                double[][] panel = Arrays.stream(left, from, end)
                        .map(column -> Arrays.copyOf(column, from))
                        .toArray(double[][]::new);
                Kernels.forWork((long) BLOCK * from * from / 2).addProducts(Arrays.copyOf(left, from), panel, BLOCK);
            }
        }
        return Optional.of(Dense.triangle(size, (i, j) -> left[last - j][last - i]));
    }
}
