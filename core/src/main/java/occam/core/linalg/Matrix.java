package occam.core.linalg;

import java.util.Arrays;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import org.jspecify.annotations.Nullable;

/** An immutable matrix. */
public final class Matrix {
    /** Gives a matrix's entries. */
    @FunctionalInterface
    public interface Entries {
        /** Returns one entry, counting from 0. */
        double get(int row, int column);
    }

    private final double[][] rows;

    private Matrix(double[][] rows) {
        this.rows = rows;
    }

    /** Copies the rows, which must be equally long. */
    public static Matrix ofRows(double[][] rows) {
        for (int i = 0; i < rows.length; i++) {
            if (rows[i].length != rows[0].length) {
                throw new InvalidInputException(
                        "Row %d of the matrix has %d entries but row 1 has %d. Make them equally long.",
                        i + 1, rows[i].length, rows[0].length);
            }
        }
        return new Matrix(Stream.of(rows).map(double[]::clone).toArray(double[][]::new));
    }

    /** Returns the matrix with the given entries. */
    public static Matrix tabulate(int rowCount, int columnCount, Entries entries) {
        return new Matrix(Dense.tabulate(rowCount, columnCount, entries));
    }

    /** Returns the number of rows. */
    public int rows() {
        return rows.length;
    }

    /** Returns the number of columns. */
    public int columns() {
        return rows.length == 0 ? 0 : rows[0].length;
    }

    /** Fails unless the matrix, which has this name, has so many rows and columns. */
    public void requireSize(String name, int rowCount, int columnCount) {
        if (rows() != rowCount || (rowCount > 0 && columns() != columnCount)) {
            throw new InvalidInputException(
                    "%s is %d × %d but should be %d × %d.", name, rows(), columns(), rowCount, columnCount);
        }
    }

    /** Returns one entry, counting from 0. */
    public double get(int row, int column) {
        return rows[row][column];
    }

    /** Returns vᵀMv. */
    public double quadraticForm(double[] v) {
        double sum = 0;
        for (int i = 0; i < rows.length; i++) {
            sum += v[i] * Vector.dot(rows[i], v, v.length);
        }
        return sum;
    }

    /** Returns a copy of the rows. */
    public double[][] toArrays() {
        return Stream.of(rows).map(double[]::clone).toArray(double[][]::new);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Matrix matrix && Arrays.deepEquals(rows, matrix.rows);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(rows);
    }

    @Override
    public String toString() {
        return Arrays.deepToString(rows);
    }
}
