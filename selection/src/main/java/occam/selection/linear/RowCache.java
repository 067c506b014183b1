package occam.selection.linear;

import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import org.jspecify.annotations.Nullable;

/** Remembers rows of the Gram matrix within a memory budget. For wide data each costs a pass over all the columns. */
public final class RowCache implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Gram gram;
    private final AtomicReferenceArray<double @Nullable []> rows;
    private final AtomicLong cells = new AtomicLong();
    private final Map<Integer, double[][]> blocks = new ConcurrentHashMap<>();

    public RowCache(Gram gram) {
        this.gram = gram;
        this.rows = new AtomicReferenceArray<>(gram.target() + 1);
    }

    /** Returns the row, which must not be changed. */
    double[] row(int column) {
        double[] row = rows.get(column);
        if (row == null) {
            if (cells.addAndGet(rows.length()) * Double.BYTES
                    > Runtime.getRuntime().maxMemory() / 8) {
                cells.set(0);
                IntStream.range(0, rows.length()).forEach(other -> rows.set(other, null));
            }
            row = gram.row(column);
            rows.set(column, row);
        }
        return row;
    }

    /** Returns the lower triangle of the products within one unit, which must not be changed. */
    double[][] block(int[] columns) {
        return blocks.computeIfAbsent(
                columns[0], first -> Dense.triangle(columns.length, (i, j) -> gram.get(columns[i], columns[j])));
    }
}
