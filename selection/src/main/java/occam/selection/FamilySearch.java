package occam.selection;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.family.Family;
import occam.core.family.FamilyPredictor;
import occam.core.family.Response;
import occam.core.fit.WeightPrior;
import occam.core.glm.Glm;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.core.stats.CrossProducts;
import occam.selection.glm.LaplaceScorer;
import occam.selection.glm.SlotPosterior;
import occam.selection.sample.CheckedSampler;
import occam.selection.sample.Sampling;
import occam.selection.search.Effort;
import occam.selection.search.Lazy;
import occam.selection.search.Outcome;
import occam.selection.search.Scorer;
import occam.selection.space.Scored;

/**
 * A search for a yes/no, class or count target. A count's dispersion and the variance of clusters are estimated on the best
 * model and the best model found again, until all stand still. All models then share them.
 */
public final class FamilySearch implements Searched {
    private static final int MOST_ROUNDS = 8;
    /** A fit passes over the rows, so a default search may spend this many times what a Gaussian one does. */
    private static final double BUDGET = 5;

    private final Candidates candidates;
    private final LaplaceScorer scorer;
    private final Execution execution;
    private final ModelAverage average;
    private final Optional<NoiseChoice> choice;
    /** The search without clusters' effects. New rows have none that is known, so forecasts come from it. */
    private final Lazy<FamilySearch> apart;

    /** The averaged weights, by slot. */
    private final double[] weights;

    /** Searches rows that may be anywhere. */
    public FamilySearch(Glm glm, SelectOptions options, Execution execution) {
        this(new FamilyRows(glm), options, execution);
    }

    /** Searches rows that were checked. */
    public FamilySearch(FamilyRows rows, SelectOptions options, Execution execution) {
        Glm glm = rows.glm();
        this.apart = new Lazy<>(() -> rows.apart()
                .map(plain -> new FamilySearch(plain, options, Execution.DEFAULTS.withThreads(execution.threads())))
                .orElse(this));
        requireSuitable(options, glm.response().family());
        this.execution = execution;
        this.candidates = new Candidates(glm.products(), options);
        Effort usual = Subsets.effort(glm.products(), options, execution, ShardRunner.local(execution));
        Effort effort = new Effort(
                usual.tolerance(),
                usual.ranked(),
                usual.kept(),
                usual.seed(),
                usual.deadline(),
                execution,
                usual.runner(),
                BUDGET * usual.budget());
        List<String> notes = new ArrayList<>();
        LaplaceScorer.Start start = start(glm, options, effort, notes);
        List<Scored> known = start.path().top();
        this.scorer = start.scorer();
        this.choice = rows.choice().apply(scorer.glm());
        Scorer enumerated = known.size() < effort.ranked()
                ? scorer
                : scorer.exactAbove(known.get(effort.ranked() - 1).score());
        Strategy.Answer answer = new Strategy(
                        enumerated, effort, scorer.neighbourhoods(), start.path(), path -> sampler(effort, known))
                .run(options.search());
        Outcome found = answer.outcome();
        Outcome outcome =
                found.isSampled() ? found.rankedBy(scorer.rescored(found.top(), effort.ranked()), 0, false) : found;
        this.weights = outcome.means().first;
        notes.addAll(answer.notes());
        notes.addAll(scorer.warnings(outcome.best()));
        Effort later = Effort.serial(effort.tolerance(), effort.kept(), effort.seed());
        this.average = new ModelAverage(
                candidates,
                scorer,
                options,
                effort.toleranceAfter(Double.MAX_VALUE),
                new Strategy.Answer(answer.method(), outcome, notes),
                scorer.glm().clusterVariance() > 0 ? 1 : 0,
                () -> outcome.isSampled()
                        ? outcome.draws()
                        : sampler(later, outcome.top()).briefly().draws());
    }

