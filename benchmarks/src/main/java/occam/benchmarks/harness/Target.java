package occam.benchmarks.harness;

import java.util.function.DoublePredicate;

/**
 * What a figure or a ratio should reach.
 *
 * @param label how the table shows it
 * @param met whether a value reaches it
 */
public record Target(String label, DoublePredicate met) {
    /** For a figure that is only reported. */
    public static final Target NONE = new Target("", value -> true);

    /** For the cost of ten times the input, which may be this many times as much and still count as linear. */
    public static final Target LINEAR = atMost(15);

    /** Returns a lower limit. */
    public static Target atLeast(double least) {
        return new Target("≥ " + Figure.of(least), value -> value >= least);
    }

    /** Returns an upper limit. */
    public static Target atMost(double most) {
        return new Target("≤ " + Figure.of(most), value -> value <= most);
    }

    /** Returns the one right value. */
    public static Target exactly(double expected) {
        return new Target("= " + Figure.of(expected), value -> value == expected);
    }

    String verdict(double value) {
        if (label.isEmpty()) {
            return "";
        }
        return Double.isFinite(value) && met.test(value) ? "yes" : "**no**";
    }
}
