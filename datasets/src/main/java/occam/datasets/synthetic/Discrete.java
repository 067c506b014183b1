package occam.datasets.synthetic;

import occam.core.InvalidInputException;
import occam.core.family.Family;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;

/**
 * A target of 0 and 1 drawn from its log odds, or a count drawn from its log mean.
 *
 * @param dispersion φ in a count's variance μ + φμ²
 */
record Discrete(Family family, double dispersion) {
    private static final double LARGEST_MEAN = 1e9;

    /** Returns the noise's variance on the link's scale: the logistic's, or that of a log-normal with the count's moments. */
    double latentVariance(double intercept) {
        return family == Family.BINOMIAL
                ? Math.PI * Math.PI / 3
                : StrictMath.log1p(StrictMath.exp(-intercept) + dispersion);
    }

    double draw(double link, UniformRandomProvider random) {
        if (family == Family.BINOMIAL) {
            return random.nextDouble() < 1 / (1 + StrictMath.exp(-link)) ? 1 : 0;
        }
        double mean = StrictMath.exp(link);
        if (dispersion > 0) {
            mean *= AhrensDieterMarsagliaTsangGammaSampler.of(random, 1 / dispersion, dispersion)
                    .sample();
        }
        if (!(mean <= LARGEST_MEAN)) {
            throw new InvalidInputException("A count would exceed a billion. Lower the weights, snr or the intercept.");
        }
        return mean == 0 ? 0 : PoissonSampler.of(random, mean).sample();
    }
}
