package occam.benchmarks.harness;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/**
 * A measured number.
 *
 * @param value the number
 * @param unit what it counts, such as "models/s"; empty for a pure number
 */
public record Quantity(double value, String unit) {
    /** Returns a pure number. */
    public static Quantity of(double value) {
        return new Quantity(value, "");
    }

    /** Returns a time. */
    public static Quantity seconds(double value) {
        return new Quantity(value, "s");
    }

    /** Returns an amount of memory. */
    public static Quantity megabytes(double value) {
        return new Quantity(value, "MB");
    }

    /** Shows a whole number in full, and any other to three significant digits. */
    @Override
    public String toString() {
        if (!Double.isFinite(value)) {
            return "not measured";
        }
        BigDecimal exact = BigDecimal.valueOf(value);
        BigDecimal shown = (value == Math.rint(value) ? exact : exact.round(new MathContext(3))).stripTrailingZeros();
        return String.format(Locale.ROOT, "%,." + Math.max(0, shown.scale()) + "f %s", shown, unit)
                .strip();
    }
}
