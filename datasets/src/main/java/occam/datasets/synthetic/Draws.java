package occam.datasets.synthetic;

import java.util.Arrays;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Seeds;
import occam.core.linalg.Dense;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/** The random numbers of one sample. Each column has its own stream, so threads do not change it. */
record Draws(long seed, int rows) {
    private static final long FEWEST_CELLS_IN_PARALLEL = 1_000_000;

    /** Returns the stream for the truth: which features count, their weights and the regimes. */
    UniformRandomProvider truth() {
        return Seeds.generator(seed, -1);
    }

    /** Returns the stream for the noise. */
    UniformRandomProvider noise() {
        return Seeds.generator(seed, -2);
    }

    /** Returns the stream of a feature column. */
    UniformRandomProvider column(int column) {
        return Seeds.generator(seed, column);
    }

    /** Returns independent standard normal columns. */
    double[][] normalColumns(int count) {
        Execution execution = (long) rows * count < FEWEST_CELLS_IN_PARALLEL ? Execution.SERIAL : Execution.DEFAULTS;
        return execution.map(count, j -> normals(column(j), rows)).toArray(double[][]::new);
    }

    static double[] normals(UniformRandomProvider random, int count) {
        ZigguratSampler.NormalizedGaussian normal = ZigguratSampler.NormalizedGaussian.of(random);
        return Dense.tabulate(count, i -> normal.sample());
    }

    /** Returns a Poisson count or, by a gamma-distributed rate, one of variance μ + φμ². */
    static int count(double mean, double phi, UniformRandomProvider random) {
        var gamma = phi == 0 ? null : AhrensDieterMarsagliaTsangGammaSampler.of(random, 1 / phi, phi);
        double rate = gamma == null ? mean : mean * gamma.sample();
        if (!(rate <= 1e9)) {
            throw new InvalidInputException("A count would exceed a billion. Lower the weights, snr or the intercept.");
        }
        return rate == 0 ? 0 : PoissonSampler.of(random, rate).sample();
    }

    /** Gives a standard normal column the correlation ρ with another, keeping its variance. */
    static void correlate(double[] column, double[] other, double rho) {
        double own = Math.sqrt(1 - rho * rho);
        for (int i = 0; i < column.length; i++) {
            column[i] = rho * other[i] + own * column[i];
        }
    }

    /** Returns Xw. */
    static double[] signal(double[][] columns, double[] weights) {
        double[] signal = new double[columns[0].length];
        for (int j = 0; j < columns.length; j++) {
            if (weights[j] != 0) {
                Dense.addScaled(signal, weights[j], columns[j], signal.length);
            }
        }
        return signal;
    }

    /** Adds normal noise of this sd, in place. */
    double[] noisy(double[] y, double sd) {
        Dense.addScaled(y, sd, normals(noise(), rows), rows);
        return y;
    }

    /** Returns the noise sd at which the signal's variance is {@code snr} times the noise's; 1 without a signal. */
    static double noiseSd(double[] signal, double snr) {
        double mean = Arrays.stream(signal).average().orElse(0);
        double variance = Arrays.stream(signal)
                .map(s -> (s - mean) * (s - mean))
                .average()
                .orElse(0);
        return variance > 0 ? Math.sqrt(variance / snr) : 1;
    }
}
