package occam.core.cells;

import occam.core.Words;

/**
 * How a column's numbers or dates are written.
 *
 * @param unit the currency, percent sign or unit beside each number, or ""
 * @param mark the decimal mark
 * @param order the order of day, month and year
 * @param strays whether a few cells are of another kind, such as 136A among numbers, and count as missing
 */
public record Notation(String unit, Mark mark, Order order, boolean strays) {
    /** Bare numbers or dates that show no mark or order. */
    public static final Notation PLAIN = new Notation("", Mark.UNKNOWN, Order.UNKNOWN, false);

    /** What stands before a fraction, if the cells show it. */
    public enum Mark {
        UNKNOWN,
        POINT,
        COMMA
    }

    /** What a date such as 01/02/03 starts with, if the cells show it. */
    public enum Order {
        UNKNOWN,
        DAY_FIRST,
        MONTH_FIRST,
        YEAR_FIRST;

        @Override
        public String toString() {
            return Words.spelling(this);
        }
    }

    /**
     * Returns whether a new number is in this unit. A bare one is taken to be, except among percentages, where 12 may
     * be 12% but 0.12 may be too.
     */
    public boolean admits(String given, double value) {
        return given.equals(unit) || (given.isEmpty() && (value == 0 || !unit.equals("%")));
    }

    /** Says why a number in the given unit is not admitted, as the rest of a sentence that starts with the cell. */
    public String mismatch(String given) {
        if (unit.isEmpty()) {
            return "is in \"" + given + "\", but the model was trained on numbers without a unit."
                    + " Write it as a bare number on the scale of the training data.";
        }
        if (given.isEmpty()) {
            return "lacks the \"" + unit + "\" that the model was trained on. Write it with that unit, as in 12"
                    + (unit.equals("%") ? "" : " ") + unit + ".";
        }
        return "is in \"" + given + "\", but the model was trained on \"" + unit + "\". Convert it.";
    }
}
