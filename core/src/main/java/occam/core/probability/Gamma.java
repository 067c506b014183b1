package occam.core.probability;

import occam.core.Require;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.distribution.GammaDistribution;

/**
 * The gamma distribution, with density in proportion to x^(shape − 1) exp(−rate x).
 *
 * @param shape above zero
 * @param rate above zero
 */
public record Gamma(double shape, double rate) implements Distribution {
    /** Checks the parameters. */
    public Gamma {
        Require.positive("A gamma distribution's shape", shape);
        Require.positive("A gamma distribution's rate", rate);
    }

    @Override
    public double mean() {
        return shape / rate;
    }

    @Override
    public double variance() {
        return mean() / rate;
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

    @Override
    public double mode() {
        return Math.max(0, shape - 1) / rate;
    }

    @Override
    public double draw(UniformRandomProvider random) {
        return law().createSampler(random).sample();
    }

    private GammaDistribution law() {
        return GammaDistribution.of(shape, 1 / rate);
    }
}
