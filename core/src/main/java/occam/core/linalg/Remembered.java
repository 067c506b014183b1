package occam.core.linalg;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A symmetric matrix too large to hold, whose entries are costly. It remembers those in the rows that it is told to, such as a model's
 * columns'. What it returns never depends on what it holds, and threads may share it.
 */
public final class Remembered implements Matrix.Entries {
    private final Matrix.Entries entries;

    /** An entry that is not known is 0, so a thread that misses another's write only computes it again. The diagonal is the last row. */
    private final double[] @Nullable [] rows;

    private final AtomicLong cells = new AtomicLong();
    private final int size;

    /** Takes what computes the lower triangle. */
    public Remembered(int size, Matrix.Entries entries) {
        this.size = size;
        this.entries = entries;
        this.rows = new double[size + 1][];
    }

    /** Remembers this row from now on, and the diagonal. All the rows are forgotten when they fill a sixteenth of the heap. */
    public void hold(int row) {
        if (rows[row] == null) {
            if (cells.addAndGet(size) * Double.BYTES > Runtime.getRuntime().maxMemory() / 16) {
                cells.set(0);
                Arrays.fill(rows, 0, size, null);
            }
            rows[row] = new double[size];
            rows[size] = rows[size] == null ? new double[size] : rows[size];
        }
    }

    @Override
    public double get(int i, int j) {
        double[] ofSecond = rows[i == j ? size : j];
        double[] row = ofSecond == null ? rows[i] : ofSecond;
        int place = ofSecond == null ? j : i;
        double entry = row == null ? 0 : row[place];
        if (entry == 0) {
            entry = entries.get(Math.max(i, j), Math.min(i, j));
            if (row != null) {
                row[place] = entry;
            }
        }
        return entry;
    }
}
