package occam.datasets.synthetic;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.family.Family;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.CombinationSampler;
import org.apache.commons.rng.sampling.distribution.TSampler;

/** One regression on correlated columns, under each form of the weights' prior and of the noise. */
final class Linear {
    static final String OPTIONS =
            "features=20 true-features=10 correlation=0.5 snr=3 weights=signs noise-sd=auto intercept=0";

    enum Weights {
        SIGNS,
        SCALAR,
        DIAGONAL,
        ZELLNER
    }

    private Linear() {}

    static Sample sample(Generator options, Draws draws) {
        double[][] x = draws.normalColumns(options.count("features"));
        double rho = options.number("correlation");
        for (int j = 1; j < x.length; j++) {
            Draws.correlate(x[j], x[j - 1], rho);
        }
        boolean fixed = isFixed(options.text("weights"));
        double[] weights = fixed ? fixedWeights(options) : weights(options, draws.truth());
        Family family = Words.choice("family", options.describe().getOrDefault("family", "gaussian"), Family.class);
        double intercept = options.number("intercept");
        double dispersion = family == Family.COUNT ? options.number("dispersion") : 0;
        double snr = options.number("snr");
        double signal = variance(weights, rho);
        // Noise on the link's scale: the logistic's variance, or that of a log-normal with the count's moments.
        double latent = family == Family.BINOMIAL
                ? Math.PI * Math.PI / 3
                : StrictMath.log1p(StrictMath.exp(-intercept) + dispersion);
        if (family != Family.GAUSSIAN && !fixed && signal > 0) {
            Arrays.setAll(weights, j -> weights[j] * Math.sqrt(snr * latent / signal));
        }
        double[] y = Draws.signal(x, weights);
        UniformRandomProvider random = draws.noise();
        double noiseSd = Math.sqrt(latent);
        if (family == Family.GAUSSIAN) {
            // One truth has one noise, whatever the sample's own variance.
            noiseSd = fixed && signal > 0 ? Math.sqrt(signal / snr) : Draws.noiseSd(y, snr);
            noiseSd = options.text("noise-sd").equals("auto") ? noiseSd : options.number("noise-sd");
            Dense.addScaled(y, noiseSd, unitNoise(options, x[0], random), y.length);
        }
        Arrays.setAll(y, i -> switch (family) {
            case GAUSSIAN -> intercept + y[i];
            case BINOMIAL -> random.nextDouble() < 1 / (1 + StrictMath.exp(-intercept - y[i])) ? 1 : 0;
            default -> Draws.count(StrictMath.exp(intercept + y[i]), dispersion, random);
        });
        List<Truth.Line> line = List.of(new Truth.Line(intercept, Vector.of(weights)));
        Sample sample = Sample.of(Layout.numbered(x.length), x, y, line, List.of(), noiseSd);
        return options.kind() == Generator.Kind.GROUPED ? withGroups(sample, options.count("groups")) : sample;
    }

    /** Returns wᵀΣw = Σⱼ wⱼ (wⱼ + 2 Σᵢ ρ^(j − i) wᵢ), where i < j. */
    private static double variance(double[] weights, double rho) {
        double variance = 0;
        double earlier = 0;
        for (double weight : weights) {
            variance += weight * (weight + 2 * earlier);
            earlier = rho * (earlier + weight);
        }
        return variance;
    }

    /** Returns whether {@code weights} are a list of numbers, and not the name of a kind. */
    static boolean isFixed(String weights) {
        return weights.matches("\\s*[-+.\\d].*");
    }

    private static double[] fixedWeights(Generator options) {
        List<String> given = Words.list(options.text("weights"));
        int features = options.count("features");
        if (given.size() > features) {
            throw new InvalidInputException(
                    "There are %d weights for %d features. Raise \"features\".", given.size(), features);
        }
        return Arrays.copyOf(given.stream().mapToDouble(Double::parseDouble).toArray(), features);
    }

    private static double[] weights(Generator options, UniformRandomProvider random) {
        double[] weights = new double[options.count("features")];
        int count = Math.min(options.count("true-features"), weights.length);
        if (count == 0) {
            return weights;
        }
        int[] support = new CombinationSampler(random, weights.length, count).sample();
        Arrays.sort(support);
        double[] z = Draws.normals(random, count);
        double[] values = switch (Words.choice("weights", options.text("weights"), Weights.class)) {
            case SIGNS -> Arrays.stream(z).map(w -> w < 0 ? -1 : 1).toArray();
            case SCALAR -> z;
            case DIAGONAL -> onManyScales(z);
            case ZELLNER -> withInverseCovariance(z, support, options.number("correlation"));
        };
        for (int k = 0; k < count; k++) {
            weights[support[k]] = values[k];
        }
        return weights;
    }

    /** The sds fall evenly, in logarithms, from 1 to a thousandth. */
    private static double[] onManyScales(double[] z) {
        return Dense.tabulate(z.length, k -> z[k] * StrictMath.pow(1e-3, k / Math.max(1.0, z.length - 1)));
    }

    /** Returns Dᵀz, where the bidiagonal D whitens the chosen columns, so that its covariance DᵀD is Σ⁻¹. */
    private static double[] withInverseCovariance(double[] z, int[] support, double rho) {
        double[] weights = z.clone();
        for (int k = 1; k < z.length; k++) {
            double r = StrictMath.pow(rho, support[k] - support[k - 1]);
            weights[k] = z[k] / Math.sqrt(1 - r * r);
            weights[k - 1] -= r * weights[k];
        }
        return weights;
    }

    /** Returns noise whose expected variance, averaged over the rows, is 1. */
    private static double[] unitNoise(Generator options, double[] x1, UniformRandomProvider random) {
        double[] e = Draws.normals(random, x1.length);
        switch (options.kind()) {
            case HETEROSCEDASTIC -> {
                double slope = options.number("noise-slope");
                Arrays.setAll(e, i -> e[i] * StrictMath.exp(slope * (x1[i] - slope))); // E exp(2sx) = exp(2s²)
            }
            case GROUPED -> {
                double[] sds = groupSds(options.count("groups"), options.number("noise-ratio"));
                Arrays.setAll(e, i -> e[i] * sds[i % sds.length]);
            }
            case HEAVY_TAILED -> {
                double df = options.number("noise-df");
                TSampler t = TSampler.of(random, df);
                Arrays.setAll(e, i -> t.sample() * Math.sqrt(1 - 2 / df));
            }
            case AUTOCORRELATED -> {
                double rho = options.number("noise-correlation");
                for (int i = 1; i < e.length; i++) {
                    e[i] = rho * e[i - 1] + Math.sqrt(1 - rho * rho) * e[i];
                }
            }
            default -> {}
        }
        return e;
    }

    private static double[] groupSds(int groups, double ratio) {
        double[] sds = Dense.tabulate(groups, g -> StrictMath.pow(ratio, g / (groups - 1.0)));
        double scale = Math.sqrt(Arrays.stream(sds).map(sd -> sd * sd).sum() / groups);
        return Arrays.stream(sds).map(sd -> sd / scale).toArray();
    }

    private static Sample withGroups(Sample sample, int groups) {
        double[] codes = Dense.tabulate(sample.data().size(), i -> i % groups);
        List<String> levels = IntStream.rangeClosed(1, Math.min(groups, codes.length))
                .mapToObj(g -> "g" + g)
                .toList();
        return sample.withRole(new Role("group", Role.Kind.LABEL, levels), codes);
    }
}
