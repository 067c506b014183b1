package occam.parquet;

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
