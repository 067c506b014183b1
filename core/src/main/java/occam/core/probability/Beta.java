package occam.core.probability;

import occam.core.Require;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.distribution.BetaDistribution;

/**
 * The beta distribution, with density in proportion to x^(a − 1) (1 − x)^(b − 1).
 *
 * @param a above zero
 * @param b above zero
 */
public record Beta(double a, double b) implements Distribution {
    /** Checks the parameters. */
    public Beta {
        Require.positive("A beta distribution's a", a);
        Require.positive("A beta distribution's b", b);
    }

    @Override
    public double mean() {
        return a / (a + b);
    }

    @Override
    public double variance() {
        return law().getVariance();
    }

    @Override
    public double logDensity(double x) {
        return law().logDensity(x);
    }

    @Override
    public double cumulative(double x) {
        return law().cumulativeProbability(x);
    }

    @Override
    public double quantile(double p) {
        return law().inverseCumulativeProbability(p);
    }

    /** Returns the peak, the end toward which the density rises faster, or ½ if it is flat. */
    @Override
    public double mode() {
        if (a > 1 && b > 1) {
            return (a - 1) / (a + b - 2);
        }
        return a == 1 && b == 1 ? 0.5 : a > b ? 1 : 0;
    }

    @Override
    public double draw(UniformRandomProvider random) {
        return law().createSampler(random).sample();
    }

    private BetaDistribution law() {
        return BetaDistribution.of(a, b);
    }
}
