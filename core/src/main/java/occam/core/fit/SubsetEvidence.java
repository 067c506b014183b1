package occam.core.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.fit.noise.KnownNoise;
import occam.core.fit.noise.NoiseForm;
import occam.core.fit.prior.Assembly;
import occam.core.fit.prior.Frame;
import occam.core.fit.prior.Frame.Feature;
import occam.core.fit.prior.Optimum;
import occam.core.fit.prior.Reduced;
import occam.core.fit.prior.Ridge;
import occam.core.predict.LinearPosterior;
import occam.core.stats.CrossProducts;
import org.jspecify.annotations.Nullable;

/**
 * Fits any subset of the feature columns under one form of A and one known shape of the noise, with the free α and β
 * chosen by that subset's evidence. It is safe to share between threads.
 */
public final class SubsetEvidence {
    private final CrossProducts products;
    private final Frame frame;
    private final @Nullable Feature[] features;
    private final Optimiser optimiser;
    private final NoiseForm noise;
    private final boolean integratesBeta;
    private final double baseLogEvidence;

    /** One subset's fit. */
    public final class Result {
        private final Optimum optimum;

        private Result(Optimum optimum) {
            this.optimum = optimum;
        }

        /** Returns the log Bayes factor against the model with the flat terms alone. */
        public double logBayesFactor() {
            return optimum.logEvidence() - baseLogEvidence;
        }

        /** Returns the posterior: a Student-t with β integrated out at the fitted A/β, unless α or β is fixed. */
        public LinearPosterior posterior() {
            Ridge.Posterior posterior = optimum.posterior();
            Reduced data = optimum.ridge().data();
            return new Assembly(data, posterior.mean(), posterior.covariance(), optimum.beta())
                    .dense(integratesBeta ? data.freedom() : Double.POSITIVE_INFINITY);
        }
    }

    /**
     * Prepares the fits. The options' form of the noise is not read.
     *
     * @param products under the shape of the noise
     * @param unshaped the products by which features are scaled: the same ones, unless that shape was estimated
     */
    public SubsetEvidence(CrossProducts products, CrossProducts unshaped, FitOptions options) {
        int width = products.layout().width();
        Fixed fixed = options.fixed().applicableTo(options.weightPrior(), Noise.SCALAR);
        FitOptions known = options.withNoise(Noise.SCALAR).withFixed(fixed);
        this.products = products;
        this.frame = Frames.of(unshaped, IntStream.range(0, width).toArray(), known);
        this.features = new Feature[width];
        frame.features().forEach(feature -> features[feature.column()] = feature);
        this.optimiser = new Optimiser(products.layout(), new double[0], known, Execution.SERIAL);
        this.noise = KnownNoise.of(products, List.of());
        this.integratesBeta = fixed.beta().isEmpty() && fixed.alpha().isEmpty();
        this.baseLogEvidence = maximise(List.of()).logEvidence();
    }

    /** Fits the model with these columns besides the forced ones, unless one of them is constant or forced. */
    public Optional<Result> fit(int[] columns) {
        int[] sorted = columns.clone();
        Arrays.sort(sorted);
        List<Feature> chosen = new ArrayList<>(sorted.length);
        for (int column : sorted) {
            Feature feature = features[column];
            if (feature == null) {
                return Optional.empty();
            }
            chosen.add(feature);
        }
        return Optional.of(new Result(maximise(chosen)));
    }

    private Optimum maximise(List<Feature> chosen) {
        return optimiser
                .maximise(noise, new Reduced(frame.with(chosen), products))
                .optimum();
    }
}
