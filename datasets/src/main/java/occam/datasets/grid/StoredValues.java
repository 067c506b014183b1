package occam.datasets.grid;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import occam.core.Words;
import org.jspecify.annotations.Nullable;

/** Some rows of a column whose source knows its type. A cell holds a number, text or both, and is missing until set. */
public final class StoredValues implements Serializable {
    private static final long serialVersionUID = 1L;

    /** A double spells any number of so many digits. */
    private static final int EXACT_DIGITS = 15;

    private static final long EXACT_BELOW = 1_000_000_000_000_000L;

    private final double[] numbers;
    private @Nullable String @Nullable [] texts;
    private boolean floats;

    public StoredValues(int size) {
        numbers = new double[size];
        Arrays.fill(numbers, Double.NaN);
    }

    public void setDouble(int row, double value) {
        numbers[row] = value;
    }

    public void setFloat(int row, float value) {
        numbers[row] = value;
        floats = true;
    }

    public void setLong(int row, long value) {
        numbers[row] = (double) value;
        if (value >= EXACT_BELOW || value <= -EXACT_BELOW) {
            setText(row, Long.toString(value));
        }
    }

    /** Keeps the digits that a double would lose, which tell long identifiers apart. */
    public void setDecimal(int row, BigDecimal value) {
        numbers[row] = value.doubleValue();
        if (value.precision() > EXACT_DIGITS) {
            setText(row, value.stripTrailingZeros().toPlainString());
        }
    }

    public void setText(int row, String text) {
        if (texts == null) {
            texts = new String[numbers.length];
        }
        texts[row] = text;
    }

    double number(int row) {
        return Double.isInfinite(numbers[row]) ? Double.NaN : numbers[row];
    }

    String text(int row) {
        String text = texts == null ? null : texts[row];
        if (text != null) {
            return text;
        }
        double value = numbers[row];
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "" : Double.toString(value);
        }
        return Words.spelling(
                floats && value == (float) value ? Double.parseDouble(Float.toString((float) value)) : value);
    }
}
