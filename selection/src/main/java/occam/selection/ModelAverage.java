package occam.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import occam.core.Require;
import occam.core.data.Layout;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPosterior;
import occam.core.predict.PooledPredictor;
import occam.core.probability.Distribution;
import occam.core.probability.LogSum;
import occam.core.stats.CrossProducts;
import occam.selection.SearchReport.Accuracy;
import occam.selection.glm.LaplaceScorer;
import occam.selection.linear.Gram;
import occam.selection.linear.RowCache;
import occam.selection.linear.SweptModel;
import occam.selection.sample.Sampling;
import occam.selection.search.Effort;
import occam.selection.search.Ensemble;
import occam.selection.search.Lazy;
import occam.selection.search.Outcome;
import occam.selection.search.Scorer;
import occam.selection.search.Tally;
import occam.selection.space.Draw;
import occam.selection.space.ModelSpace;
import occam.selection.space.Scored;
import occam.selection.space.SizePrior;
import occam.selection.space.Subset;

/**
 * The posterior over subsets of the features. It is immutable and safe to share. Maps follow the table's column order.
 * Probabilities and moments are as accurate as {@link #search} says; {@link #pooled} has the rest.
 */
public final class ModelAverage {
    /** A predictor needs no more models once they hold this much probability. */
    private static final double ENOUGH = 0.999;

    private static final double REPRESENTATIVE = 0.99;
    private static final double NEGLIGIBLE = 1e-12;

    /** A smaller sample of models is noisier than the top models are biased. */
    private static final int LEAST_SAMPLE = 20;

    private final Candidates candidates;
    private final Layout layout;
    private final Scorer scorer;
    private final SelectOptions options;
    private final Search method;
    private final int shapes;
    private final boolean converged;
    private final Outcome outcome;
    private final List<String> warnings;
    private final Map<String, Double> inclusion;
    /** The log Bayes factors of the categories that were eliminated, and not searched. */
    private final Map<String, Double> eliminated;

    private final Lazy<SearchReport> report = new Lazy<>(this::reported);
    private final Lazy<Ensemble> ensemble;
    private final Lazy<SubstituteSets> sets;
    private final Lazy<PriorSearch.Sums> priorSums;

    ModelAverage(
            Candidates candidates,
            Scorer scorer,
            SelectOptions options,
            Effort effort,
            Strategy.Answer answer,
            int shapes,
            Function<Effort, Sampling> sampler) {
        double acceptable = effort.toleranceAfter(Double.MAX_VALUE);
        this.candidates = candidates;
        this.eliminated = Map.of();
        Layout columns = candidates.gram().products().layout();
        this.layout =
                scorer instanceof LaplaceScorer family ? family.glm().response().coefficients(columns) : columns;
        this.scorer = scorer;
        this.options = options;
        this.method = answer.method();
        this.shapes = shapes;
        this.converged =
                answer.outcome().isWithin(acceptable) && !answer.outcome().apart() && candidates.isComplete();
        this.outcome = answer.outcome();
        this.warnings = SearchWarnings.of(candidates, answer, acceptable);
        this.inclusion = inclusionIn(outcome.means());
        // Later calls may come after a cluster has gone or a deadline has passed, and must not depend on either.
        Effort later = Effort.serial(effort.tolerance(), effort.kept(), effort.seed());
        Supplier<List<Draw>> sample =
                () -> outcome.draws().isEmpty() ? sampler.apply(later).briefly().draws() : outcome.draws();
        this.ensemble = new Lazy<>(() -> Ensemble.of(scorer, outcome, sample));
        this.priorSums = new Lazy<>(() -> PriorSearch.run(scorer, options.seed()));
        this.sets = new Lazy<>(() -> new SubstituteSets(candidates, outcome, this::probabilityOfAtLeast));
    }

    private ModelAverage(ModelAverage searched, Map<String, Double> eliminated) {
        this.eliminated = eliminated;
        this.candidates = searched.candidates;
        this.layout = searched.layout;
        this.scorer = searched.scorer;
        this.options = searched.options;
        this.method = searched.method;
        this.shapes = Math.max(searched.shapes, eliminated.isEmpty() ? 0 : 1);
        this.converged = searched.converged;
        this.outcome = searched.outcome;
        this.warnings = searched.warnings;
        this.ensemble = searched.ensemble;
        this.priorSums = searched.priorSums;
        this.sets = searched.sets;
        this.inclusion = inclusionIn(outcome.means());
    }

