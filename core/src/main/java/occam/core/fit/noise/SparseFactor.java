package occam.core.fit.noise;

import java.util.Arrays;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;

/**
 * A sparse LDLᵀ, applied to columns that lie side by side in an array for each level.
 *
 * @param below by level, the later ones in its column of L
 * @param lower their entries
 * @param inversePivots one over each entry of D, or 0 for a level that is held at zero
 */
@SuppressWarnings("ArrayRecordComponent")
record SparseFactor(int[][] below, double[][] lower, double[] inversePivots) {
    /** Fills in the last levels, given the lower triangle of what the others leave of the matrix. */
    void finish(double[][] left) {
        Cholesky dense = Cholesky.of(left.length, (i, j) -> left[i][j], 0).orElseThrow(Dense::singular);
        int from = below.length - left.length;
        for (int j = from; j < below.length; j++) {
            double inverse = 1 / dense.factor(j - from, j - from);
            inversePivots[j] = inverse * inverse;
            for (int p = 0; p < below[j].length; p++) {
                lower[j][p] = inverse * dense.factor(below[j][p] - from, j - from);
            }
        }
    }

    /** Adds a multiple of column j of L, times level j, to the later levels. */
    void pass(int j, double factor, double[][] rows) {
        for (int p = 0; p < below[j].length; p++) {
            Dense.addScaled(rows[below[j][p]], factor * lower[j][p], rows[j], rows[j].length);
        }
    }

    /** Solves for some levels, which L must link to no others. */
    void solve(double[][] rows, int from, int to) {
        for (int j = from; j < to; j++) {
            pass(j, -1, rows);
        }
        for (int j = to - 1; j >= from; j--) {
            Dense.scale(rows[j], inversePivots[j]);
            for (int p = 0; p < below[j].length; p++) {
                Dense.addScaled(rows[j], -lower[j][p], rows[below[j][p]], rows[j].length);
            }
        }
    }

    /** Returns the solution for one column. */
    double[] solve(double[] b) {
        double[] u = b.clone();
        for (int j = 0; j < u.length; j++) {
            subtract(u, u[j], below[j], lower[j], below[j].length);
        }
        for (int j = u.length - 1; j >= 0; j--) {
            u[j] = u[j] * inversePivots[j] - product(u, below[j], lower[j]);
        }
        return u;
    }

    /** Takes from some values a multiple of the first entries of a sparse column. */
    static void subtract(double[] values, double factor, int[] places, double[] entries, int count) {
        for (int p = 0; p < count; p++) {
            values[places[p]] -= entries[p] * factor;
        }
    }

    /** Two sums, so that an addition need not wait for the last. */
    private static double product(double[] values, int[] places, double[] entries) {
        double odd = 0;
        double even = places.length % 2 == 0 ? 0 : entries[0] * values[places[0]];
        for (int p = places.length % 2; p < places.length; p += 2) {
            odd += entries[p] * values[places[p]];
            even += entries[p + 1] * values[places[p + 1]];
        }
        return odd + even;
    }

    /** Returns the inverse's entries within the factor's pattern (Takahashi 1973). */
    Matrix.Entries inverse() {
        int size = below.length;
        double[][] inverse = new double[size][];
        double[] own = inversePivots.clone();
        int[] places = new int[size];
        Arrays.fill(places, -1);
        for (int j = size - 1; j >= 0; j--) {
            int[] later = below[j];
            inverse[j] = new double[later.length];
            for (int p = 0; p < later.length; p++) {
                places[later[p]] = p;
            }
            for (int p = 0; p < later.length; p++) {
                int i = later[p];
                inverse[j][p] -= lower[j][p] * own[i];
                for (int q = 0; q < below[i].length; q++) {
                    int at = places[below[i][q]];
                    if (at >= 0) {
                        inverse[j][at] -= lower[j][p] * inverse[i][q];
                        inverse[j][p] -= lower[j][at] * inverse[i][q];
                    }
                }
            }
            own[j] -= Vector.dot(lower[j], inverse[j], later.length);
            for (int i : later) {
                places[i] = -1;
            }
        }

        return (i, j) ->
                i == j ? own[i] : inverse[Math.min(i, j)][Arrays.binarySearch(below[Math.min(i, j)], Math.max(i, j))];
    }
}
