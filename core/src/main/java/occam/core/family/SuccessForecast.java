package occam.core.family;

import java.util.stream.LongStream;
import occam.core.probability.Distribution;
import org.apache.commons.math3.special.Beta;
import org.apache.commons.rng.UniformRandomProvider;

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

    private LongStream values() {
        return LongStream.rangeClosed((long) Math.max(0, mean() - REACH * (1 + sd())), Math.min(trials, (long)
                (mean() + REACH * (1 + sd()))));
    }

    @Override
    public double cumulative(double x) {
        return x >= (double) trials
                ? 1
                : Math.min(
                        1,
                        values().takeWhile(k -> (double) k <= x)
                                .mapToDouble(k -> massAt((double) k))
                                .sum());
    }

    @Override
    public double quantile(double p) {
        double[] below = {0};
        return (double) values().filter(k -> (below[0] += massAt((double) k)) >= p)
                .findFirst()
                .orElse(trials);
    }

    @Override
    public double mode() {
        return values().asDoubleStream()
                .reduce((best, k) -> logDensity(k) > logDensity(best) ? k : best)
                .orElse(0);
    }

    @Override
    public double draw(UniformRandomProvider random) {
        return quantile(random.nextDouble());
    }
}
