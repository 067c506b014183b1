package occam.core.fit.noise;

import occam.core.linalg.Dense;

/**
 * A sparse LDLᵀ, applied to columns that lie side by side in an array for each level.
 *
 * @param below by level, the later ones in its column of L
 * @param lower their entries
 * @param inversePivots one over each entry of D, or 0 for a level that is held at zero
 */
@SuppressWarnings("ArrayRecordComponent")
record SparseFactor(int[][] below, double[][] lower, double[] inversePivots) {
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
}
