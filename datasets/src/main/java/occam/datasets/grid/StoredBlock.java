package occam.datasets.grid;

import java.io.Serializable;
import occam.core.table.Cells;

/**
 * Rows of a source that knows its columns' types.
 *
 * @param columns by their place in a row; those that were not asked for may be null
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record StoredBlock(long firstRow, int size, boolean isLast, StoredValues[] columns)
        implements CellBlock, Serializable {
    /** About as many as the first chunk of a text holds. */
    private static final int SAMPLE_CELLS = 50_000;

    private static final int BLOCK_CELLS = 1 << 20;

    /** Returns how many rows of this width show the columns' types. */
    public static int sampleRows(int width) {
        return Cells.batchRows(width, SAMPLE_CELLS);
    }

    /** Returns how many rows of this width a block has. */
    public static int blockRows(int width) {
        return Cells.batchRows(width, BLOCK_CELLS);
    }

    @Override
    public String text(int row, int cell) {
        return columns[cell].text(row);
    }

    @Override
    public double storedNumber(int row, int cell) {
        return columns[cell].number(row);
    }
}
