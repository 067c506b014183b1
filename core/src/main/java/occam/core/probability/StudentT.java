package occam.core.probability;

import occam.core.InvalidInputException;
import occam.core.Require;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * A shifted and scaled Student-t distribution. With infinite degrees of freedom it is the normal distribution.
 *
 * @param location the centre
 * @param scale the standard deviation of the normal limit
 * @param degreesOfFreedom above zero, and possibly infinite
 */
public record StudentT(double location, double scale, double degreesOfFreedom) implements Distribution {
    /** Checks the parameters. */
    public StudentT {
        Require.positive("The scale", scale);
        if (!(degreesOfFreedom > 0)) {
            throw new InvalidInputException("Degrees of freedom must be above 0, not %s.", degreesOfFreedom);
        }
    }

    /** Returns the normal distribution. */
    public static StudentT normal(double mean, double sd) {
        return new StudentT(mean, sd, Double.POSITIVE_INFINITY);
    }

    /** Returns the distribution with this squared scale, or a point mass if there is no spread. */
    public static Distribution orPoint(double location, double squaredScale, double degreesOfFreedom) {
        return squaredScale > 0
                ? new StudentT(location, Math.sqrt(squaredScale), degreesOfFreedom)
                : new PointMass(location);
    }

    @Override
    public double mean() {
        return location;
    }

    @Override
    public double variance() {
        return degreesOfFreedom > 2 ? scale * scale / (1 - 2 / degreesOfFreedom) : Double.POSITIVE_INFINITY;
    }

    @Override
    public double logDensity(double x) {
        return standard().logDensity((x - location) / scale) - Math.log(scale);
    }

    @Override
    public double cumulative(double x) {
        return standard().cumulativeProbability((x - location) / scale);
    }

    @Override
    public double quantile(double p) {
        return location + scale * standard().inverseCumulativeProbability(p);
    }

    @Override
    public double mode() {
        return location;
    }

    @Override
    public double draw(UniformRandomProvider random) {
        return location + scale * standard().createSampler(random).sample();
    }

    private TDistribution standard() {
        return TDistribution.of(degreesOfFreedom);
    }
}
