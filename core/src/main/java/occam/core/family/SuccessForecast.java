package occam.core.family;

import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import occam.core.probability.Distribution;
import org.apache.commons.math3.special.Beta;

/** A beta-binomial number of successes. Its "density" is its mass.
 *
 * @param trials n
 * @param probability the mean chance of a success
 * @param dispersion φ = 1/(a + b) of the beta law of that chance, the uncertainty about it included
 */
public record SuccessForecast(long trials, double probability, double dispersion) implements Distribution {
    /** The mass beyond so many sd from the mean is left out of sums. */
    private static final double REACH = 60;

    @Override
    public double mean() {
        return (double) trials * probability;
    }

    @Override
    public double variance() {
        return mean() * (1 - probability) * (1 + (double) trials * dispersion) / (1 + dispersion);
    }

    @Override
    public double logDensity(double x) {
        double n = (double) trials;
        double a = probability / dispersion;
        double b = (1 - probability) / dispersion;
        return x < 0 || x > n || x != Math.rint(x)
                ? Double.NEGATIVE_INFINITY
                : ways(x, a) + ways(n - x, b) - ways(n, a + b);
    }

    /** Returns log Γ(a + x) − log Γ(a) − log x!. */
    private static double ways(double x, double a) {
        return x == 0 ? 0 : -Beta.logBeta(x, a) - Math.log(x);
    }

    @Override
    public double massAt(double x) {
        return density(x);
    }

    private DoubleStream values() {
        double reach = REACH * (1 + sd());
        long most = Math.min(trials, (long) (mean() + reach));
        return LongStream.rangeClosed((long) Math.max(0, mean() - reach), most).asDoubleStream();
    }

    @Override
    public double cumulative(double x) {
        if (x >= (double) trials) {
            return 1;
        }
        return Math.min(1, values().takeWhile(k -> k <= x).map(this::massAt).sum());
    }

    @Override
    public double quantile(double p) {
        double[] below = {0};
        return values().filter(k -> (below[0] += massAt(k)) >= p).findFirst().orElse((double) trials);
    }

    @Override
    public double mode() {
        return values().reduce((best, k) -> logDensity(k) > logDensity(best) ? k : best)
                .orElse(0);
    }
}
