package occam.datasets.csv;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import occam.core.InvalidInputException;
import occam.datasets.cells.MissingWords;
import occam.datasets.grid.Dialect;
import occam.datasets.records.Records;
import occam.datasets.records.Tokenizer;
import occam.datasets.source.Bytes;
import occam.datasets.source.Limits;
import occam.datasets.source.Text;

/** The first bytes of a file, past its byte-order mark and any lines that are to be skipped. */
final class Head {
    private static final int FIRST_READ = 1 << 17;
    private static final int FEWEST_LINES = 8;
    private static final int MOST_RECORDS = 200;

    /** The header may be among them, as numpy writes it. */
    private static final int PREAMBLE_KEPT = 3;

    /** On a tie the earlier wins: a tab or a semicolon is less often part of a cell than a comma or a space. */
    private static final byte[] CANDIDATES = {'\t', ';', '|', ',', ' '};

    /** Only the end of the line ends a cell. */
    private static final byte NONE = '\n';

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final Text text;
    private final Bytes bytes;
    private final boolean whole;
    private final MissingWords missing;
    private Optional<Byte> separator;
    private int start;

    /** The number of lines before the outline's first. */
    int skippedLines;

    private Head(Text text, Bytes bytes, boolean whole, Dialect dialect) {
        this.text = text;
        this.bytes = bytes;
        this.whole = whole;
        this.missing = dialect.missing();
        this.separator = text.isSheet() ? Optional.of((byte) Text.SHEET_SEPARATOR) : dialect.separator();
        int mark = BYTE_ORDER_MARK.length;
        start = Arrays.equals(bytes.array, 0, mark, BYTE_ORDER_MARK, 0, mark) ? mark : 0;
        while (skippedLines < dialect.skip().orElse(0) && start < bytes.length) {
            skipLine();
        }
        if (dialect.skip().isEmpty()) {
            skipLongPreamble();
        }
        followSeparatorLine();
    }

    static Head read(Text text, Dialect dialect) throws IOException {
        try (InputStream in = text.source().open()) {
            byte[] buffer = new byte[0];
            int length = 0;
            for (int capacity = FIRST_READ; ; capacity = Math.min(2 * capacity, Limits.ROW_BYTES + FIRST_READ)) {
                buffer = Arrays.copyOf(buffer, capacity + Bytes.SLACK);
                length += in.readNBytes(buffer, length, capacity - length);
                Bytes bytes = new Bytes(buffer, length);
                if (length < capacity
                        || capacity > Limits.ROW_BYTES
                        || bytes.lineEnds(0, length)
                                        - FEWEST_LINES
                                        - dialect.labelRows().orElse(0)
                                >= dialect.skip().orElse(0)) {
                    return new Head(text, bytes, length < capacity, dialect);
                }
            }
        }
    }

    /** Returns the first records, split at the separator that was given or else at the likeliest. */
    Outline outline() {
        // UTF-16 without a byte-order mark is valid UTF-8, with a zero beside every letter.
        if (bytes.indexOf(0, start) < Math.min(bytes.length, start + 2)) {
            throw new InvalidInputException("%s: %s", text.at(skippedLines), Records.NOT_UTF_8);
        }
        Outline outline = separator.map(this::outline).orElseGet(this::likeliest);
        outline.records.requireSound(text, skippedLines);
        if (outline.lines.isEmpty()) {
            throw new InvalidInputException(
                    "%s is empty%s. It needs a row of column names and rows of data.",
                    text.name(), skippedLines > 0 ? " below " + text.place(skippedLines - 1L) : "");
        }
        return outline;
    }

    private Outline likeliest() {
        Outline best = null;
        double bestScore = 0;
        for (byte candidate : CANDIDATES) {
            if (bytes.indexOf(candidate, 0) < bytes.length) {
                Outline outline = outline(candidate);
                double score = outline.score();
                if (score > bestScore) {
                    best = outline;
                    bestScore = score;
                }
            }
        }
        return best == null || isOneColumnOfNumbers(best) ? outline(NONE) : best;
    }

    /** A single name above lines like 1,5 or 1,234.5 is one column. */
    private boolean isOneColumnOfNumbers(Outline outline) {
        if (outline.separator != ','
                || outline.lines.size() < 2
                || outline.lines.get(0).width() > 1) {
            return false;
        }
        Outline single = outline(NONE);
        return single.valueColumns.get(0)
                && single.lines.size() > 1
                && single.lines.get(1).kind(0) != LineSketch.Kind.WORD;
    }

    private Outline outline(byte candidate) {
        Records records = new Tokenizer(text, bytes, candidate, whole).split(start, MOST_RECORDS);
        return new Outline(text, candidate, records, missing);
    }

    /** Leaves out all but the last of the empty and commented lines at the top, which could outnumber the rows. */
    private void skipLongPreamble() {
        int lines = 0;
        for (int at = start; at < bytes.length && isEmptyOrComment(at); at = bytes.nextLine(at)) {
            lines++;
        }
        for (; lines > PREAMBLE_KEPT; lines--) {
            skipLine();
        }
    }

    /** A colour or an order number starts with a hash sign too. */
    private boolean isEmptyOrComment(int at) {
        byte first = bytes.array[at];
        return Bytes.isLineEnd(first) || (first == '#' && "# \t\r\n".indexOf(bytes.array[at + 1]) >= 0);
    }

    /** Excel takes a first line such as {@code sep=;} to name the separator. */
    private void followSeparatorLine() {
        int length = bytes.cellEnd(start, (byte) '\n') - start;
        String line = new String(bytes.array, start, Math.min(length, 8), StandardCharsets.UTF_8).replace("\"", "");
        if (line.matches("(?i)sep=[\t;|,: ]")) {
            separator = separator.or(() -> Optional.of((byte) line.charAt(4)));
            skipLine();
        }
    }

    private void skipLine() {
        start = bytes.nextLine(start);
        skippedLines++;
    }
}
