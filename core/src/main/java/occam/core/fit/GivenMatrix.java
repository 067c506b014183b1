package occam.core.fit;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Rounding;

/**
 * A precision matrix that the user supplies. Parsing {@code matrix:FILE} gives one that is yet to be read.
 *
 * @param name the file, or any name for messages
 * @param entries the matrix, once it has been read
 * @param labels the feature column that each row stands for, or nothing if they come in the data's order
 */
public record GivenMatrix(String name, Optional<Matrix> entries, List<String> labels) {
    /** The most rows of a dense matrix, given or made from a kernel: each factoring then takes seconds. */
    public static final int MAX_SIZE = Dense.MAX_SIZE;

    /** A file written to six digits may round an entry and its mirror image differently. */
    private static final double ASYMMETRY = 1e-5;

    /** Copies the labels. */
    public GivenMatrix {
        labels = List.copyOf(labels);
    }

    /** Returns a matrix that is already in memory. */
    public static GivenMatrix of(String name, Matrix entries) {
        return new GivenMatrix(name, Optional.of(entries), List.of());
    }

    static GivenMatrix unread(String file) {
        return new GivenMatrix(file, Optional.empty(), List.of());
    }

    GivenMatrix read(Function<String, GivenMatrix> reader) {
        return entries.isPresent() ? this : reader.apply(name);
    }

    int size() {
        Matrix matrix = matrix();
        if (matrix.rows() != matrix.columns()) {
            throw new InvalidInputException(
                    "The matrix \"%s\" has the wrong size: %d rows and %d columns. It must be square.",
                    name, matrix.rows(), matrix.columns());
        }
        return matrix.rows();
    }

    InvalidInputException wrongSize(long needed, String what) {
        return new InvalidInputException(
                "The matrix \"%s\" has the wrong size: it is %d × %d, but there are %d %s. Give a row and a column"
                        + " for each.",
                name, size(), size(), needed, what);
    }

    /** Returns the inverse. */
    double[][] covariance() {
        Matrix matrix = matrix();
        requireSymmetric(matrix);
        return Cholesky.of(size(), (i, j) -> (matrix.get(i, j) + matrix.get(j, i)) / 2, Rounding.DEPENDENT)
                .orElseThrow(() -> new InvalidInputException(
                        "The matrix \"%s\" is not positive definite, as a precision must be. Check its entries, or"
                                + " add a little to its diagonal.",
                        name))
                .inverse();
    }

    /** Returns the inverse over the usable rows, so that those dropped from the table leave the others' noise as it is. */
    Matrix.Entries covariance(Dataset data) {
        int rows = data.size();
        long tableRows =
                IntStream.range(0, rows).mapToLong(data::sourceRow).max().orElse(0) + 1;
        if (size() != rows && size() != tableRows) {
            throw wrongSize(rows, "usable rows");
        }
        int[] at = IntStream.range(0, rows)
                .map(i -> size() == rows ? i : (int) data.sourceRow(i))
                .toArray();
        double[][] covariance = covariance();
        return (i, j) -> covariance[at[i]][at[j]];
    }

    private Matrix matrix() {
        return entries.orElseThrow(() -> new InvalidInputException(
                "The matrix \"%s\" has not been read. Give its entries with GivenMatrix.of.", name));
    }

    private void requireSymmetric(Matrix matrix) {
        for (int i = 0; i < size(); i++) {
            for (int j = 0; j <= i; j++) {
                if (!Double.isFinite(matrix.get(i, j) + matrix.get(j, i))) {
                    throw new InvalidInputException(
                            "The matrix \"%s\" holds a value that is not finite at row %d, column %d or its mirror"
                                    + " image. Correct it.",
                            name, i + 1, j + 1);
                }
                double scale = Math.sqrt(Math.abs(matrix.get(i, i))) * Math.sqrt(Math.abs(matrix.get(j, j)));
                if (Math.abs(matrix.get(i, j) - matrix.get(j, i)) > ASYMMETRY * scale) {
                    throw new InvalidInputException(
                            "The matrix \"%s\" is not symmetric: row %d, column %d holds %s but row %d, column %d"
                                    + " holds %s. Make them equal.",
                            name, j + 1, i + 1, matrix.get(j, i), i + 1, j + 1, matrix.get(i, j));
                }
            }
        }
    }
}
