package occam.selection;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import occam.core.Execution;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.encoding.screen.Overlooked;
import occam.core.fit.Fit;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.fit.ShapeFamily;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.core.stats.CrossProducts;
import occam.selection.rows.NoiseShape;
import occam.selection.search.Lazy;

/** A search under any form of B, named or chosen by {@link RowChecks}. */
public final class NoiseSearch implements Searched {

    private static final String UNCHECKED =
            "Sums cannot be checked for copied rows, far rows, or serial or uneven noise, so the noise is taken to be scalar. Analyse the rows to check them, or name --noise scalar.";

    private final ModelAverage average;
    private final Optional<FittedNoise> noise;
    private final Function<SelectOptions, ModelAverage> search;
    private final CrossProducts plain;
    private final boolean reshaped;
    private final Lazy<ModelAverage> forecasting;
    private final RowChecks.Findings findings;
    private final List<String> notes;

    private NoiseSearch(
            ModelAverage average,
            Optional<FittedNoise> noise,
            CrossProducts searched,
            CrossProducts plain,
            Function<SelectOptions, ModelAverage> search,
            RowChecks.Findings findings,
            List<String> notes) {
        this.average = average;
        this.noise = noise;
        this.plain = plain;
        this.search = search;
        this.findings = findings;
        this.notes = notes;
        this.reshaped = !plain.equals(searched) || average.search().shapes() > 1;
        this.forecasting = new Lazy<>(() -> reshaped
                ? ShapeIntegral.search(plain, plain, Optional.empty(), 0, average.options(), Execution.SERIAL)
                : average);
    }

    /** Searches a design that has the roles which the options' noise needs. */
    public static NoiseSearch run(Design design, SelectOptions options, Execution execution) {
        options.requireConsistent();
        Noise noise = options.noise();
        if (!RowChecks.suit(noise) || (options.namesNoise() && options.outliers() == Outliers.KEEP)) {
            return noise.streams()
                    ? run(noise.products(design, execution), options, execution, ShardRunner.local(execution))
                    : estimated(noise.load(design, execution), options, RowChecks.Findings.NONE, execution);
        }
        RowChecks checks = new RowChecks(
                noise.streams() ? design : noise.load(design, execution),
                rows -> design.lostLabels(rows, execution),
                options,
                execution);
        if (!noise.streams() && (options.namesNoise() || checks.shape().isEmpty())) {
            return estimated(checks.kept().design().load(execution), options, checks.findings(), execution);
        }
        Dataset sample = checks.kept().sample();
        CrossProducts plain = checks.plain(noise, execution);
        CrossProducts shaped = checks.shape().map(NoiseShape::products).orElse(plain);
        Optional<ShapeFamily> family = checks.shape().map(NoiseShape::family);
        double worth = noise.streams() && options.always().isEmpty() ? ShapeIntegral.UNASKED : ShapeIntegral.WANTED;
        Function<SelectOptions, ModelAverage> search =
                changed -> ShapeIntegral.search(shaped, plain, family, worth, changed, execution);
        ModelAverage average = search.apply(options);
        Optional<FittedNoise> effects = noise.streams()
                ? Optional.empty()
                : Optional.of(Fit.of(sample, average.best().features(), ShapeSearch.forShape(options, plain), execution)
                        .noise());
        return new NoiseSearch(
                average,
                effects,
                shaped,
                plain,
                search,
                checks.findings(),
                effects.map(FittedNoise::warnings).orElseGet(() -> overlooked(average, sample, checks.findings())));
    }

    /** Whoever asked for curves, or for the textbook analysis, needs no telling. Clusters' effects pass for curves. */
    private static List<String> overlooked(ModelAverage average, Dataset sample, RowChecks.Findings findings) {
        SelectOptions options = average.options();
        if (options.isTextbook()
                || findings.choice()
                        .flatMap(choice -> NoiseChoice.clustersOf(choice.form()))
                        .isPresent()
                || !options.intercept()
                || average.layout().terms().stream().anyMatch(term -> term.rivals() > 0)) {
            return List.of();
        }
        List<String> names = Overlooked.by(average.posterior(average.best().features()), sample);
        return names.isEmpty()
                ? List.of()
                : List.of("The best model drops " + Words.quoted(names)
                        + ", but its residuals show a curve or a pair with " + (names.size() == 1 ? "it" : "each")
                        + ". Try --nonlinear.");
    }

