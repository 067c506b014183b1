package occam.datasets.records;

import java.nio.charset.StandardCharsets;
import occam.core.InvalidInputException;
import occam.core.cells.Spelling;
import occam.datasets.cells.Decimals;
import occam.datasets.source.Bytes;
import occam.datasets.source.Text;
import org.jspecify.annotations.Nullable;

/**
 * Records of delimited text, as places in its bytes. A cell past the end of its record is empty.
 *
 * @param bounds for each record, the index before its first cell and then the index after each cell
 * @param bases where each record's bounds start
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Records(Bytes bytes, int[] bounds, int[] bases, int[] lines, int size, End end) {
    public static final String NOT_UTF_8 =
            "this is not UTF-8 text. Save the table as UTF-8 CSV or as .xlsx, or give its"
                    + " encoding, as in --encoding windows-1252 or --encoding UTF-16.";

    /**
     * Where splitting stopped.
     *
     * @param offset the index of the first byte left
     * @param line the number of lines before the first record left, or before the problem
     * @param problem why the text cannot be read further, if it cannot
     */
    public record End(int offset, int line, @Nullable String problem) {}

    public int width(int record) {
        return bases[record + 1] - bases[record] - 1;
    }

    /** Returns the index of a record's first byte. The record may be the one after the last. */
    public int offset(int record) {
        return record == size ? end.offset() : bounds[bases[record]] + 1;
    }

    /** Returns the number of lines before a record, which may be the one after the last. */
    public int line(int record) {
        return record == size ? end.line() : lines[record];
    }

    /** Fails if splitting stopped at a problem. */
    public void requireSound(Text text, long firstLine) {
        if (end.problem() != null) {
            throw new InvalidInputException("%s: %s", text.at(firstLine + end.line()), end.problem());
        }
    }

    /** Returns whether the cells from {@code first} on hold nothing but padding and quotes. */
    public boolean isEmptyFrom(int record, int first) {
        for (int at = bases[record] + first; at < bases[record + 1] - 1; at++) {
            for (int i = bounds[at] + 1; i < bounds[at + 1]; i++) {
                int symbol = bytes.array[i] & 0xFF;
                if (symbol > ' ' && symbol != '"') {
                    return false;
                }
            }
        }
        return true;
    }

    /** Returns a cell as it was written, without the quotes around it. */
    public String text(int record, int cell) {
        if (cell >= width(record)) {
            return "";
        }
        int from = bounds[bases[record] + cell] + 1;
        int to = bounds[bases[record] + cell + 1];
        int opening = bytes.skipSpaces(from);
        if (opening < to && bytes.array[opening] == '"') {
            int closing = bytes.closingQuote(opening);
            if (bytes.skipSpaces(closing + 1) >= to) {
                return decode(opening + 1, closing).replace("\"\"", "\"");
            }
        }
        return decode(from, to);
    }

    public boolean startsWithQuote(int record, int cell) {
        return cell < width(record) && bytes.array[bounds[bases[record] + cell] + 1] == '"';
    }

    /** Returns a cell without its padding. */
    public String word(int record, int cell) {
        return Spelling.clean(text(record, cell));
    }

    /** Returns a cell that is a plain decimal with this mark, or else NaN. */
    public double plainNumber(int record, int cell, byte mark) {
        int at = bases[record] + cell;
        if (at + 1 >= bases[record + 1]) {
            return Double.NaN;
        }
        byte[] array = bytes.array;
        int from = bounds[at] + 1;
        int to = bounds[at + 1];
        while (from < to && array[from] == ' ') {
            from++;
        }
        if (array[from] == '"' && to - from > 1 && array[to - 1] == '"') {
            from++;
            to--;
        }
        return Decimals.parse(bytes, from, to, mark);
    }

    private String decode(int from, int to) {
        return new String(bytes.array, from, to - from, StandardCharsets.UTF_8);
    }
}
