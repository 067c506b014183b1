package occam.datasets.cells;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Pattern;
import occam.core.cells.Numeral;
import occam.datasets.source.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Reads plain decimals such as {@code -12.5e3} straight from bytes, correctly rounded. The grammar is checked here since
 * libraries take {@code 1d} and {@code 0x1p3} for numbers and throw on a word; the digits are gathered on the same walk.
 * Checking first and then calling FastDoubleParser took 1.7 to 1.9 times the CPU time, so it gets only the hard cases.
 */
public final class Decimals {
    /** A mark that no number holds, so that only whole numbers are read. */
    public static final byte NO_MARK = '\n';

    /** So many digits fit 64 bits without a sign. */
    private static final int MOST_DIGITS = 19;

    private static final Pattern INFINITE = Pattern.compile("(?i)[-+]?(inf(inity)?|∞|[\\d.]+e\\+?\\d+)");

    private static final int LARGEST_POWER = 48;
    private static final int HUGE_EXPONENT = 100_000_000;

    /** 10^q lies in [1, 1 + 2⁻⁶³) × SIGNIFICANDS[i] × 2^EXPONENTS[i], for i = q + LARGEST_POWER. */
    private static final long[] SIGNIFICANDS = new long[2 * LARGEST_POWER + 1];

    private static final int[] EXPONENTS = new int[SIGNIFICANDS.length];

    static {
        int scale = 256;
        BigInteger power = BigInteger.TEN.pow(LARGEST_POWER).shiftLeft(scale);
        for (int i = SIGNIFICANDS.length - 1; i >= 0; i--) {
            int excess = power.bitLength() - Long.SIZE;
            SIGNIFICANDS[i] = power.shiftRight(excess).longValue();
            EXPONENTS[i] = excess - scale;
            power = power.divide(BigInteger.TEN);
        }
    }

    private Decimals() {}

    /** Reads a word as {@link Numeral#parse} does, sparing a plain decimal the patterns. */
    public static @Nullable Numeral numeral(String word) {
        if (Numeral.isRuledOut(word)) {
            return null;
        }
        boolean comma = word.indexOf(',') >= 0;
        double plain = parse(word, (byte) (comma ? ',' : '.'));
        int length = word.length();
        boolean mayBeGrouped = length > 4 && (word.charAt(length - 4) == '.' || word.charAt(length - 4) == ',');
        if (Double.isNaN(plain)) {
            return Numeral.parse(word);
        }
        // The other mark reads 1.234 as thousands, but not 0.234, 1234.567 or 1.2e5.
        int first = word.charAt(0) == '-' || word.charAt(0) == '+' ? 1 : 0;
        boolean grouped = mayBeGrouped
                && length - first <= 7
                && word.charAt(first) > '0'
                && word.indexOf('e') + word.indexOf('E') == -2;
        double other = grouped ? Math.rint(1000 * plain) : comma || word.indexOf('.') >= 0 ? Double.NaN : plain;
        return new Numeral(comma ? other : plain, comma ? plain : other, "");
    }

    /** Returns whether a word that is no {@link #numeral} is infinity, or too large for a double. */
    public static boolean isInfinite(String word) {
        return !word.isEmpty()
                && "+-.0123456789Ii∞".indexOf(word.charAt(0)) >= 0
                && INFINITE.matcher(word).matches();
    }

    /** Returns the finite number that {@code text} spells, or NaN. */
    public static double parse(String text, byte mark) {
        byte[] encoded = text.getBytes(StandardCharsets.ISO_8859_1);
        return parse(
                new Bytes(Arrays.copyOf(encoded, encoded.length + Bytes.SLACK), encoded.length),
                0,
                encoded.length,
                mark);
    }

