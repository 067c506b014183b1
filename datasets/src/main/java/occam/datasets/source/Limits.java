package occam.datasets.source;

import occam.core.InvalidInputException;

/** How large the parts of a file may be. The number of rows has no limit. */
public final class Limits {
    public static final int MEGABYTE = 1 << 20;
    public static final int COLUMNS = 250_000;
    public static final int CELL_BYTES = MEGABYTE;
    public static final int ROW_BYTES = 16 * MEGABYTE;

    /** How much is read at a time. It fits a core's cache, and is under the half megabyte at which a small heap treats an array as huge. */
    public static final int CHUNK_BYTES = 500_000;

    /** Tables shrink to a tenth or, if nearly all zeros, to a three-hundredth. Deflate stops at a thousandth. */
    private static final int UNPACKED_RATIO = 500;

    private static final long ALWAYS_UNPACKED = 64L * MEGABYTE;

    private Limits() {}

    /** Refuses a small file that unpacks to a huge one. */
    public static void requireUnpacked(String name, long packed, long unpacked) {
        if (unpacked > ALWAYS_UNPACKED && unpacked > UNPACKED_RATIO * packed) {
            throw new InvalidInputException(
                    "%s unpacks to over %d MB and over %d times its own size, which is the limit. If it really is"
                            + " a table, give it as a plain CSV file.",
                    name, ALWAYS_UNPACKED / MEGABYTE, UNPACKED_RATIO);
        }
    }
}
