package occam.datasets.records;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import occam.datasets.source.Bytes;
import occam.datasets.source.Limits;
import occam.datasets.source.Text;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cells of delimited text without copying or decoding them, which is what makes reading several times faster
 * than with a general CSV library. Quotes follow RFC 4180, and spaces may stand around them.
 */
public final class Tokenizer {
    private static final String UNCLOSED_QUOTE =
            "a quote opens a cell and is never closed. Close it, or remove it if it is part of the text.";

    private static final String TOO_MANY_COLUMNS = "there are more columns than the limit of " + Limits.COLUMNS / 1000
            + ",000. Leave some out, or check that each row is on a line of its own.";
    private static final String LONG_CELL = "a cell is longer than the limit of " + Limits.CELL_BYTES / Limits.MEGABYTE
            + " MB. Look for a quote that is never closed, or shorten the cell.";
    private static final String LONG_ROW = "the row is longer than the limit of " + Limits.ROW_BYTES / Limits.MEGABYTE
            + " MB. Leave out some columns.";

    private final Bytes bytes;
    private final byte separator;
    private final boolean whole;
    private final boolean countsQuotedLines;
    private int[] bounds;
    private int boundCount;
    private int[] bases = new int[256];
    private int[] lines = new int[256];
    private int records;
    private int line;
    private @Nullable String problem;

    /**
     * Prepares to split one stretch of text.
     *
     * @param whole false if the text may stop inside a record, which is then left out
     */
    public Tokenizer(Text text, Bytes bytes, byte separator, boolean whole) {
        this.bytes = bytes;
        this.separator = separator;
        this.whole = whole;
        this.countsQuotedLines = !text.isSheet();
        this.bounds = new int[Math.min(bytes.length / 16, 1 << 15) + 16];
    }

    /** Splits up to {@code most} records, and stops before one that has a problem. */
    public Records split(int from, int most) {
        int next = from;
        while (next < bytes.length && records < most) {
            int end = splitRecord(next);
            if (problem != null || (end >= bytes.length - 1 && !whole)) {
                line = lines[records];
                break;
            }
            bases[++records] = boundCount;
            line++;
            next = Math.min(bytes.length, bytes.afterLineEnd(end));
        }
        checkEncoding(from, next);
        return new Records(bytes, bounds, bases, lines, records, new Records.End(next, line, problem));
    }

    /** Returns the index of the record's line end. */
    private int splitRecord(int start) {
        if (records + 1 == bases.length) {
            bases = Arrays.copyOf(bases, 2 * bases.length);
            lines = Arrays.copyOf(lines, bases.length);
        }
        lines[records] = line;
        int lastAllowed = boundCount + Limits.COLUMNS;
        int end = start - 1;
        addBound(end);
        do {
            int cell = end + 1;
            byte first = bytes.array[cell];
            end = first == '"' || first == ' ' ? paddedCellEnd(cell) : bytes.cellEnd(cell, separator);
            if (end - cell > Limits.CELL_BYTES || boundCount > lastAllowed) {
                report(boundCount > lastAllowed ? TOO_MANY_COLUMNS : LONG_CELL);
                return end;
            }
            addBound(end);
        } while (!Bytes.isLineEnd(bytes.array[end]));
        if (end - start > Limits.ROW_BYTES - 2) {
            report(LONG_ROW);
        }
        return end;
    }

    private int paddedCellEnd(int start) {
        int content = bytes.skipSpaces(start);
        if (bytes.array[content] != '"') {
            return bytes.cellEnd(content, separator);
        }
        int closing = bytes.closingQuote(content);
        if (closing == bytes.length) {
            if (whole) {
                report(UNCLOSED_QUOTE);
            }
            return closing;
        }
        int end = bytes.cellEnd(closing + 1, separator);
        int lineEnds = bytes.lineEnds(content, closing);
        // Otherwise two stray quotes would swallow the rows between them.
        if (lineEnds > 0 && bytes.skipSpaces(closing + 1) < end) {
            report(UNCLOSED_QUOTE);
        }
        line += countsQuotedLines ? lineEnds : 0;
        return end;
    }

    private void addBound(int index) {
        if (boundCount == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * boundCount);
        }
        bounds[boundCount++] = index;
    }

    /** No character of UTF-8 but ASCII holds an ASCII byte, so only the runs between those need decoding. */
    private void checkEncoding(int from, int to) {
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes.array);
        CharBuffer out = CharBuffer.allocate(1 << 8);
        for (int start = bytes.skipAscii(from); start < to; start = bytes.skipAscii(in.position())) {
            int end = start;
            while (bytes.array[end] < 0 && end - start < out.capacity()) {
                end++;
            }
            in.limit(end).position(start);
            if (decoder.reset().decode(in, out.clear(), bytes.array[end] >= 0).isError()) {
                line = bytes.lineEnds(from, start);
                problem = Records.NOT_UTF_8;
                return;
            }
        }
    }

    private void report(String found) {
        if (problem == null) {
            problem = found;
        }
    }
}
