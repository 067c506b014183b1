package occam.selection;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.fit.FittedNoise;
import occam.core.linalg.Vector;
import occam.core.predict.ErrorLaw;
import occam.core.predict.LinearPredictor;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.core.stats.CrossProducts;
import occam.selection.check.ErrorSize;
import occam.selection.forecast.ErrorFit;
import occam.selection.forecast.MixedFit;
import occam.selection.search.Lazy;

/** The forecasts of a Gaussian target. The default one needs no search of its own. */
final class LinearForecasts implements Forecasts {
    private final CrossProducts plain;
    private final Dataset some;
    private final SelectOptions options;
    private final Optional<FittedNoise> noise;
    private final Optional<ModelAverage> searched;
    private final Lazy<ModelAverage> subsets;
    private final Lazy<Optional<MixedFit>> mixed;

    /**
     * Keeps a few of the sample's rows.
     *
     * @param noise as it was named and fitted, unless it is scalar
     * @param start features that are likely to have large effects
     * @param searched the search of these very products, if there was one
     */
    LinearForecasts(
            Dataset sample,
            CrossProducts plain,
            Optional<FittedNoise> noise,
            List<String> start,
            Optional<ModelAverage> searched,
            RunPlan plan) {
        this.plain = plain;
        this.some = sample.thinned(sample.size() > sample.layout().width() ? ErrorSize.MOST_ROWS : 0);
        this.options = plan.options();
        this.noise = noise;
        this.searched = searched;
        Execution later = plan.later(options).execution();
        this.subsets = new Lazy<>(() -> searched.orElseGet(() -> ShapeIntegral.search(
                plain,
                plain,
                Optional.empty(),
                0,
                RunPlan.of(options, Execution.SERIAL).share(Forecaster.SHARE_OF_TIME))));
        this.mixed = new Lazy<>(() -> Forecaster.suits(options, plain, 1)
                ? new Forecaster(plain, plain, OptionalDouble.empty()).analyse(options, start, later)
                : Optional.empty());
    }

    @Override
    public CrossProducts plain() {
        return plain;
    }

    @Override
    public ModelAverage subsets() {
        return subsets.get();
    }

    @Override
    public Optional<MixedFit> mixed() {
        return mixed.get();
    }

    @Override
    public Optional<ErrorLaw> errors() {
        return mixed().filter(any -> options.choosesNoise() && noise.isEmpty())
                .flatMap(fit -> ErrorFit.of(fit.posterior(), some));
    }

    @Override
    public Optional<Predictor> forecast() {
        return mixed().map(fit -> underNoise(fit.posterior()));
    }

    @Override
    public Predictor pooled() {
        PooledPredictor stored = subsets().predictor();
        List<LinearPredictor> models =
                stored.predictors().stream().map(LinearPredictor.class::cast).toList();
        return noise.map(shape -> shape.predictor(stored.weights(), models)).orElse(stored);
    }

    @Override
    public Predictor predictorOf(List<String> features) {
        return underNoise(searched.map(average -> average.posterior(features))
                .orElseGet(() -> Subsets.posterior(plain, options, features)));
    }

    private Predictor underNoise(LinearPredictor weights) {
        return noise.map(shape -> shape.predictor(Vector.of(1), List.of(weights)))
                .orElse(weights);
    }
}
