package occam.core.family;

import occam.core.probability.Distribution;
import occam.core.probability.Transformed;

/**
 * The posterior of a row's probability or rate.
 *
 * @param plain that of its log odds or logarithm, without the offset. The mode is taken on that scale
 * @param mean the forecast, at each model's most probable weights
 */
record MeanForecast(Distribution plain, double offset, boolean isProbability, double mean) implements Transformed {
    /** A rate's logarithm is held within this, so that its variance is finite too. */
    private static final double MOST_LOG = 100;

    static double rate(double log) {
        return Math.exp(Math.max(-MOST_LOG, Math.min(MOST_LOG, log)));
    }

    @Override
    public double from(double value) {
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
        return slope(mean) * slope(mean) * plain.variance();
    }

    @Override
    public double logDensity(double x) {
        return slope(x) > 0 ? plain.logDensity(toLink(x)) - Math.log(slope(x)) : Double.NEGATIVE_INFINITY;
    }

    @Override
    public double cumulative(double x) {
        return slope(x) > 0 ? plain.cumulative(toLink(x)) : x <= 0 ? 0 : 1;
    }
}
