package occam.datasets.grid;

import occam.core.cells.Spelling;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of a {@link CellGrid}. */
public interface CellBlock {
    int size();

    /** Returns how many rows come before these. */
    long firstRow();

    boolean isLast();

    /** Returns a cell as it was written. */
    String text(int row, int cell);

    /** Returns a number that was stored as one, which no decimal mark bears on, or else NaN. */
    double storedNumber(int row, int cell);

    /** Returns a cell without its padding. */
    default String word(int row, int cell) {
        return Spelling.clean(text(row, cell));
    }

    /** Returns a cell that is a plain decimal with this mark, if that is quick to see, or else NaN. */
    default double plainNumber(int row, int cell, byte mark) {
        return Double.NaN;
    }

    /** Names a row for a message. */
    default String place(int row) {
        return "row " + (firstRow() + row + 1);
    }

    /** Says why a row's cells cannot be matched with the columns or are no data, or returns null. */
    default @Nullable String problem(int row) {
        return null;
    }

    /** Returns whether a cell's word belongs to a header, a row of units or a note, and so is neither a level nor a gap. */
    default boolean isRemark(String word, int row, int cell) {
        return false;
    }

    /** Suggests why a word stands among numbers or dates, if the row may be a header; or returns "". */
    default String headerHint(int row, int cell) {
        return "";
    }
}
