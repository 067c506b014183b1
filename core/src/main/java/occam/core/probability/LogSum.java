package occam.core.probability;

import java.util.Arrays;

/** Adds numbers that are held as logarithms, since a Bayes factor overflows a double at a few thousand rows. */
public final class LogSum {
    private LogSum() {}

    /** Returns log(exp(a) + exp(b)), of which at least one is finite. */
    public static double add(double a, double b) {
        double larger = Math.max(a, b);
        return larger + Math.log1p(Math.exp(Math.min(a, b) - larger));
    }

    /** Returns log Σ exp(logs[i]), which is −∞ for an empty sum. */
    public static double of(double... logs) {
        double largest = Arrays.stream(logs).max().orElse(Double.NEGATIVE_INFINITY);
        if (Double.isInfinite(largest)) {
            return largest;
        }
        double sum = 0;
        for (double log : logs) {
            sum += Math.exp(log - largest);
        }
        return largest + Math.log(sum);
    }
}
