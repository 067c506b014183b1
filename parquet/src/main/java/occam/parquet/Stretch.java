package occam.parquet;

import java.util.PrimitiveIterator;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import occam.datasets.grid.StoredValues;

/**
 * Consecutive rows of one column, which share a row group.
 *
 * @param opener starts reading at the first row
 */
record Stretch(long rows, Supplier<Cursor> opener) {
    interface Cursor {
        /** Sets a row to the next value. */
        void copy(StoredValues into, int row);
    }

    /** Returns rows of evenly spaced whole numbers. */
    static Stretch steps(long rows, long start, long step) {
        return new Stretch(rows, () -> {
            PrimitiveIterator.OfLong numbers =
                    LongStream.iterate(start, number -> number + step).iterator();
            return (into, row) -> into.setLong(row, numbers.nextLong());
        });
    }
}