    /** Fails if an option chooses a prior that a family's search does not have. */
    public static void requireSuitable(SelectOptions options, Family family) {
        if (!options.weightPrior().equals(WeightPrior.ZELLNER)
                || options.minG().isPresent()
                || options.g().equals(GPrior.HYPER_G)
                || options.g().equals(GPrior.ZELLNER_SIOW)) {
            throw new InvalidInputException(
                    "For a %s target, select has Zellner's prior with one g: --g n (the default), bric, bic or a number. Leave out --weight-prior, --alpha, --min-g and other choices of --g.",
                    family);
        }
    }

    private LaplaceScorer.Start start(Glm first, SelectOptions options, Effort effort, List<String> notes) {
        OptionalDouble g = options.g().equals(GPrior.BIC)
                ? OptionalDouble.empty()
                : OptionalDouble.of(options.g()
                        .value(Math.round(first.count()), candidates.space().count())
                        .orElse(first.count()));
        // Both start from no feature, since with too little of either the first search would take in everything.
        Glm glm = first.retuned(first.base(), new double[1][1]).orElse(first);
        for (int round = 0; ; round++) {
            LaplaceScorer.Start start = LaplaceScorer.start(glm, candidates.gram(), candidates.space(), g, effort);
            Optional<Glm> retuned =
                    start.scorer().retuned(start.path().top().get(0).subset());
            if (retuned.isEmpty()) {
                return start;
            }
            if (round == MOST_ROUNDS || effort.deadline().hasPassed()) {
                notes.add(
                        "The best model and the dispersion did not settle together: the dispersion was estimated on another model.");
                return start;
            }
            glm = retuned.get();
        }
    }

    private Sampling sampler(Effort effort, List<Scored> known) {
        return new CheckedSampler(scorer.forSampling(), scorer.proposer(), effort, known);
    }

    /** Returns the target's family and labels. */
    public Response response() {
        return scorer.glm().response();
    }

    /** Fits a few large effects over a background, unless the options or the size leave the average of subsets. */
    public Optional<FamilyPredictor> forecast(Execution how) {
        FamilySearch from = apart.get();
        return Forecaster.suits(average.options())
                ? new FamilyForecaster(
                                from.scorer.glm(),
                                average.options(),
                                from.average.best().features(),
                                how)
                        .fit(from.weights)
                        .map(link -> FamilyPredictor.of(response(), link))
                : Optional.empty();
    }

    /** Returns φ in a count's variance μ + φμ², and otherwise 0. */
    public double dispersion() {
        return scorer.glm().dispersion();
    }

    @Override
    public ModelAverage average() {
        return average;
    }

    @Override
    public CrossProducts plain() {
        return scorer.glm().products();
    }

    @Override
    public ModelAverage forecasting() {
        return apart.get().average;
    }

    @Override
    public Map<String, String> provenance() {
        Map<String, String> all = new LinkedHashMap<>(
                average.options().withFamily(response().family()).provenance());
        choice.ifPresent(chosen -> all.put("noise-chosen", chosen.form()));
        return all;
    }

    @Override
    public Optional<NoiseChoice> choice() {
        return choice;
    }

    @Override
    public FamilyPredictor predictor() {
        return pooled(forecasting());
    }

    /** Returns the stored models of a family's average as one predictor. */
    public static FamilyPredictor pooled(ModelAverage average) {
        PooledPredictor stored = average.predictor();
        return (FamilyPredictor) FamilyPredictor.pooling(
                stored.weights(),
                stored.predictors().stream()
                        .<Predictor>map(model -> ((SlotPosterior) model).predictor())
                        .toList());
    }

    @Override
    public FamilyPredictor predictorOf(List<String> features) {
        return ((SlotPosterior) apart.get().scorer.posterior(candidates.subset(features))).predictor();
    }

    @Override
    public ModelAverage again(SelectOptions options) {
        return new FamilySearch(scorer.glm(), options, Execution.DEFAULTS.withThreads(execution.threads())).average;
    }

    @Override
    public List<String> warnings() {
        return average.warnings();
    }
}