    /** Searches cross-products, which is enough for scalar noise and known weights. */
    public static NoiseSearch run(
            CrossProducts products, SelectOptions options, Execution execution, ShardRunner runner) {
        Function<SelectOptions, ModelAverage> search = changed -> Subsets.search(products, changed, execution, runner);
        ModelAverage average = search.apply(options);
        Optional<FittedNoise> noise = options.noise().equals(Noise.SCALAR)
                ? Optional.empty()
                : Optional.of(Fit.of(products, average.best().features(), ShapeSearch.forShape(options, products))
                        .noise());
        return new NoiseSearch(
                average,
                noise,
                products,
                products,
                search,
                RowChecks.Findings.NONE,
                options.namesNoise() ? List.of() : List.of(UNCHECKED));
    }

    private static NoiseSearch estimated(
            Dataset rows, SelectOptions options, RowChecks.Findings findings, Execution execution) {
        ShapeSearch shape = new ShapeSearch(
                rows,
                options.noise(),
                ShapeSearch.pilot(rows, rows.layout().termNames(), options.noise(), options, execution),
                options,
                execution);
        ModelAverage average = shape.run();
        return new NoiseSearch(
                average,
                Optional.of(shape.fitted()),
                shape.products(),
                shape.products(),
                shape.search(),
                findings,
                shape.notes());
    }

    /** Returns the posterior over subsets. */
    @Override
    public ModelAverage average() {
        return average;
    }

    /** Returns what {@code --noise auto} chose, if it was left to and had rows to look at. */
    @Override
    public Optional<NoiseChoice> choice() {
        return findings.choice();
    }

    /** Returns the far rows that were set aside, as data rows counted from 1. */
    @Override
    public List<Long> setAside() {
        return findings.setAside();
    }

    /** Returns how many rows were left out as copies of others. */
    @Override
    public long copies() {
        return findings.copies();
    }

    /**
     * Returns the cross-products that forecasts come from: those of the rows kept, under no shape that the user did not
     * name. Whitening changes what a wrong linear model estimates, and such weights forecast worse.
     */
    @Override
    public CrossProducts plain() {
        return plain;
    }

    /** Returns a named B as it was fitted on the best model, unless it is scalar and absorbs nothing. */
    @Override
    public Optional<FittedNoise> noise() {
        return noise;
    }

    /** Returns the posterior over subsets given the {@link #plain} products, searching them if that is yet to be done. */
    @Override
    public ModelAverage forecasting() {
        return forecasting.get();
    }

    /** Returns the options as they describe themselves, and what the checks of the rows decided. */
    @Override
    public Map<String, String> provenance() {
        Map<String, String> all = new LinkedHashMap<>(average.options().provenance());
        all.putIfAbsent("noise", choice().isPresent() ? "auto" : "scalar");
        choice().ifPresent(chosen -> all.put("noise-chosen", chosen.form()));
        if (!setAside().isEmpty()) {
            all.put("set-aside", setAside().stream().map(String::valueOf).collect(Collectors.joining(",")));
        }
        if (copies() > 0) {
            all.put("copies", String.valueOf(copies()));
        }
        return all;
    }

    /** Returns the average of the stored models, whose forecasts allow for a named shape. */
    @Override
    public Predictor predictor() {
        PooledPredictor stored = forecasting().predictor();
        List<LinearPredictor> models =
                stored.predictors().stream().map(LinearPredictor.class::cast).toList();
        return noise.map(shape -> shape.predictor(stored.weights(), models)).orElse(stored);
    }

    /** Returns the regression on these features alone, whose forecasts allow for a named shape. */
    @Override
    public Predictor predictorOf(List<String> features) {
        LinearPredictor best =
                reshaped ? Subsets.posterior(plain, average.options(), features) : average.posterior(features);
        return noise.map(shape -> shape.predictor(Vector.of(1), List.of(best))).orElse(best);
    }

    /** Searches again with other priors, under the same form of the noise. */
    @Override
    public ModelAverage again(SelectOptions options) {
        return search.apply(options);
    }

    /** Returns what the user should know about the search and the shape. */
    @Override
    public List<String> warnings() {
        List<String> all = new ArrayList<>(findings.warnings());
        all.addAll(average.warnings());
        all.addAll(notes);
        return List.copyOf(all);
    }
}
