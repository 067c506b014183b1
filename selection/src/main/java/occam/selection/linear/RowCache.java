package occam.selection.linear;

import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers rows of the Gram matrix within a memory budget. For wide data each costs a pass over all the columns. */
public final class RowCache implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Gram gram;
    private final Map<Integer, double[]> rows = new ConcurrentHashMap<>();

    public RowCache(Gram gram) {
        this.gram = gram;
    }

    /** Returns the row, which must not be changed. */
    double[] row(int column) {
        double[] row = rows.get(column);
        if (row == null) {
            if ((long) rows.size() * Double.BYTES * gram.target()
                    > Runtime.getRuntime().maxMemory() / 8) {
                rows.clear();
            }
            row = gram.row(column);
            rows.put(column, row);
        }
        return row;
    }
}
