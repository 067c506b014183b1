package occam.parquet;

import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import occam.datasets.grid.StoredValues;

/** Consecutive rows of one column, which share a row group. */
interface Stretch {
    long rows();

    /** Starts reading at the first row. */
    Cursor open();

    interface Cursor {
        /** Reads the next rows into the places [from, to). */
        void read(StoredValues into, int from, int to);
    }

    /** Rows of evenly spaced whole numbers. */
    record Steps(long rows, long start, long step) implements Stretch {
        @Override
        public Cursor open() {
            PrimitiveIterator.OfLong numbers =
                    LongStream.iterate(start, number -> number + step).iterator();
            return (into, from, to) -> {
                for (int row = from; row < to; row++) {
                    into.setLong(row, numbers.nextLong());
                }
            };
        }
    }

    /** Rows that all hold one text, as those of a partition do. */
    record Constant(long rows, String text) implements Stretch {
        @Override
        public Cursor open() {
            return (into, from, to) -> {
                for (int row = from; row < to; row++) {
                    into.setText(row, text);
                }
            };
        }
    }
}
