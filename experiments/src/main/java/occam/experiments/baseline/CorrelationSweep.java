package occam.experiments.baseline;

import java.util.Arrays;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPosterior;
import occam.core.stats.Statistics;

/**
 * Least squares by Goodnight's sweep operator on the correlation matrix C, whose last column is the target. Once the
 * columns 𝒜 are swept in, their block is −C𝒜⁻¹, their entries in the last column are the weights, and the last diagonal
 * entry is 1 − R².
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record CorrelationSweep(double[][] matrix, boolean[] swept) {

    /** Returns the model with the intercept alone. */
    static CorrelationSweep of(Standardised data) {
        if (data.width() > Statistics.MAX_WIDTH) {
            throw new InvalidInputException(
                    "This baseline takes at most %d columns, not %d. Use the lasso or ridge.",
                    Statistics.MAX_WIDTH, data.width());
        }
        double[][] matrix = new double[data.width() + 1][data.width() + 1];
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j <= i; j++) {
                matrix[i][j] = data.correlation(i, j);
                matrix[j][i] = matrix[i][j];
            }
        }
        return new CorrelationSweep(matrix, new boolean[data.width()]);
    }

    /** Takes the columns out if any is in; otherwise puts in those that are no combination of the others. */
    void toggle(int... columns) {
        boolean leaving = Arrays.stream(columns).anyMatch(j -> swept[j]);
        for (int j : columns) {
            if (leaving ? swept[j] : matrix[j][j] > Rounding.EXACT_FIT) {
                pivot(j);
            }
        }
    }

    /** Returns a small copy that holds only these columns and the target, to try a move on. */
    CorrelationSweep part(int[] columns) {
        int[] kept = Arrays.copyOf(columns, columns.length + 1);
        kept[columns.length] = swept.length;
        boolean[] keptSwept = new boolean[columns.length];
        for (int k = 0; k < columns.length; k++) {
            keptSwept[k] = swept[columns[k]];
        }
        return new CorrelationSweep(
                Dense.tabulate(kept.length, kept.length, (i, j) -> matrix[kept[i]][kept[j]]), keptSwept);
    }

    /** Returns the columns in the model. */
    int[] columns() {
        return IntStream.range(0, swept.length).filter(j -> swept[j]).toArray();
    }

    /** Returns 1 − R². */
    double unexplained() {
        return Math.max(Rounding.EXACT_FIT, matrix[swept.length][swept.length]);
    }

    /** Returns the fit with its classical Student-t prediction intervals. */
    LinearPosterior posterior(Standardised data) {
        int[] in = columns();
        int rows = data.rows();
        int degreesOfFreedom = rows - 1 - in.length;
        double targetSd = data.sd(swept.length);
        double noiseVariance = unexplained() * targetSd * targetSd * rows / degreesOfFreedom;
        Matrix.Entries inverse = (i, j) -> i == 0 || j == 0
                ? (i == j ? 1 : 0)
                : -matrix[in[i - 1]][in[j - 1]] / data.sd(in[i - 1]) / data.sd(in[j - 1]);
        return new LinearPosterior(
                Arrays.stream(in).boxed().toList(),
                Vector.tabulate(in.length, k -> data.mean(in[k])),
                Vector.tabulate(
                        in.length + 1,
                        k -> k == 0
                                ? data.mean(swept.length)
                                : matrix[in[k - 1]][swept.length] * targetSd / data.sd(in[k - 1])),
                Matrix.tabulate(in.length + 1, in.length + 1, (i, j) -> noiseVariance / rows * inverse.get(i, j)),
                noiseVariance,
                degreesOfFreedom);
    }

    private void pivot(int k) {
        double[] row = matrix[k].clone();
        double sign = swept[k] ? -1 : 1;
        for (int i = 0; i < row.length; i++) {
            Dense.addScaled(matrix[i], -row[i] / row[k], row, row.length);
        }
        for (int i = 0; i < row.length; i++) {
            matrix[i][k] = sign * row[i] / row[k];
            matrix[k][i] = matrix[i][k];
        }
        matrix[k][k] = -1 / row[k];
        swept[k] = !swept[k];
    }
}