    /** Returns the average with more features, each independent of the others given its log Bayes factor beside the best model. */
    ModelAverage with(Map<String, Double> logBayesFactors) {
        return new ModelAverage(this, logBayesFactors);
    }

    private List<String> eliminatedInBest() {
        return eliminated.keySet().stream()
                .filter(name -> inclusionOfEliminated(name) > 0.5)
                .sorted()
                .toList();
    }

    private double inclusionOfEliminated(String name) {
        int count = candidates.space().count() + eliminated.size() + options.screenedOut();
        double logOdds = eliminated.getOrDefault(name, Double.NEGATIVE_INFINITY);
        return logOdds == Double.NEGATIVE_INFINITY
                ? 0
                : 1
                        / (1
                                + Math.exp(-logOdds
                                        - options.modelPrior()
                                                .resolved(count, candidates.rows())
                                                .logStep(
                                                        outcome.best().size()
                                                                + (int) eliminated.values().stream()
                                                                        .filter(other -> other > Math.max(0, logOdds))
                                                                        .count(),
                                                        count)));
    }

    /** Returns the names of the features and their columns. A multinomial has one for each later class, as in {@code age[high]}. */
    public Layout layout() {
        return layout;
    }

    /** Returns the cross-products that were searched. */
    public CrossProducts products() {
        return candidates.gram().products();
    }

    /** Returns the number of rows. */
    public long rows() {
        return candidates.gram().products().rows();
    }

    /** Returns the options that were asked for. */
    public SelectOptions options() {
        return options;
    }

    /** Returns the model prior with the numbers that this problem gave it. */
    public ModelPrior modelPrior() {
        return candidates.prior();
    }

    /** Returns what the user should know before trusting the answer. */
    public List<String> warnings() {
        return warnings;
    }

    /** Returns how the answer was found and how accurate it is. */
    public SearchReport search() {
        return report.get();
    }

    private SearchReport reported() {
        return new SearchReport(
                method,
                outcome.models(),
                outcome.isSampled()
                        ? Accuracy.SAMPLED
                        : !outcome.isExact()
                                ? Accuracy.BOUNDED
                                : shapes == 0 && options.screenedOut() == 0
                                        ? Accuracy.EXACT
                                        : shapes <= 1 ? Accuracy.CONDITIONAL : Accuracy.INTEGRATED,
                outcome.error(),
                converged,
                outcome.rankingProven(),
                outcome.chains().stream().map(this::inclusionIn).toList(),
                shapes);
    }

    /** Returns each feature's posterior probability of being in the model. */
    public Map<String, Double> inclusion() {
        return inclusion;
    }

    /**
     * Returns the probability that the model holds any of these features. It is as accurate as {@link #inclusion} if one
     * of them is needed by all the others, and otherwise as {@link #pooled} is.
     */
    public double probabilityOfAny(List<String> features) {
        DoubleSummaryStatistics each = features.stream()
                .mapToDouble(name -> inclusion.getOrDefault(name, 0.0))
                .summaryStatistics();
        double most = Math.max(0, each.getMax());
        double sum = each.getSum();
        if (most == 1 || sum - most < NEGLIGIBLE) {
            return most;
        }
        List<Integer> units = features.stream()
                .map(name -> candidates.unitOf(layout.term(name)))
                .filter(unit -> unit >= 0)
                .distinct()
                .toList();
        List<Integer> free = units.stream()
                .filter(unit -> Arrays.stream(candidates.space().unit(unit).needs)
                        .noneMatch(any -> Arrays.stream(any).allMatch(units::contains)))
                .toList();
        return free.size() <= 1
                ? most
                : Math.min(
                        sum,
                        Math.max(most, ensemble.get().probability(ensemble.get().holding(free, 1))));
    }

    /** Returns each feature's probability before the target is seen. Where no formula gives it, this takes a short search. */
    public PriorInclusion priorInclusion() {
        Optional<double[]> summed = SizePrior.inclusion(candidates.space());
        double[] byUnit = summed.orElseGet(() -> priorSums.get().inclusion());
        return new PriorInclusion(
                byFeature(term -> eliminated.containsKey(layout.termNames().get(term))
                        ? Arrays.stream(byUnit).average().orElse(0.5)
                        : inclusionIn(byUnit, term)),
                summed.isPresent() ? 0 : priorSums.get().error());
    }

