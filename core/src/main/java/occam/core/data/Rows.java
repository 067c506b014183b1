package occam.core.data;

import occam.core.InvalidInputException;

/** Checks numbers that a caller hands over in arrays. Rows are counted from 0 here and from 1 in the messages. */
public final class Rows {
    private Rows() {}

    /** Requires a row to have one value for each feature column. */
    public static void requireWidth(double[] features, int width, long row) {
        if (features.length != width) {
            throw new InvalidInputException(
                    "Data row %d has %d values but there are %d features. Give one value for each.",
                    row + 1, features.length, width);
        }
    }

    /** Requires a finite value in a column: a feature, the target or a role, numbered in that order. */
    public static void requireFinite(Layout layout, int column, long row, double value) {
        if (!Double.isFinite(value)) {
            throw new InvalidInputException(
                    "Column \"%s\", data row %d: %s is not a finite number. Fill in the value or remove the row.",
                    name(layout, column), row + 1, value);
        }
    }

    /** Requires a column to hold {@code size} finite values. */
    public static void requireColumn(Layout layout, int column, double[] values, int size) {
        if (values.length != size) {
            throw new InvalidInputException(
                    "Column \"%s\" has %d values but there are %d rows. Give one value for each.",
                    name(layout, column), values.length, size);
        }
        for (int i = 0; i < size; i++) {
            requireFinite(layout, column, i, values[i]);
        }
    }

    /** Requires the sum of a column's squares not to have overflowed. */
    public static void requireFiniteSquares(Layout layout, int column, double squares) {
        if (!Double.isFinite(squares)) {
            throw new InvalidInputException(
                    "Column \"%s\" holds values too large to square. Divide it by a power of ten.",
                    name(layout, column));
        }
    }

    /** Requires a row's weight to be finite and not negative. */
    public static void requireWeight(long row, double weight) {
        if (!(weight >= 0 && Double.isFinite(weight))) {
            throw new InvalidInputException(
                    "Data row %d has weight %s, but a weight must be finite and not negative. Correct it or remove"
                            + " the row.",
                    row + 1, weight);
        }
    }

    /** Returns the name of a feature column, the target or a role, numbered in that order. */
    public static String name(Layout layout, int column) {
        int width = layout.width();
        if (column < width) {
            return layout.columns().get(column);
        }
        return column == width
                ? layout.target()
                : layout.roles().get(column - width - 1).column();
    }
}
