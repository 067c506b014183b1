package occam.core.fit.prior;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;

/** A covariance held as diag(diagonal) + directionsᵀ core directions, so that wide data never need it in full. */
@SuppressWarnings("ArrayRecordComponent")
public record Covariance(double[] diagonal, double[][] directions, double[][] core) {

    /** Returns rest · I + directionsᵀ core directions, for vectors of the given size. */
    public static Covariance of(int size, double rest, double[][] directions, double[][] core) {
        return new Covariance(Dense.filled(size, rest), directions, core);
    }

    int size() {
        return diagonal.length;
    }

    public double get(int i, int j) {
        double[] product = Dense.addCombination(new double[core.length], along(i), core);
        return (i == j ? diagonal[i] : 0) + Vector.dot(product, along(j), core.length);
    }

    /** Returns whether entry j has any variance. */
    boolean varies(int j) {
        return diagonal[j] != 0 || Arrays.stream(directions).anyMatch(direction -> direction[j] != 0);
    }

    public double[][] dense() {
        double[][] dense = Dense.sandwich(Dense.transpose(directions, size()), core);
        for (int j = 0; j < size(); j++) {
            dense[j][j] += diagonal[j];
        }
        return dense;
    }

    /** Returns the matrix over a layout's columns, given where each stands here, or a negative number if it does not. */
    public Matrix byColumn(int width, IntUnaryOperator position) {
        if (width > Dense.MAX_SIZE) {
            throw new InvalidInputException(
                    "A whole covariance is given for at most %,d feature columns, not %,d. Use fewer features.",
                    Dense.MAX_SIZE, width);
        }
        double[][] dense = dense();
        int[] at = IntStream.range(0, width).map(position).toArray();
        return Matrix.tabulate(width, width, (i, j) -> at[i] < 0 || at[j] < 0 ? 0 : dense[at[i]][at[j]]);
    }

    private double[] along(int j) {
        return Dense.tabulate(directions.length, r -> directions[r][j]);
    }
}
