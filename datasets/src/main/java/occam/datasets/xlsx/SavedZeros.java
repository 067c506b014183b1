package occam.datasets.xlsx;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the formulas that were never calculated. A library that cannot calculate saves no value, or saves 0 and asks
 * for a calculation. Some that can calculate ask too, so only a column whose formulas all give 0 is doubted.
 */
final class SavedZeros {
    private final BitSet zeros = new BitSet();
    private final BitSet calculated = new BitSet();

    /** By column, the last row of an array formula, which stands only in its first cell. */
    private final Map<Integer, Integer> arrayEnds = new HashMap<>();

    void addArray(int firstColumn, int lastColumn, int lastRow) {
        for (int column = firstColumn; column <= lastColumn; column++) {
            arrayEnds.put(column, lastRow);
        }
    }

    boolean isInArray(int row, int column) {
        return !arrayEnds.isEmpty() && row <= arrayEnds.getOrDefault(column, 0);
    }

    void add(int column, String savedValue) {
        (isZero(savedValue) ? zeros : calculated).set(column);
    }

    /** Returns the columns in which no formula so far has another saved value than 0. */
    BitSet allZero() {
        BitSet columns = (BitSet) zeros.clone();
        columns.andNot(calculated);
        return columns;
    }

    private static boolean isZero(String value) {
        return value.equals("0") || value.equals("0.0");
    }
}
