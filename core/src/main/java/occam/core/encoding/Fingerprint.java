package occam.core.encoding;

import java.util.HexFormat;
import occam.core.Seeds;
import occam.core.data.Layout;

/**
 * A hash of encoded rows that is a sum over cells, so that it does not depend on how they were cut into batches. It
 * tells data sets apart at about a nanosecond a cell, and is no defence against forgery.
 */
final class Fingerprint {
    private static final long ROW_STEP = 0x9e3779b97f4a7c15L;
    private static final long SCRAMBLE = 0xbf58476d1ce4e5b9L;

    private Fingerprint() {}

    static long of(double[][] columns, long[] rows) {
        long total = 0;
        for (int j = 0; j < columns.length; j++) {
            double[] column = columns[j];
            long sum = 0;
            for (int i = 0; i < rows.length; i++) {
                long cell = Double.doubleToRawLongBits(column[i] + 0.0) + rows[i] * ROW_STEP;
                cell = (cell ^ (cell >>> 32)) * SCRAMBLE;
                sum += cell ^ (cell >>> 29);
            }
            total += sum * (Seeds.derive(0, j) | 1);
        }
        return total;
    }

    static String finish(long sum, Layout layout) {
        long names = 31L * layout.columns().hashCode() + layout.target().hashCode();
        return HexFormat.of().toHexDigits(Seeds.derive(sum, names));
    }
}
