package occam.selection.tree;

/** Symmetric matrices stored as their lower triangle, row by row, so that dropping the last row costs nothing. */
final class Packed {
    private Packed() {}

    /** Returns where a row starts, which is also the length of a matrix with that many rows. */
    static int row(int i) {
        return (i * (i + 1)) >> 1;
    }

    static int at(int i, int j) {
        return i >= j ? row(i) + j : row(j) + i;
    }

    /** Writes the Schur complement of row {@code last} into {@code to}, which may be {@code from}. */
    static void eliminate(double[] from, int last, double[] to) {
        int pivot = row(last);
        double inverse = 1 / from[pivot + last];
        for (int i = 0, at = 0; i < last; i++) {
            double slope = from[pivot + i] * inverse;
            for (int j = pivot, end = at + i; at <= end; at++, j++) {
                to[at] = from[at] - slope * from[j];
            }
        }
    }

    /** Exchanges row and column {@code p} with the last. */
    static void swapWithLast(double[] matrix, int p, int last) {
        int end = row(last);
        for (int j = 0; j < last; j++) {
            swap(matrix, at(p, j), end + (j == p ? last : j));
        }
    }

    /** Sweeps on row p. Once every row of a block is swept, the block holds minus its inverse. */
    static void sweep(double[] matrix, int p, int last) {
        double[] column = new double[last + 1];
        for (int i = 0; i <= last; i++) {
            column[i] = matrix[at(i, p)];
        }
        for (int i = 0, at = 0; i <= last; i++) {
            double slope = column[i] / column[p];
            for (int j = 0; j <= i; j++) {
                matrix[at++] -= slope * column[j];
            }
        }
        for (int i = 0; i <= last; i++) {
            matrix[at(i, p)] = (i == p ? -1 : column[i]) / column[p];
        }
    }

    static void swap(double[] values, int a, int b) {
        double value = values[a];
        values[a] = values[b];
        values[b] = value;
    }
}
