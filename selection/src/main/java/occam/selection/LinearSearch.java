package occam.selection;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.fit.Fit;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.fit.ShapeFamily;
import occam.core.stats.CountedProducts;
import occam.core.stats.CrossProducts;

/** A search for a Gaussian target, under any form of B. */
final class LinearSearch implements Searched {
    private final ModelAverage average;
    private final Optional<FittedNoise> noise;
    private final Function<RunPlan, ModelAverage> search;
    private final RunPlan later;
    private final Forecasts forecasts;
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
        this.search = search;
        this.later = plan.later(plan.options());
        this.parameters = parameters;
        this.notes = notes;
        this.forecasts = new LinearForecasts(
                sample,
                plain,
                noise,
                average.best().features(),
                Optional.of(average)
                        .filter(any -> plain.equals(average.products())
                                && average.search().shapes() <= 1),
                plan);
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
        Optional<FittedNoise> noise = fitted(own, sample, plain, average.best().features(), plan);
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

    /** Returns a noise that needs no estimate as it is on a model, unless it is scalar. */
    static Optional<FittedNoise> fitted(
            Noise own, Dataset sample, CrossProducts plain, List<String> model, RunPlan plan) {
        return Optional.of(ShapeSearch.forShape(plan.options(), plain))
                .filter(any -> !own.equals(Noise.SCALAR))
                .map(each -> (own.streams()
                                ? Fit.of(plain, model, each)
                                : Fit.of(sample, model, each, plan.execution()))
                        .noise());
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
    public Optional<FittedNoise> noise() {
        return noise;
    }

    @Override
    public Forecasts forecasts() {
        return forecasts;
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
