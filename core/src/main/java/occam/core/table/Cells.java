package occam.core.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a table, column by column, numbered as the columns were requested. The arrays are not copies:
 * read them and leave them unchanged.
 */
public interface Cells {
    /**
     * A cell that could not be read as requested. It reads as missing.
     *
     * @param row the row within these cells, from 0
     * @param message names the cell, what is wrong with it and what to do
     */
    record Fault(int row, String message) {}

    /** Returns the number of rows. */
    int size();

    /** Returns a column requested as numbers or dates, {@link #size} long, with NaN where a cell is missing. */
    double[] numbers(int column);

    /** Returns a column requested as labels or verbatim, {@link #size} long, with null where a label is missing. */
    @Nullable
    String[] text(int column);

    /** Returns the cells that could not be read, in row order. */
    List<Fault> faults();

    /** Returns how many data rows of the table come before these. */
    long firstRow();
}
