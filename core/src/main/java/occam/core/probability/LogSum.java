package occam.core.probability;

/** Adds numbers that are held as logarithms, since a Bayes factor overflows a double at a few thousand rows. */
public final class LogSum {
    /** A term this many nats below the largest is under half its last bit, so its exponential is not worth taking. */
    private static final double NEGLIGIBLE = 37;

    private LogSum() {}

    /** Returns log(exp(a) + exp(b)), of which at least one is finite. */
    public static double add(double a, double b) {
        double larger = Math.max(a, b);
        return larger + Math.log1p(Math.exp(Math.min(a, b) - larger));
    }

    /** Returns log Σ exp(logs[i]), which is −∞ for an empty sum. */
    public static double of(double... logs) {
        double largest = Double.NEGATIVE_INFINITY;
        for (double log : logs) {
            largest = Math.max(largest, log);
        }
        if (Double.isInfinite(largest)) {
            return largest;
        }
        double sum = 0;
        for (double log : logs) {
            sum += log < largest - NEGLIGIBLE ? 0 : Math.exp(log - largest);
        }
        return largest + Math.log(sum);
    }

    /** Returns a place drawn in proportion to exp(logs[i]), given a uniform number from 0 to 1. */
    public static int draw(double[] logs, double uniform) {
        double logTotal = of(logs);
        double left = uniform;
        int drawn = 0;
        for (int i = 0; i < logs.length && left >= 0; i++) {
            if (logs[i] > Double.NEGATIVE_INFINITY) {
                drawn = i;
                left -= Math.exp(logs[i] - logTotal);
            }
        }
        return drawn;
    }
}