    /** Returns the features that are in every model. */
    public List<String> forced() {
        return candidates.features(Subset.EMPTY);
    }

    /** Returns the most probable model. */
    public RankedModel best() {
        return describe(outcome.top().get(0));
    }

    /** Returns the most probable models, best first, as many as {@link SelectOptions#top} asks for. */
    public List<RankedModel> topModels() {
        return topModels(options.top());
    }

    /** Returns up to {@code count} of the best models that the search kept, which are at least 1,024 if there are. */
    public List<RankedModel> topModels(int count) {
        return outcome.top().stream().limit(count).map(this::describe).toList();
    }

    /** Returns the median-probability model: the features with a probability of one half or more. */
    public List<String> medianModel() {
        return inclusion.entrySet().stream()
                .filter(entry -> entry.getValue() >= 0.5 - 1e-12)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Returns Occam's window: of the models kept, those at most {@code ratio} times less probable than the best. */
    public List<RankedModel> occamsWindow(double ratio) {
        double floor = outcome.top().get(0).score() - Math.log(Require.positive("The window's ratio", ratio));
        return outcome.top().stream()
                .takeWhile(model -> model.score() >= floor)
                .map(this::describe)
                .toList();
    }

    /** Returns whether the models kept reach past the edge of {@link #occamsWindow}, so that it lacks none found. */
    public boolean keptAllWithin(double ratio) {
        return occamsWindow(ratio).size() < RunPlan.kept(options);
    }

    /** Returns the posterior probability that the model has 0, 1, 2, … features, forced ones included. */
    public Vector sizePosterior() {
        return bySize(size -> outcome.means().sizes[size]);
    }

    /** Returns the prior on the same scale, unless heredity or dilution among many features makes it too costly to sum. */
    public Optional<Vector> sizePrior() {
        if (modelPrior().dilutes()) {
            return Optional.of(priorSums.get())
                    .filter(sums -> sums.error() == 0)
                    .map(sums -> bySize(size -> sums.sizes()[size]));
        }
        return SizePrior.logMassBySize(candidates.space()).map(logMass -> {
            double logTotal = LogSum.of(logMass);
            return bySize(size -> Math.exp(logMass[size] - logTotal));
        });
    }

    /** Returns the averaged coefficient of each encoded column. A numeric feature's column has the feature's name. */
    public Map<String, Coefficient> coefficients() {
        Map<String, Coefficient> coefficients = new LinkedHashMap<>();
        Tally means = outcome.means();
        for (int term = 0; term < layout.terms().size(); term++) {
            String feature = layout.termNames().get(term);
            for (int column : layout.columnsOf(term)) {
                double given = isOwnEffect(column) ? inclusionOfEliminated(feature) : 0;
                coefficients.put(
                        layout.columns().get(column),
                        Coefficient.of(
                                feature,
                                inclusionIn(means.inclusion, term),
                                means.first[column] + given,
                                means.second[column] + given));
            }
        }
        return Collections.unmodifiableMap(coefficients);
    }

    /** Returns whether a coefficient is that of an eliminated category's effect on its own linear predictor, which is 1. */
    boolean isOwnEffect(int column) {
        int term = layout.termOf(column);
        int[] columns = layout.columnsOf(term);
        return eliminated.containsKey(layout.termNames().get(term))
                && (column - columns[0]) % (Math.round(Math.sqrt(columns.length)) + 1) == 0;
    }

    /** Returns the {@link #intercept}, or a multinomial's one for each class after the first. */
    public List<Double> intercepts() {
        return scorer instanceof LaplaceScorer family ? family.intercepts(outcome.means().first) : List.of(intercept());
    }

    /** Returns the averaged intercept, or 0 if the models have none. */
    public double intercept() {
        if (scorer instanceof LaplaceScorer) {
            return intercepts().get(0);
        }
        var products = candidates.gram().products();
        double intercept = products.mean(layout.width());
        for (int column = 0; column < layout.width(); column++) {
            intercept -= outcome.means().first[column] * products.mean(column);
        }
        return options.intercept() ? intercept : 0;
    }

    /** Returns the best model's R² by least squares, within any absorbed levels, or, under a family, the share of the deviance that it explains. */
    public double rSquared() {
        if (scorer instanceof LaplaceScorer family) {
            return family.explained(outcome.best());
        }
        Gram gram = candidates.gram();
        return 1 - gram.baseShare() * gram.unexplained(candidates.space().columns(outcome.best()));
    }

    /**
     * Returns the R² that the best model loses without each feature or, if the feature is not in it, gains with it. The
     * members of a group each have the group's gain; a feature that is forced or set aside has 0.
     */
    public Map<String, Double> gainInRSquared() {
        if (scorer instanceof LaplaceScorer family) {
            double[] gains = family.gains(outcome.best());
            return byFeature(
                    term -> candidates.unitOf(term) < 0 ? gainOfEliminated(term) : gains[candidates.unitOf(term)]);
        }
        SweptModel best = new SweptModel(
                candidates.gram(),
                candidates.space(),
                candidates.space().units(unit -> true),
                new RowCache(candidates.gram()));
        best.moveTo(outcome.best());
        double unexplained = candidates.gram().baseShare();
        return byFeature(term -> candidates.unitOf(term) < 0
                ? gainOfEliminated(term)
                : unexplained * best.effect(candidates.unitOf(term)).gain());
    }

    /** The share of what is left unexplained is the one that would give a single column so much evidence. */
    private double gainOfEliminated(int term) {
        double nats = eliminated.getOrDefault(layout.termNames().get(term), 0.0);
        return nats > 0 ? (rSquared() - 1) * Math.expm1(-2 * nats / (double) rows()) : 0;
    }

    /** Returns the posterior of one model, such as one of {@link #topModels}. Forced features are always in it. */
    public LinearPosterior posterior(List<String> features) {
        if (scorer instanceof LaplaceScorer) {
            throw new IllegalStateException(
                    "A family's models are no linear regressions. Ask the selection for bestModel().");
        }
        return (LinearPosterior) scorer.posterior(candidates.subset(features));
    }

    /** Returns the posterior of each column's coefficient in one model, under any family. */
    public IntFunction<Distribution> coefficientsIn(List<String> features) {
        return scorer.posterior(candidates.subset(features))::coefficient;
    }

    /** Returns the sets of substitutes whose own probabilities hide how many of them are needed. */
    public List<Substitutes> substitutes() {
        return sets.get().misleading();
    }

    /**
     * Returns the smallest sets that each hold a feature that matters with probability 0.95 or more, in the order of the table. No two share a
     * feature, and a set's features are alike. One that is so probable alone is a set of one; forced features are in none.
     */
    public List<Substitutes> sets() {
        return Stream.concat(
                        sets.get().credible(ensemble),
                        eliminated.keySet().stream()
                                .map(name -> new Substitutes(List.of(name), 1, inclusionOfEliminated(name)))
                                .filter(set -> set.probability() >= Substitutes.CREDIBLE))
                .sorted(Comparator.comparingInt(
                        set -> layout.term(set.features().get(0))))
                .toList();
    }

    /** Returns what each feature is worth to someone who keeps only some. One that is set aside is redundant. */
    public Map<String, Credit> credits() {
        List<Credit> credits = sets.get().credits();
        return byFeature(term -> candidates.unitOf(term) >= 0
                ? credits.get(candidates.unitOf(term))
                : new Credit(
                        inclusionIn(outcome.means().inclusion, term),
                        !candidates.isForced(term) && !layout.terms().get(term).isEffect()));
    }

    /** Where one of the units may be needed, adding up the few models that lack them all is exact, and quick. */
    private double probabilityOfAtLeast(List<Integer> units, int count) {
        double expected = units.stream()
                .mapToDouble(unit -> outcome.means().inclusion[unit])
                .sum();
        Optional<Double> logNone = count == 1
                        && expected >= Substitutes.NEEDED
                        && outcome.isExact()
                        && scorer.space().isSmall()
                ? scorer.pruner(Subset.EMPTY).map(pruner -> pruner.logTotalWithout(units))
                : Optional.empty();
        return logNone.map(log -> -Math.expm1(log - outcome.logTotal()))
                .orElseGet(() -> ensemble.get().probability(ensemble.get().holding(units, count)));
    }

    /** Returns the distributions pooled over all the models: intervals, signs, jointness and forecasts. */
    public PooledPosterior pooled() {
        Subset best = outcome.best();
        return new PooledPosterior(
                candidates,
                layout,
                ensemble.get(),
                inclusion,
                this::isOwnEffect,
                unit -> scorer.posterior(best.contains(unit) ? best : best.flip(unit)));
    }

    /**
     * Returns the models that {@link #predictor} averages, best first: at most {@link SelectOptions#stored}. They are the
     * top models if those hold 99% of the probability. Otherwise the less probable of them make way for a sample of all
     * the others, because the top models alone are smaller than the posterior's and would forecast worse.
     */
    public List<RankedModel> storedModels() {
        Map<Subset, Scored> known = new HashMap<>();
        outcome.top().forEach(model -> known.put(model.subset(), model));
        return stored().members().stream()
                .map(model -> known.computeIfAbsent(model.subset(), subset -> new Scored(subset, scorer.score(subset))))
                .filter(model -> model.score() > Double.NEGATIVE_INFINITY)
                .sorted()
                .map(this::describe)
                .toList();
    }

    /** Returns the average of the stored models, which is small enough to save and quick to apply. */
    public PooledPredictor predictor() {
        return stored().predictor();
    }

    private Ensemble stored() {
        List<Ensemble.Member> top = new ArrayList<>();
        double held = 0;
        while (top.size() < Math.min(options.stored(), outcome.top().size()) && held < ENOUGH) {
            Scored model = outcome.top().get(top.size());
            top.add(Ensemble.Member.of(
                    scorer,
                    model.subset(),
                    Math.exp(model.score() - outcome.top().get(0).score())));
            held += outcome.probability(model);
        }
        return held >= REPRESENTATIVE || options.stored() < LEAST_SAMPLE
                ? new Ensemble(top)
                : ensemble.get().thinned(options.stored());
    }

    private RankedModel describe(Scored model) {
        ModelSpace space = candidates.space();
        List<String> searched = candidates.features(model.subset());
        List<String> held = eliminatedInBest();
        return new RankedModel(
                held.isEmpty()
                        ? searched
                        : layout.termNames().stream()
                                .filter(name -> searched.contains(name) || held.contains(name))
                                .toList(),
                model.score()
                        - space.logPrior(model.subset())
                        + held.stream().mapToDouble(eliminated::get).sum(),
                outcome.probability(model)
                        * eliminated.keySet().stream()
                                .mapToDouble(this::inclusionOfEliminated)
                                .reduce(1, (all, p) -> all * Math.max(p, 1 - p)));
    }

    private Vector bySize(IntToDoubleFunction probability) {
        int forced = candidates.forcedTerms().length + eliminatedInBest().size();
        int largest = Math.min(candidates.space().maxSize(), largestSize());
        return Vector.tabulate(
                forced + largest + 1, size -> size < forced ? 0 : probability.applyAsDouble(size - forced));
    }

    /** A feature has at least one column unless it rides along in a group. */
    private int largestSize() {
        ModelSpace space = candidates.space();
        int[] spare = new int[space.count()];
        Arrays.setAll(spare, u -> Math.max(0, space.unit(u).terms.length - space.unit(u).columns.length));
        return space.maxRank() + Arrays.stream(spare).sum();
    }

    private <T> Map<String, T> byFeature(IntFunction<T> value) {
        Map<String, T> byName = new LinkedHashMap<>();
        for (int term = 0; term < layout.terms().size(); term++) {
            byName.put(layout.termNames().get(term), value.apply(term));
        }
        return Collections.unmodifiableMap(byName);
    }

    private Map<String, Double> inclusionIn(Tally means) {
        return byFeature(term -> inclusionIn(means.inclusion, term));
    }

    private double inclusionIn(double[] byUnit, int term) {
        int unit = candidates.unitOf(term);
        return unit >= 0
                ? Math.max(0, Math.min(1, byUnit[unit]))
                : candidates.isForced(term)
                        ? 1
                        : inclusionOfEliminated(layout.termNames().get(term));
    }

    Candidates candidates() {
        return candidates;
    }

    Scorer scorer() {
        return scorer;
    }

    Ensemble ensemble() {
        return ensemble.get();
    }
}
