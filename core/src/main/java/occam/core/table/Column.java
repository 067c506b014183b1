package occam.core.table;

import java.io.Serializable;

/**
 * A column of a table, or a request to read one in a certain way.
 *
 * @param name the name in the header
 * @param type what the cells hold
 */
public record Column(String name, Type type) implements Serializable {
    /** How cells are read. */
    public enum Type {
        /** Finite numbers, from {@link Cells#numbers}. */
        NUMBER,
        /** Dates and times as days since 1970-01-01, from {@link Cells#numbers}. */
        DATE,
        /** Words without their padding, from {@link Cells#text}. */
        LABEL,
        /** The cell's text untouched, from {@link Cells#text}. Only ever requested, to pass a column through. */
        VERBATIM;

        /** Returns whether such cells come from {@link Cells#numbers}. */
        public boolean isNumeric() {
            return this == NUMBER || this == DATE;
        }
    }
}
