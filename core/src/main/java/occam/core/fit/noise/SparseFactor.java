package occam.core.fit.noise;

import java.util.Arrays;
import occam.core.Execution;
import occam.core.linalg.BlockedCholesky;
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
    /** So many levels that are passed on together stay in the cache. */
    private static final int RUN = 32;

    /** Fills in the last levels, given the lower triangle of what the others leave of the matrix. */
    void finish(double[][] left, Execution execution) {
        double[][] reversed = BlockedCholesky.reversed(left.length, (i, j) -> left[i][j], 0, execution)
                .orElseThrow(Dense::singular);
        int last = below.length - 1;
        for (int j = below.length - left.length; j <= last; j++) {
            double[] column = reversed[last - j];
            double inverse = 1 / column[last - j];
            inversePivots[j] = inverse * inverse;
            for (int p = 0; p < below[j].length; p++) {
                lower[j][p] = inverse * column[last - below[j][p]];
            }
        }
    }

    /** Applies L⁻¹ to some levels. A run of them whose columns of L link the same later levels is passed on to those at once. */
    void forward(double[][] rows, int first, int end) {
        for (int from = first, to; from < end; from = to) {
            to = from + 1;
            while (to < Math.min(end, from + RUN)
                    && below[to - 1].length == below[to].length + 1
                    && below[to - 1][0] == to) {
                to++;
            }
            double[][] run = Arrays.copyOfRange(rows, from, to);
            for (int p = 0; p < below[from].length; p++) {
                double[] factors = new double[Math.min(p + 1, run.length)];
                for (int r = 0; r < factors.length; r++) {
                    factors[r] = -lower[from + r][p - r];
                }
                Dense.addCombination(rows[below[from][p]], factors, run);
            }
        }
    }

    /** Adds column j of L, times level j, to the later levels. */
    void pass(int j, double[][] rows) {
        for (int p = 0; p < below[j].length; p++) {
            Dense.addScaled(rows[below[j][p]], lower[j][p], rows[j], rows[j].length);
        }
    }

    /** Solves for some levels, which L must link to no others. */
    void solve(double[][] rows, int from, int to) {
        forward(rows, from, to);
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
