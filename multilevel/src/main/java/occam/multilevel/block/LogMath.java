package occam.multilevel.block;

import occam.core.linalg.Dense;
import org.apache.commons.numbers.gamma.LogGamma;

/** Counting and adding in logarithms. */
public final class LogMath {
    public static final double LOG_2 = Math.log(2);

    /** The logarithm of zero: the score of what cannot be. */
    public static final double NEVER = Double.NEGATIVE_INFINITY;

    /** A term this many nats below the largest is lost in rounding. */
    public static final double NEGLIGIBLE = 36;

    private LogMath() {}

    public static double factorial(double n) {
        return LogGamma.value(n + 1);
    }

    public static double choose(int n, int k) {
        return factorial(n) - factorial(k) - factorial(n - k);
    }

    public static double max(double[] terms, int length) {
        double largest = NEVER;
        for (int i = 0; i < length; i++) {
            if (terms[i] > largest) {
                largest = terms[i];
            }
        }
        return largest;
    }

    /** Turns log weights into probabilities in place, and returns the log of their total. */
    public static double normalise(double[] terms) {
        if (terms.length == 1) {
            double only = terms[0];
            terms[0] = 1;
            return only;
        }
        double largest = max(terms, terms.length);
        double sum = 0;
        for (int i = 0; i < terms.length; i++) {
            double gap = terms[i] - largest;
            terms[i] = gap == 0 ? 1 : gap > -NEGLIGIBLE ? Math.exp(gap) : 0;
            sum += terms[i];
        }
        Dense.scale(terms, 1 / sum);
        return largest + Math.log(sum);
    }

    /** Returns the position of the first largest value. */
    public static int argMax(double[] values) {
        int best = 0;
        for (int i = 1; i < values.length; i++) {
            best = values[i] > values[best] ? i : best;
        }
        return best;
    }
}
