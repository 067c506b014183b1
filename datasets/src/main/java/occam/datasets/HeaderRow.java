package occam.datasets;

import occam.core.Words;

/** Whether the table starts with a row of column names. */
public enum HeaderRow {
    /** It does, perhaps below a title. A first row that looks like data is an error. */
    AUTO,
    /** It does, even if the names are numbers. */
    YES,
    /** It does not; the columns are called {@code column_1}, {@code column_2} and so on. */
    NO;

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
