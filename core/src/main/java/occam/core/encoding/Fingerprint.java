package occam.core.encoding;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import occam.core.Seeds;
import occam.core.data.Layout;
import occam.core.linalg.Vector;

/**
 * A hash of encoded rows, and their {@link Extents}. One loop finds both, so that the sums overlap with the hashing. The
 * hash is a sum over cells, so that it does not depend on how they were cut into batches. It tells data sets apart, and
 * is no defence against forgery.
 */
final class Fingerprint implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final long ROW_STEP = 0x9e3779b97f4a7c15L;
    private static final long SCRAMBLE = 0xbf58476d1ce4e5b9L;

    private long hash;
    private long rows;
    private Spread[] spreads = {};

    /** The squares are those about the mean. */
    private record Spread(double mean, double squares, double min, double max) implements Serializable {
        Spread plus(Spread later, long before, long added) {
            double gap = later.mean - mean;
            double share = (double) added / (double) (before + added);
            return new Spread(
                    mean + share * gap,
                    squares + later.squares + gap * gap * share * (double) before,
                    Math.min(min, later.min),
                    Math.max(max, later.max));
        }
    }

    /** Takes at least one row. */
    static Fingerprint of(double[][] columns, long[] rows) {
        Fingerprint found = new Fingerprint();
        found.rows = rows.length;
        found.spreads = new Spread[columns.length];
        for (int j = 0; j < columns.length; j++) {
            found.read(j, columns[j], rows);
        }
        return found;
    }

    private void read(int j, double[] column, long[] places) {
        long cells = 0;
        double origin = column[0];
        double sum = 0;
        double squares = 0;
        double min = origin;
        double max = origin;
        for (int i = 0; i < places.length; i++) {
            double value = column[i] + 0.0;
            long cell = Double.doubleToRawLongBits(value) + places[i] * ROW_STEP;
            cell = (cell ^ (cell >>> 32)) * SCRAMBLE;
            cells += cell ^ (cell >>> 29);
            sum += value - origin;
            squares += (value - origin) * (value - origin);
            if (value < min) {
                min = value;
            } else if (value > max) {
                max = value;
            }
        }
        hash += cells * (Seeds.derive(0, j) | 1);
        double shift = sum / places.length;
        spreads[j] = new Spread(origin + shift, Math.max(0, squares - shift * sum), min, max);
    }

    void add(Fingerprint later) {
        if (rows == 0) {
            spreads = later.spreads.clone();
        } else if (later.rows > 0) {
            Arrays.setAll(spreads, j -> spreads[j].plus(later.spreads[j], rows, later.rows));
        }
        hash += later.hash;
        rows += later.rows;
    }

    String text(Layout layout) {
        long names = 31L * layout.columns().hashCode() + layout.target().hashCode();
        return HexFormat.of().toHexDigits(Seeds.derive(hash, names));
    }

    /** Takes, for the features and the target, how many cells were filled in with the mean and so add no spread. */
    Extents extents(long[] filled) {
        int size = rows == 0 ? 0 : filled.length;
        return new Extents(
                Vector.tabulate(size, j -> spreads[j].mean),
                Vector.tabulate(size, j -> Math.sqrt(spreads[j].squares / (double) Math.max(1, rows - filled[j] - 1))),
                Vector.tabulate(size, j -> spreads[j].min),
                Vector.tabulate(size, j -> spreads[j].max),
                List.of());
    }
}