    /** Returns the finite number that [from, to) spells, or NaN. */
    public static double parse(Bytes bytes, int from, int to, byte mark) {
        byte[] text = bytes.array;
        // Signs come at random, so a branch on them would be mispredicted half the time.
        int minus = (((text[from] & 0xFF) ^ '-') - 1) >>> 31;
        int start = from + minus + (text[from] == '+' ? 1 : 0);
        int i = start;
        long digits = 0;
        for (; i < to && isDigit(text[i]); i++) {
            digits = 10 * digits + (text[i] - '0');
        }
        int count = i - start;
        int power = 0;
        if (i < to && text[i] == mark) {
            int fraction = ++i;
            for (; i + Long.BYTES <= to && areDigits(bytes.word(i)); i += Long.BYTES) {
                digits = 100_000_000 * digits + eightDigits(bytes.word(i));
            }
            for (; i < to && isDigit(text[i]); i++) {
                digits = 10 * digits + (text[i] - '0');
            }
            power = fraction - i;
            count -= power;
        }
        int exponent = i < to ? exponent(text, i, to) : 0;
        if (count == 0 || exponent == Integer.MIN_VALUE) {
            return Double.NaN;
        }
        boolean fits = count <= MOST_DIGITS || count - leadingZeros(text, start, i) <= MOST_DIGITS;
        double size = fits ? scaled(digits, power + exponent) : Double.NaN;
        if (Double.isNaN(size)) {
            return byLibrary(text, from, to, mark);
        }
        return Double.longBitsToDouble(Double.doubleToRawLongBits(size) | (long) minus << 63);
    }

    /**
     * Returns digits × 10^power, or NaN where 64 bits cannot tell how it rounds: the first step of Lemire, "Number
     * parsing at a gigabyte per second" (2021).
     */
    private static double scaled(long digits, int power) {
        if (digits == 0) {
            return 0;
        }
        if (Math.abs(power) > LARGEST_POWER) {
            return Double.NaN;
        }
        int zeros = Long.numberOfLeadingZeros(digits);
        long left = digits << zeros;
        long right = SIGNIFICANDS[power + LARGEST_POWER];
        // The unsigned high half, as both factors have their top bit set. The true product lies in [high, high + 2).
        long high = Math.multiplyHigh(left, right) + left + right;
        int spare = 10 + (int) (high >>> 63);
        long half = 1L << (spare - 1);
        if (((high + 1) & (2 * half - 2)) == half) {
            return Double.NaN;
        }
        long significand = ((high >>> (spare - 1)) + 1) >>> 1;
        long exponent = (long) EXPONENTS[power + LARGEST_POWER] + Long.SIZE - zeros + spare + 52;
        // The significand's leading bit adds the last 1 to the bias of 1023, or 2 if rounding carried.
        return Double.longBitsToDouble(((exponent + 1022) << 52) + significand);
    }

    /** Returns the exponent that [from, to) spells, as in {@code e-5}, or else the smallest int. */
    private static int exponent(byte[] text, int from, int to) {
        int i = from + 1;
        boolean negative = i < to && text[i] == '-';
        if (negative || (i < to && text[i] == '+')) {
            i++;
        }
        if ((text[from] != 'e' && text[from] != 'E') || i == to) {
            return Integer.MIN_VALUE;
        }
        int size = 0;
        for (; i < to; i++) {
            if (!isDigit(text[i])) {
                return Integer.MIN_VALUE;
            }
            size = Math.min(HUGE_EXPONENT, 10 * size + (text[i] - '0'));
        }
        return negative ? -size : size;
    }

    private static int leadingZeros(byte[] text, int from, int to) {
        int zeros = 0;
        for (int i = from; i < to && (text[i] == '0' || !isDigit(text[i])); i++) {
            zeros += text[i] == '0' ? 1 : 0;
        }
        return zeros;
    }

    private static double byLibrary(byte[] text, int from, int to, byte mark) {
        byte[] copy = Arrays.copyOfRange(text, from, to);
        for (int i = 0; i < copy.length; i++) {
            copy[i] = copy[i] == mark ? (byte) '.' : copy[i];
        }
        double value = JavaDoubleParser.parseDouble(copy);
        return Double.isFinite(value) ? value : Double.NaN;
    }

    private static boolean isDigit(byte symbol) {
        return (char) (symbol - '0') < 10;
    }

    /** A byte below '0' borrows into its high bit, and one above '9' carries into it. */
    private static boolean areDigits(long word) {
        return (((word + 0x4646464646464646L) | (word - 0x3030303030303030L)) & 0x8080808080808080L) == 0;
    }

    /** Joins neighbouring digits into pairs, those into fours and those into one number. */
    private static long eightDigits(long word) {
        long pairs = ((word & 0x0F0F0F0F0F0F0F0FL) * (1 + (10 << 8))) >>> 8;
        long fours = ((pairs & 0x00FF00FF00FF00FFL) * (1 + (100 << 16))) >>> 16;
        return ((fours & 0x0000FFFF0000FFFFL) * (1 + (10_000L << 32))) >>> 32;
    }
}
