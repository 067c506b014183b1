package occam.core.probability;

import org.apache.commons.rng.UniformRandomProvider;

/**
 * A quantity known for certain, such as the zero coefficient of a feature that a model leaves out.
 *
 * @param value the quantity
 */
public record PointMass(double value) implements Distribution {
    @Override
    public double mean() {
        return value;
    }

    @Override
    public double variance() {
        return 0;
    }

    @Override
    public double logDensity(double x) {
        return Double.NEGATIVE_INFINITY;
    }

    @Override
    public double massAt(double x) {
        return x == value ? 1 : 0;
    }

    @Override
    public double cumulative(double x) {
        return x >= value ? 1 : 0;
    }

    @Override
    public double quantile(double p) {
        return value;
    }

    @Override
    public double mode() {
        return value;
    }

    @Override
    public double draw(UniformRandomProvider random) {
        return value;
    }
}
