package occam.datasets.grid;

import occam.core.table.Column;
import occam.datasets.cells.MissingWords;

/**
 * A column of a file and how to read it as any type.
 *
 * @param cell its place in a row
 */
record Field(Column column, int cell, NumberReader numbers, DateReader dates, MissingWords missing) {
    ValueReader reader(Column.Type type) {
        return type == Column.Type.DATE ? dates : numbers;
    }

    /** Returns whether a cell is of another kind than this type, and is neither missing nor an error in any column. */
    boolean isStray(CellBlock block, int row, Column.Type type) {
        String word = block.word(row, cell);
        return !missing.isValue(word)
                && reader(type).isStray(word)
                && !missing.isError(word)
                && !block.isRemark(word, row, cell);
    }
}
