package occam.datasets;

import occam.core.Words;

/** How to read a date such as {@code 01/02/03}. Dates that start with a full year or name the month need no order. */
public enum DateOrder {
    /** Whichever the column's dates prove. Where they prove nothing, {@code 01/02/2024} is an error. */
    AUTO,
    /** Day, month, year. */
    DAY_FIRST,
    /** Month, day, year. */
    MONTH_FIRST,
    /** Year, month, day. */
    YEAR_FIRST;

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
