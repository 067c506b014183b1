package occam.report.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Writes numbers for people, the same in every locale and never as NaN or Infinity.
 *
 * <p>{@link String#format} is avoided because loading it costs a short command tens of milliseconds.
 */
public final class Numbers {
    /** Stands for a value that is undefined or not finite. */
    public static final String ABSENT = "n/a";

    private static final int DIGITS = 4;
    private static final int SMALLEST_PLAIN_EXPONENT = -4;
    private static final int LARGEST_PLAIN_EXPONENT = 6;
    private static final double LARGEST_FIXED = 1e15;
    private static final double LARGEST_LOG = 700;
    private static final String EIGHTHS = "▏▎▍▌▋▊▉";

    private Numbers() {}

    /** Writes four significant digits: {@code 12.35}, {@code 0.001200}, {@code 123457}, {@code 1.235e-7}. */
    public static String significant(double value) {
        return significant(value, DIGITS);
    }

    /** Writes {@code digits} significant digits, or all the digits before the point if they are seven or fewer. */
    public static String significant(double value, int digits) {
        if (!Double.isFinite(value)) {
            return ABSENT;
        }
        if (value == 0) {
            return "0";
        }
        BigDecimal rounded = new BigDecimal(value).round(new MathContext(digits));
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent < SMALLEST_PLAIN_EXPONENT || exponent > LARGEST_PLAIN_EXPONENT) {
            return rounded.movePointLeft(exponent).setScale(digits - 1, RoundingMode.HALF_UP) + "e" + exponent;
        }
        return exponent >= digits
                ? fixed(value, 0)
                : rounded.setScale(digits - 1 - exponent, RoundingMode.HALF_UP).toPlainString();
    }

    /** Writes at most four significant digits, without trailing zeros: {@code 0.5}, {@code 47}, {@code 1e-9}. */
    public static String brief(double value) {
        String text = significant(value);
        if (text.indexOf('.') < 0) {
            return text;
        }
        int suffix = text.indexOf('e') < 0 ? text.length() : text.indexOf('e');
        return new BigDecimal(text.substring(0, suffix)).stripTrailingZeros().toPlainString() + text.substring(suffix);
    }

    /** Writes {@code places} digits after the point, as suits a log evidence. */
    public static String fixed(double value, int places) {
        return Math.abs(value) < LARGEST_FIXED
                ? new BigDecimal(value).setScale(places, RoundingMode.HALF_UP).toPlainString()
                : significant(value);
    }

    /** Writes a whole number with commas between thousands. */
    public static String count(long value) {
        StringBuilder text = new StringBuilder(Long.toString(value));
        for (int i = text.length() - 3; i > (value < 0 ? 1 : 0); i -= 3) {
            text.insert(i, ',');
        }
        return text.toString();
    }

    /** Writes a count and a noun whose plural adds an s: {@code 1 row}, {@code 1,200 rows}. */
    public static String count(long value, String noun) {
        return count(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /**
     * Writes a probability to three places. The extremes are {@code <0.001} and {@code >0.999} even for 0 and 1, which
     * are more often the result of rounding than of certainty.
     */
    public static String probability(double p) {
        if (p < 0.001) {
            return "<0.001";
        }
        // The nudge rounds all the copies of 1/16 the same way, whatever their last bits.
        return p > 0.999 ? ">0.999" : fixed(p + 1e-13, 3);
    }

    /** Writes a probability as a percentage to one place, from {@code <0.1%} to {@code >99.9%}. */
    public static String percent(double p) {
        if (p < 0.001) {
            return "<0.1%";
        }
        if (Double.isNaN(p)) {
            return ABSENT;
        }
        return p > 0.999 ? ">99.9%" : fixed(100 * p, 1) + "%";
    }

    /** Writes a Bayes factor or odds, given its natural logarithm, to three digits and however large: {@code 1.97e434}. */
    public static String fromLog(double log) {
        return fromLog(log, 3);
    }

    public static String fromLog(double log, int digits) {
        if (!Double.isFinite(log) || Math.abs(log) < LARGEST_LOG) {
            return significant(Math.exp(log), digits);
        }
        double log10 = log / Math.log(10);
        long exponent = (long) Math.floor(log10);
        String mantissa = fixed(Math.pow(10, log10 - Math.floor(log10)), digits - 1);
        return mantissa.startsWith("10") ? fixed(1, digits - 1) + "e" + (exponent + 1) : mantissa + "e" + exponent;
    }

    /** Writes an interval as {@code [lower, upper]}, with enough digits to tell its ends apart. */
    public static String interval(double lower, double upper) {
        if (Double.isNaN(lower)) {
            return ABSENT;
        }
        double spare = Math.log10(Math.max(Math.abs(lower), Math.abs(upper)) / (upper - lower));
        int digits = Double.isFinite(spare) ? Math.max(DIGITS, Math.min(15, (int) spare + 3)) : DIGITS;
        return "[" + significant(lower, digits) + ", " + significant(upper, digits) + "]";
    }

    /** Draws a probability as a bar of block characters, {@code width} of them for a probability of one. */
    public static String bar(double p, int width) {
        int eighths = (int) Math.round(8.0 * width * Math.max(0, Math.min(1, p)));
        String whole = "█".repeat(eighths / 8);
        return eighths % 8 == 0 ? whole : whole + EIGHTHS.charAt(eighths % 8 - 1);
    }

    /** Writes a number so that it reads back exactly; one that is not finite becomes an empty cell. */
    public static String exact(double value) {
        if (!Double.isFinite(value)) {
            return "";
        }
        return value == Math.rint(value) && Math.abs(value) < LARGEST_FIXED
                ? Long.toString((long) value)
                : Double.toString(value);
    }
}
