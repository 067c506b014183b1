package occam.datasets.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import occam.core.InvalidInputException;

/** Unpacks a workbook into nothing, to hold it to the limits before the Excel library keeps any of it in memory. */
final class WorkbookCheck {
    /** XML may spell one character in six. */
    private static final long LONGEST_TEXT = 6L * Limits.CELL_BYTES;

    /** Only sheets are streamed. The shared strings and styles are held whole, at a few times their size. */
    private static final int HEAP_PER_HELD_BYTE = 4;

    private final String name;
    private final long packed;
    private final byte[] buffer = new byte[1 << 16];
    private long unpacked;
    private long held;

    private WorkbookCheck(String name, long packed) {
        this.name = name;
        this.packed = packed;
    }

    /** Returns whether the workbook has styles, by which alone dates differ from numbers. */
    static boolean run(String name, Path file) throws IOException {
        WorkbookCheck check = new WorkbookCheck(name, Files.size(file));
        boolean styled = false;
        boolean workbook = false;
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String part = entry.getName().toLowerCase(Locale.ROOT);
                styled |= part.endsWith("styles.xml");
                workbook |= part.matches("(.*/)?workbook\\d*\\.xml");
                if (part.endsWith(".xml") || part.endsWith(".rels")) {
                    try (InputStream in = zip.getInputStream(entry)) {
                        check.unpack(in, part);
                    }
                }
            }
        }
        if (!workbook) {
            throw new InvalidInputException(
                    "%s is a zip archive but not an .xlsx workbook. Unpack it, or save the table as .xlsx or CSV.",
                    name);
        }
        return styled;
    }

    private void unpack(InputStream in, String part) throws IOException {
        boolean isHeld = part.contains("sharedstrings") || part.endsWith("styles.xml");
        boolean isSheet = part.contains("worksheets/");
        long sinceTag = 0;
        RowWidths widths = new RowWidths();
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            unpacked += count;
            held += isHeld ? count : 0;
            int lastTag = count - 1;
            while (lastTag >= 0 && buffer[lastTag] != '<') {
                lastTag--;
            }
            sinceTag = lastTag < 0 ? sinceTag + count : count - lastTag;
            if (sinceTag > LONGEST_TEXT) {
                throw new InvalidInputException(
                        "%s has a cell longer than the limit of %d MB. Shorten it.",
                        name, Limits.CELL_BYTES / Limits.MEGABYTE);
            }
            if (isSheet && !widths.fit(buffer, count)) {
                throw new InvalidInputException(
                        "%s has more columns than the limit of %,d in a workbook. Save the table as CSV.",
                        name, RowWidths.MOST);
            }
            Limits.requireUnpacked(name, packed, unpacked);
            if (held > Runtime.getRuntime().maxMemory() / HEAP_PER_HELD_BYTE) {
                throw new InvalidInputException(
                        "The text in %s unpacks to over %d MB, a quarter of Java's memory, which is the limit. Save the"
                                + " sheet as CSV, or allow more memory, as with JAVA_OPTS=-Xmx4g.",
                        name, held / Limits.MEGABYTE);
            }
        }
    }

    /** Watches a sheet's tags for a row that no spreadsheet could hold, which the library would build whole. */
    private static final class RowWidths {
        static final int MOST = 16_384;

        private static final int ROW = '<' << 24 | 'r' << 16 | 'o' << 8 | 'w';
        private static final int CELL = '<' << 8 | 'c';
        private static final int ADDRESS = ' ' << 24 | 'r' << 16 | '=' << 8 | '"';

        /** The last eight bytes, the latest lowest. */
        private long recent;

        private boolean inCellTag;
        private int cells;

        boolean fit(byte[] xml, int count) {
            for (int i = 0; i < count; i++) {
                boolean opensCell = (short) recent == CELL && xml[i] < 'A';
                recent = recent << 8 | (xml[i] & 0xFF);
                cells = (int) recent == ROW ? 0 : cells + (opensCell ? 1 : 0);
                inCellTag = (inCellTag || opensCell) && xml[i] != '>';
                if (cells > MOST || (inCellTag && (int) (recent >>> 32) == ADDRESS && hasFourLetters())) {
                    return false;
                }
            }
            return true;
        }

        /** The last column is XFD. Capitals have this bit, and digits and quotes lack it. */
        private boolean hasFourLetters() {
            return (recent & 0x40404040) == 0x40404040;
        }
    }
}
