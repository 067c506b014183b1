package occam.selection;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.fit.ShapeFamily;
import occam.core.stats.CountedProducts;
import occam.core.stats.CrossProducts;

/** Searches for a Gaussian target, under any form of B. */
final class LinearSearch {
    private LinearSearch() {}

    /** Searches cross-products, which is enough for scalar noise and known weights. */
    static Searched of(CrossProducts sums, RunPlan plan) {
        Noise own = plan.options().noise();
        return of(
                Dataset.join(sums.layout(), List.of()),
                own.counting(sums),
                own,
                Optional.empty(),
                UnaryOperator.identity(),
                plan);
    }

    /** Searches under a noise that needs no estimate, and any shape that was chosen on top of it. That is held if the rows count as fewer. */
    static Searched of(
            Dataset sample,
            CrossProducts given,
            Noise own,
            Optional<ChosenShape> chosen,
            UnaryOperator<CrossProducts> counted,
            RunPlan plan) {
        CrossProducts plain = counted.apply(given);
        Optional<ChosenShape.Shaped> shaped = chosen.map(ChosenShape::settled);
        CrossProducts products =
                shaped.map(ChosenShape.Shaped::products).map(counted).orElse(plain);
        Optional<ShapeFamily> family = chosen.flatMap(shape -> shape.family(plain instanceof CountedProducts));
        double worth =
                own.streams() && plan.options().always().isEmpty() ? ShapeIntegral.UNASKED : ShapeIntegral.WANTED;
        Function<RunPlan, ModelAverage> search =
                changed -> ShapeIntegral.search(products, plain, family, worth, changed);
        ModelAverage average = search.apply(plan);
        Optional<FittedNoise> noise = fitted(own, sample, plain, average.best().features(), plan);
        Map<String, Double> parameters =
                shaped.map(each -> parameters(each.noise())).orElse(Map.of());
        List<String> notes = noise.map(FittedNoise::warnings).orElse(List.of());
        return finished(sample, average, noise, plain, search, plan, parameters, notes);
    }

    /** Slopes are told by their sds too. */
    private static Map<String, Double> parameters(FittedNoise noise) {
        return noise.parameters().keySet().stream().anyMatch(name -> name.contains("/"))
                ? noise.described()
                : noise.parameters();
    }

    /** Returns a noise that needs no estimate as it is on a model, unless it is scalar. */
    static Optional<FittedNoise> fitted(
            Noise own, Dataset sample, CrossProducts plain, List<String> model, RunPlan plan) {
        if (own.equals(Noise.SCALAR)) {
            return Optional.empty();
        }
        FitOptions options = ShapeSearch.forShape(plan.options(), plain);
        Fit fit = own.streams() ? Fit.of(plain, model, options) : Fit.of(sample, model, options, plan.execution());
        return Optional.of(fit.noise());
    }

    /** Returns an answer with its forecasts, and with the search that gave it for other priors. */
    static Searched finished(
            Dataset sample,
            ModelAverage average,
            Optional<FittedNoise> noise,
            CrossProducts plain,
            Function<RunPlan, ModelAverage> search,
            RunPlan plan,
            Map<String, Double> parameters,
            List<String> notes) {
        boolean serves = plain.equals(average.products()) && average.search().shapes() <= 1;
        Forecasts forecasts = new LinearForecasts(
                sample,
                plain,
                noise,
                average.best().features(),
                serves ? Optional.of(average) : Optional.empty(),
                plan);
        RunPlan later = plan.later(plan.options());
        return new Searched(
                average,
                Optional.empty(),
                0,
                parameters,
                noise,
                Stream.concat(average.warnings().stream(), notes.stream()).toList(),
                new Searched.Later(List::of, () -> forecasts, options -> search.apply(later.later(options))));
    }
}
