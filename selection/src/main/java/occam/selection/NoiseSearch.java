package occam.selection;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.encoding.screen.Overlooked;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.core.stats.CrossProducts;
import occam.selection.search.Lazy;

/**
 * A search under any form of B, named or chosen by {@link RowChecks}. A named shape whitens the rows, the subsets are searched, and the shape is
 * estimated again on the best model, until that model stands still. All models then share the one shape.
 */
public final class NoiseSearch implements Searched {
    private static final int MOST_ROUNDS = 8;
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
        this.reshaped = !plain.equals(searched);
        this.forecasting =
                new Lazy<>(() -> reshaped ? Subsets.search(plain, average.options(), Execution.SERIAL) : average);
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
        RowChecks checks = new RowChecks(noise.streams() ? design : noise.load(design, execution), options, execution);
        if (!noise.streams()) {
            return estimated(checks.kept().design().load(execution), options, checks.findings(), execution);
        }
        CrossProducts plain = checks.kept().products();
        CrossProducts shaped = checks.shaped();
        Function<SelectOptions, ModelAverage> search = changed -> Subsets.shaped(shaped, plain, changed, execution);
        ModelAverage average = search.apply(options);
        return new NoiseSearch(
                average,
                Optional.empty(),
                shaped,
                plain,
                search,
                checks.findings(),
                overlooked(average, checks.kept().sample()));
    }

    /** Whoever asked for curves, or for the textbook analysis, needs no telling. */
    private static List<String> overlooked(ModelAverage average, Dataset sample) {
        SelectOptions options = average.options();
        if (options.isTextbook()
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
                : Optional.of(Fit.of(products, average.best().features(), forShape(options, products))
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
        long started = System.nanoTime();
        Optional<CrossProducts> unshaped = options.hasClosedForm()
                ? Optional.empty()
                : Optional.of(options.noise()
                        .unshaped(
                                rows, IntStream.range(0, rows.layout().width()).toArray(), execution));
        Fit fit = pilot(rows, options, execution);
        List<List<String>> tried = new ArrayList<>();
        // Greedy rounds cost little, and usually leave only one round for the search that was asked for.
        boolean greedy = true;
        CrossProducts latest = fit.noise().whitened(execution);
        while (true) {
            CrossProducts products = latest;
            Function<SelectOptions, ModelAverage> search =
                    changed -> Subsets.shaped(products, unshaped.orElse(products), changed, execution);
            SelectOptions now = remaining(options, started);
            Optional<ModelAverage> average = greedy ? Optional.empty() : Optional.of(search.apply(now));
            List<String> best = average.map(found -> found.best().features())
                    .orElseGet(() -> Subsets.greedy(products, unshaped.orElse(products), now, execution));
            boolean settled = !tried.isEmpty() && best.equals(tried.get(tried.size() - 1));
            boolean ends = tried.contains(best) || tried.size() >= MOST_ROUNDS || isLate(options, started);
            if (ends && average.isPresent()) {
                return new NoiseSearch(
                        average.get(),
                        Optional.of(fit.noise()),
                        products,
                        products,
                        search,
                        findings,
                        notes(fit, settled));
            }
            if (!settled) {
                fit = Fit.of(rows, best, forShape(options, products), execution);
                latest = fit.noise().whitened(execution);
            }
            if (ends) {
                greedy = false;
                tried.clear();
            }
            tried.add(best);
        }
    }

    /** The first shape comes from all the features if the rows far outnumber them, and otherwise from none. */
    private static Fit pilot(Dataset rows, SelectOptions options, Execution execution) {
        FitOptions ridge = FitOptions.DEFAULTS
                .withNoise(options.noise())
                .withIntercept(options.intercept())
                .withAlways(options.always())
                .withFixed(options.fixed().applicableTo(WeightPrior.SCALAR, options.noise()));
        boolean tall = 2L * rows.layout().width() < rows.size();
        return Fit.of(rows, tall ? rows.layout().termNames() : List.of(), ridge, execution);
    }

    private static FitOptions forShape(SelectOptions options, CrossProducts products) {
        return options.fitOptions(
                products.rows(),
                products.layout().terms().size() - options.always().size());
    }

    private static SelectOptions remaining(SelectOptions options, long started) {
        return options.timeLimit()
                .map(limit -> limit.minusNanos(System.nanoTime() - started))
                .map(left -> options.withTimeLimit(Duration.ofMillis(Math.max(1, left.toMillis()))))
                .orElse(options);
    }

    private static boolean isLate(SelectOptions options, long started) {
        return options.timeLimit()
                .filter(limit -> Duration.ofNanos(System.nanoTime() - started).compareTo(limit) > 0)
                .isPresent();
    }

    private static List<String> notes(Fit fit, boolean settled) {
        List<String> notes = new ArrayList<>(fit.noise().warnings());
        if (!fit.converged()) {
            notes.add("The search for the shape of the noise stopped unconverged.");
        }
        if (!settled) {
            notes.add("The best model and the shape of the noise did not settle together: the shape was estimated on"
                    + " another model. Use compare with --set to weigh the leading models, each under its own shape.");
        }
        return notes;
    }

    /** Returns the posterior over subsets, given the shape. */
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

    /** Returns a named B as it was fitted on the best model, unless it is scalar. */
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

    /** Searches again with other priors, under the same shape. */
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
