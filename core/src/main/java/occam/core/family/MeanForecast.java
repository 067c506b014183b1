package occam.core.family;

import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * The posterior of a row's probability or rate.
 *
 * @param link that of its log odds or logarithm, without the offset
 * @param mean the forecast, at each model's most probable weights
 */
record MeanForecast(Distribution link, double offset, boolean isProbability, double mean) implements Distribution {
    /** A rate's logarithm is held within this, so that its variance is finite too. */
    private static final double MOST_LOG = 100;

    static double rate(double log) {
        return Math.exp(Math.max(-MOST_LOG, Math.min(MOST_LOG, log)));
    }

    private double fromLink(double value) {
        return isProbability ? 1 / (1 + Math.exp(-value - offset)) : rate(value + offset);
    }

    private double toLink(double x) {
        return Math.log(isProbability ? x / (1 - x) : x) - offset;
    }

    private double slope(double x) {
        return isProbability ? x * (1 - x) : x;
    }

    /** To first order in the link's variance. */
    @Override
    public double variance() {
        return slope(mean) * slope(mean) * link.variance();
    }

    @Override
    public double logDensity(double x) {
        return slope(x) > 0 ? link.logDensity(toLink(x)) - Math.log(slope(x)) : Double.NEGATIVE_INFINITY;
    }

    @Override
    public double cumulative(double x) {
        return slope(x) > 0 ? link.cumulative(toLink(x)) : x <= 0 ? 0 : 1;
    }

    @Override
    public double quantile(double p) {
        return fromLink(link.quantile(p));
    }

    @Override
    public Interval interval(double level) {
        Interval ends = link.interval(level);
        return new Interval(fromLink(ends.lower()), fromLink(ends.upper()));
    }

    /** On the link's scale. */
    @Override
    public double mode() {
        return fromLink(link.mode());
    }

    @Override
    public double draw(UniformRandomProvider random) {
        return fromLink(link.draw(random));
    }
}
