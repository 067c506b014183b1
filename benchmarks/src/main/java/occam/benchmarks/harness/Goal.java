package occam.benchmarks.harness;

import java.util.function.DoublePredicate;

/**
 * What a figure or a ratio should reach.
 *
 * @param label how the table shows it
 * @param met whether a value reaches it
 */
public record Goal(String label, DoublePredicate met) {
    /** For a figure that is only reported. */
    public static final Goal NONE = new Goal("", value -> true);

    /** For the cost of ten times the input, which may be this many times as much and still count as linear. */
    public static final Goal LINEAR = atMost(15);

    /** Returns a lower limit. */
    public static Goal atLeast(double least) {
        return new Goal("≥ " + Quantity.of(least), value -> value >= least);
    }

    /** Returns an upper limit. */
    public static Goal atMost(double most) {
        return new Goal("≤ " + Quantity.of(most), value -> value <= most);
    }

    /** Returns both limits. */
    public static Goal between(double least, double most) {
        return new Goal(Quantity.of(least) + " to " + Quantity.of(most), value -> value >= least && value <= most);
    }

    /** Returns the one right value. */
    public static Goal exactly(double expected) {
        return new Goal("= " + Quantity.of(expected), value -> value == expected);
    }

    String verdict(double value) {
        if (label.isEmpty()) {
            return "";
        }
        return Double.isFinite(value) && met.test(value) ? "yes" : "**no**";
    }
}
