package occam.datasets.source;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A stretch of text, searched eight bytes at a time. A line feed follows its end, so that searches stop there. */
public final class Bytes {
    /** How many bytes an array needs after the text. */
    public static final int SLACK = Long.BYTES;

    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    public final byte[] array;
    public final int length;
    private final ByteBuffer words;

    /** Takes over an array with {@link #SLACK} bytes to spare. */
    public Bytes(byte[] array, int length) {
        this.array = array;
        this.length = length;
        this.words = ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
        array[length] = '\n';
    }

    /** Returns eight bytes, the first of them lowest. */
    public long word(int index) {
        return words.getLong(index);
    }

    /** Returns the index of the next separator or line end. */
    public int cellEnd(int from, byte separator) {
        for (int i = from; ; i += Long.BYTES) {
            long word = word(i);
            long found = matches(word, separator) | matches(word, '\n') | matches(word, '\r');
            if (found != 0) {
                return i + Long.numberOfTrailingZeros(found) / Byte.SIZE;
            }
        }
    }

    /** Returns the index of the next such ASCII byte, or the length. */
    public int indexOf(int symbol, int from) {
        for (int i = from; i < length; i += Long.BYTES) {
            long found = matches(word(i), symbol);
            if (found != 0) {
                return Math.min(length, i + Long.numberOfTrailingZeros(found) / Byte.SIZE);
            }
        }
        return length;
    }

    /** Returns the index of the quote that closes the one at {@code opening}, or the length. Doubled quotes are text. */
    public int closingQuote(int opening) {
        int quote = indexOf('"', opening + 1);
        while (quote < length && array[quote + 1] == '"') {
            quote = indexOf('"', quote + 2);
        }
        return quote;
    }

    /** Returns where the next line starts, given the index of a line end. */
    public int afterLineEnd(int index) {
        return array[index] == '\r' && index + 1 < length && array[index + 1] == '\n' ? index + 2 : index + 1;
    }

    /** Returns where the line after the one that holds {@code index} starts, or the length. */
    public int nextLine(int index) {
        return Math.min(length, afterLineEnd(cellEnd(index, (byte) '\n')));
    }

    /** Counts the line ends in [from, to). */
    public int lineEnds(int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += array[i] == '\n' || (array[i] == '\r' && (i + 1 == length || array[i + 1] != '\n')) ? 1 : 0;
        }
        return count;
    }

    public int skipSpaces(int from) {
        int i = from;
        while (array[i] == ' ') {
            i++;
        }
        return i;
    }

    /** Returns the index of the next byte that is not ASCII, or the length. */
    public int skipAscii(int from) {
        for (int i = from; i < length; i += Long.BYTES) {
            long found = word(i) & HIGH_BITS;
            if (found != 0) {
                return Math.min(length, i + Long.numberOfTrailingZeros(found) / Byte.SIZE);
            }
        }
        return length;
    }

    public static boolean isLineEnd(byte symbol) {
        return symbol == '\n' || symbol == '\r';
    }

    /** Sets the high bit of the first byte that equals {@code symbol}; bits of later bytes mean nothing. */
    private static long matches(long word, int symbol) {
        long difference = word ^ (ONES * symbol);
        return (difference - ONES) & ~difference & HIGH_BITS;
    }
}
