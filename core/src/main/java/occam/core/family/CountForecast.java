package occam.core.family;

import occam.core.probability.Distribution;
import org.apache.commons.math3.special.Beta;

/**
 * A negative binomial count. Its "density" is its mass.
 *
 * @param mean μ
 * @param dispersion φ in the variance μ + φμ², the uncertainty about μ included
 */
public record CountForecast(double mean, double dispersion) implements Distribution {
    /** Nearer to Poisson's than this, the beta function loses its digits. */
    static final double LEAST_DISPERSION = 1e-9;

    @Override
    public double variance() {
        return mean * (1 + dispersion * mean);
    }

    @Override
    public double logDensity(double x) {
        if (x < 0 || x != Math.rint(x)) {
            return Double.NEGATIVE_INFINITY;
        }
        double ofZero = -Math.log1p(dispersion * mean) / dispersion;
        return x == 0
                ? ofZero
                : ofZero - x * Math.log1p(1 / (dispersion * mean)) - Beta.logBeta(x, 1 / dispersion) - Math.log(x);
    }

    @Override
    public double massAt(double x) {
        return density(x);
    }

    @Override
    public double cumulative(double x) {
        return x < 0
                ? 0
                : x == Double.POSITIVE_INFINITY
                        ? 1
                        : Beta.regularizedBeta(1 / (1 + dispersion * mean), 1 / dispersion, Math.floor(x) + 1);
    }

    /** Bisects below Cantelli's bound. */
    @Override
    public double quantile(double p) {
        double below = -1;
        double above = Math.ceil(mean + sd() * Math.sqrt(p / (1 - p)));
        for (double middle = Math.floor((below + above) / 2);
                below < middle && middle < above;
                middle = Math.floor((below + above) / 2)) {
            if (cumulative(middle) < p) {
                below = middle;
            } else {
                above = middle;
            }
        }
        return above;
    }

    @Override
    public double mode() {
        return Math.max(0, Math.floor(mean * (1 - dispersion)));
    }
}
