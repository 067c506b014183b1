package occam.core.probability;

import org.apache.commons.rng.UniformRandomProvider;

/** What is believed about one quantity: a coefficient, a function of coefficients or a forecast. */
public interface Distribution {
    /** Returns the mean. */
    double mean();

    /** Returns the variance, which is infinite if the tails are too heavy. */
    double variance();

    /** Returns the log density of the continuous part. */
    double logDensity(double x);

    /** Returns Pr(X ≤ x). */
    double cumulative(double x);

    /** Returns the smallest x with Pr(X ≤ x) ≥ p. */
    double quantile(double p);

    /** Returns where the density is highest. */
    double mode();

    /** Returns one random value. */
    default double draw(UniformRandomProvider random) {
        return quantile(random.nextDouble());
    }

    /** Returns the standard deviation. */
    default double sd() {
        return Math.sqrt(variance());
    }

    /** Returns the density of the continuous part. */
    default double density(double x) {
        return Math.exp(logDensity(x));
    }

    /** Returns Pr(X = x), which is zero except at a point mass. */
    default double massAt(double x) {
        return 0;
    }

    /** Returns the interval with equal tails that holds {@code level} of the probability, such as 0.95. */
    default Interval interval(double level) {
        return new Interval(quantile((1 - level) / 2), quantile((1 + level) / 2));
    }
}
