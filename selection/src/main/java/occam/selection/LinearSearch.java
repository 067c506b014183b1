package occam.selection;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.fit.Fit;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.fit.ShapeFamily;
import occam.core.linalg.Vector;
import occam.core.predict.ErrorLaw;
import occam.core.predict.LinearPredictor;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.core.stats.CountedProducts;
import occam.core.stats.CrossProducts;
import occam.selection.forecast.ErrorFit;
import occam.selection.forecast.MixedFit;
import occam.selection.search.Lazy;

/** A search for a Gaussian target, under any form of B. */
final class LinearSearch implements Searched {
    private final ModelAverage average;
    private final Optional<FittedNoise> noise;
    private final Function<RunPlan, ModelAverage> search;
    private final CrossProducts plain;
    private final Dataset some;
    private final RunPlan later;
    private final boolean reshaped;
    private final Lazy<ModelAverage> forecasting;
    private final Lazy<Optional<MixedFit>> mixed;
    private final Map<String, Double> parameters;
    private final List<String> notes;

    private LinearSearch(
            Dataset sample,
            ModelAverage average,
            Optional<FittedNoise> noise,
            CrossProducts plain,
            Function<RunPlan, ModelAverage> search,
            RunPlan plan,
            Map<String, Double> parameters,
            List<String> notes) {
        this.average = average;
        this.noise = noise;
        this.some = sample.thinned(sample.size() > sample.layout().width() ? ErrorFit.MOST_ROWS : 0);
        this.plain = plain;
        this.search = search;
        this.later = plan.later(plan.options());
        this.parameters = parameters;
        this.notes = notes;
        this.reshaped = !plain.equals(average.products()) || average.search().shapes() > 1;
        this.forecasting = new Lazy<>(() -> reshaped
                ? ShapeIntegral.search(
                        plain,
                        plain,
                        Optional.empty(),
                        0,
                        RunPlan.of(average.options(), Execution.SERIAL).share(Forecaster.SHARE_OF_TIME))
                : average);
        this.mixed = new Lazy<>(() -> Forecaster.suits(average.options(), plain, 1)
                ? new Forecaster(plain, plain, OptionalDouble.empty())
                        .analyse(average.options(), average.best().features(), later.execution())
                : Optional.empty());
    }

    /** Searches cross-products, which is enough for scalar noise and known weights. */
    static LinearSearch of(CrossProducts sums, RunPlan plan) {
        return of(
                Dataset.join(sums.layout(), List.of()),
                plan.options().noise().counting(sums),
                plan.options().noise(),
                Optional.empty(),
                UnaryOperator.identity(),
                plan);
    }

    /** Searches under a noise that needs no estimate, and any shape that was chosen on top of it. That is held if the rows count as fewer. */
    static LinearSearch of(
            Dataset sample,
            CrossProducts given,
            Noise own,
            Optional<ChosenShape> chosen,
            UnaryOperator<CrossProducts> counted,
            RunPlan plan) {
        CrossProducts plain = counted.apply(given);
        SelectOptions options = plan.options();
        Optional<ChosenShape.Shaped> shaped = chosen.map(ChosenShape::settled);
        CrossProducts products =
                shaped.map(ChosenShape.Shaped::products).map(counted).orElse(plain);
        Optional<ShapeFamily> family = chosen.flatMap(shape -> shape.family(plain instanceof CountedProducts));
        double worth = own.streams() && options.always().isEmpty() ? ShapeIntegral.UNASKED : ShapeIntegral.WANTED;
        Function<RunPlan, ModelAverage> search =
                changed -> ShapeIntegral.search(products, plain, family, worth, changed);
        ModelAverage average = search.apply(plan);
        List<String> best = average.best().features();
        Optional<FittedNoise> noise = Optional.of(ShapeSearch.forShape(options, plain))
                .filter(any -> !own.equals(Noise.SCALAR))
                .map(each -> (own.streams() ? Fit.of(plain, best, each) : Fit.of(sample, best, each, plan.execution()))
                        .noise());
        return new LinearSearch(
                sample,
                average,
                noise,
                plain,
                search,
                plan,
                shaped.map(each -> each.noise().parameters().keySet().stream().anyMatch(name -> name.contains("/"))
                                ? each.noise().described()
                                : each.noise().parameters())
                        .orElse(Map.of()),
                noise.map(FittedNoise::warnings).orElse(List.of()));
    }

    /** Searches under a named noise whose shape has to be estimated. */
    static LinearSearch named(Dataset rows, RunPlan plan) {
        ShapeSearch shape = new ShapeSearch(rows, plan);
        ModelAverage average = shape.run();
        return new LinearSearch(
                rows,
                average,
                Optional.of(shape.fitted()),
                shape.products(),
                shape.search(),
                plan,
                shape.fitted().parameters(),
                shape.notes());
    }

    @Override
    public ModelAverage average() {
        return average;
    }

    @Override
    public Map<String, Double> parameters() {
        return parameters;
    }

    @Override
    public CrossProducts plain() {
        return plain;
    }

    @Override
    public Optional<FittedNoise> noise() {
        return noise;
    }

    @Override
    public ModelAverage forecasting() {
        return forecasting.get();
    }

    @Override
    public Optional<MixedFit> mixed() {
        return mixed.get();
    }

    @Override
    public Optional<ErrorLaw> errors() {
        return mixed().filter(any -> average.options().choosesNoise() && noise.isEmpty())
                .flatMap(fit -> ErrorFit.of(fit.posterior(), some));
    }

    @Override
    public Optional<Predictor> forecast() {
        return mixed().map(fit -> underNoise(fit.posterior()));
    }

    @Override
    public Predictor predictor() {
        PooledPredictor stored = forecasting().predictor();
        List<LinearPredictor> models =
                stored.predictors().stream().map(LinearPredictor.class::cast).toList();
        return noise.map(shape -> shape.predictor(stored.weights(), models)).orElse(stored);
    }

    @Override
    public Predictor predictorOf(List<String> features) {
        return underNoise(
                reshaped ? Subsets.posterior(plain, average.options(), features) : average.posterior(features));
    }

    private Predictor underNoise(LinearPredictor weights) {
        return noise.map(shape -> shape.predictor(Vector.of(1), List.of(weights)))
                .orElse(weights);
    }

    @Override
    public ModelAverage again(SelectOptions options) {
        return search.apply(later.later(options));
    }

    @Override
    public List<String> warnings() {
        return Stream.concat(average.warnings().stream(), notes.stream()).toList();
    }
}
