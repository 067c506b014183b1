package occam.datasets.records;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Iterator;
import occam.datasets.source.Bytes;
import occam.datasets.source.Limits;
import occam.datasets.source.Source;

/** Cuts a stream into chunks of whole records. The cuts depend on the bytes and the chunk size alone. */
public final class Chunks implements Iterator<Chunks.Chunk> {
    /**
     * Consecutive records.
     *
     * @param whole false if the text stops inside a record, which is then past the limit on length
     * @param last whether the stream ends here
     */
    public record Chunk(Bytes bytes, boolean whole, boolean last) {}

    private final String name;
    private final InputStream in;
    private final byte separator;
    private final int size;
    private byte[] carried = new byte[0];
    private boolean finished;

    public Chunks(String name, InputStream in, byte separator, int size) {
        this.name = name;
        this.in = in;
        this.separator = separator;
        this.size = size;
    }

    @Override
    public boolean hasNext() {
        return !finished;
    }

    @Override
    public Chunk next() {
        byte[] buffer = carried;
        int length = carried.length;
        for (int capacity = Math.max(size, length + 1); ; capacity = Math.min(2 * capacity, Limits.ROW_BYTES + 1)) {
            buffer = Arrays.copyOf(buffer, capacity + Bytes.SLACK);
            length += read(buffer, length, capacity - length);
            Bytes bytes = new Bytes(buffer, length);
            int cut = length < capacity ? 0 : lastRecordEnd(bytes);
            if (cut > 0) {
                carried = Arrays.copyOfRange(buffer, cut, length);
                return new Chunk(new Bytes(buffer, cut), true, false);
            }
            if (length < capacity || capacity > Limits.ROW_BYTES) {
                finished = true;
                return new Chunk(bytes, length < capacity, true);
            }
        }
    }

    private int read(byte[] buffer, int from, int count) {
        try {
            return in.readNBytes(buffer, from, count);
        } catch (IOException e) {
            throw Source.unreadable(name, e);
        }
    }

    /** Returns the index after the last line end outside quotes, or 0. At least one byte is left for the next chunk. */
    private int lastRecordEnd(Bytes bytes) {
        int cut = 0;
        int unquotedFrom = 0;
        for (int quote = bytes.indexOf('"', 0); quote < bytes.length; quote = bytes.indexOf('"', quote + 1)) {
            if (opensCell(bytes.array, quote)) {
                cut = Math.max(cut, lastLineStart(bytes.array, unquotedFrom, quote));
                quote = bytes.closingQuote(quote);
                unquotedFrom = quote;
            }
        }
        return Math.max(cut, lastLineStart(bytes.array, unquotedFrom, bytes.length - 1));
    }

    /** A quote anywhere but at the start of a cell is an ordinary character, as in {@code 5" pipe}. */
    private boolean opensCell(byte[] text, int quote) {
        int before = quote - 1;
        while (before >= 0 && text[before] == ' ' && separator != ' ') {
            before--;
        }
        return before < 0 || text[before] == separator || Bytes.isLineEnd(text[before]);
    }

    private static int lastLineStart(byte[] text, int from, int to) {
        for (int i = to - 1; i >= from; i--) {
            if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
                return i + 1;
            }
        }
        return 0;
    }
}
