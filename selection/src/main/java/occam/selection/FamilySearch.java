package occam.selection;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.family.Family;
import occam.core.family.FamilyPredictor;
import occam.core.family.Response;
import occam.core.fit.WeightPrior;
import occam.core.fit.noise.Settled;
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
import occam.selection.space.Subset;

/** A search for a yes/no, class or count target. */
final class FamilySearch implements Searched, Forecasts {
    private static final double FAR_BETTER = 10;

    private final FamilyStart start;
    private final Optional<Subset> better;
    private final Candidates candidates;
    private final LaplaceScorer scorer;
    private final RunPlan later;
    private final ModelAverage average;

    private final Lazy<Optional<Predictor>> forecast = new Lazy<>(this::fitForecast);

    /** The averaged weights, by slot. */
    private final double[] weights;

    /** Searches, and starts again from any model that is far better than the start, whose quadratic and hyperparameters then suit nothing. */
    static FamilySearch of(FamilyStart start) {
        return Settled.from(
                        new FamilySearch(start),
                        last -> last.better.map(model -> new FamilySearch(
                                last.start.from(model, last.scorer.glm()).settling(Set.of()))),
                        start.plan()::isLate)
                .state();
    }

    private FamilySearch(FamilyStart start) {
        this.start = start;
        RunPlan plan = start.plan();
        this.candidates = start.candidates();
        this.scorer = start.scorer();
        this.later = plan.later(plan.options());

        Effort effort = FamilyStart.effort(scorer.glm().products(), plan);
        List<Scored> known = start.path().top();
        Scorer enumerated = known.size() < effort.ranked()
                ? scorer
                : scorer.exactAbove(known.get(effort.ranked() - 1).score());
        Strategy.Answer answer = new Strategy(
                        enumerated, effort, scorer.neighbourhoods(), start.path(), path -> sampler(effort, known))
                .run(plan.options().search());
        Outcome found = answer.outcome();
        Outcome outcome = found.isSampled() && !plan.isLate()
                ? found.rankedBy(scorer.rescored(found.top(), effort.ranked()), 0, false)
                : found;
        this.weights = outcome.means().first;
        this.better = Optional.of(outcome.best())
                .filter(any -> (scorer.glm().hasHyperparameters()
                                || !outcome.isWithin(effort.toleranceAfter(Double.MAX_VALUE)))
                        && outcome.top().get(0).score() > known.get(0).score() + FAR_BETTER);
        List<String> notes = new ArrayList<>(answer.notes());
        if (!start.settled()) {
            notes.add(
                    "The best model and the spread of the target did not settle together: the spread was estimated on another model.");
        }
        notes.addAll(scorer.warnings(outcome.best()));
        Effort brief = Effort.serial(effort.tolerance(), effort.kept(), effort.seed());
        this.average = new ModelAverage(
                candidates,
                scorer,
                plan.options().withFamily(scorer.glm().response().family()),
                effort.toleranceAfter(Double.MAX_VALUE),
                new Strategy.Answer(answer.method(), outcome, notes),
                scorer.glm().parameters().isEmpty() ? 0 : 1,
                () -> outcome.isSampled()
                        ? outcome.draws()
                        : sampler(brief, outcome.top()).briefly().draws());
    }

    /** Fails if an option chooses a prior that a family's search does not have. */
    static void requireSuitable(SelectOptions options, Family family) {
        if (!options.weightPrior().equals(WeightPrior.ZELLNER)
                || options.minG().isPresent()
                || options.g().equals(GPrior.HYPER_G)
                || options.g().equals(GPrior.ZELLNER_SIOW)) {
            throw new InvalidInputException(
                    "For a %s target, select has Zellner's prior with one g: --g n (the default), bric, bic or a number. Leave out --weight-prior, --alpha, --min-g and other choices of --g.",
                    family);
        }
    }

    private Sampling sampler(Effort effort, List<Scored> known) {
        return new CheckedSampler(scorer.forSampling(), scorer.proposer(), effort, known);
    }

    @Override
    public Optional<Response> response() {
        return Optional.of(scorer.glm().response());
    }

    @Override
    public Optional<Predictor> forecast() {
        return forecast.get();
    }

    private Optional<Predictor> fitForecast() {
        Glm glm = scorer.glm();
        return Forecaster.suits(average.options(), glm.products(), FamilyForecaster.fits(glm))
                ? new FamilyForecaster(glm, average.options(), average.best().features(), later.execution())
                        .fit(weights)
                        .map(link -> FamilyPredictor.of(glm.response(), link))
                : Optional.empty();
    }

    @Override
    public double dispersion() {
        return scorer.glm().dispersion();
    }

    @Override
    public Map<String, Double> parameters() {
        return scorer.glm().parameters();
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
    public ModelAverage subsets() {
        return average;
    }

    @Override
    public Forecasts forecasts() {
        return this;
    }

    @Override
    public Predictor pooled() {
        PooledPredictor stored = average.predictor();
        return FamilyPredictor.pooling(
                stored.weights(),
                stored.predictors().stream()
                        .<Predictor>map(model -> ((SlotPosterior) model).predictor())
                        .toList());
    }

    @Override
    public Predictor predictorOf(List<String> features) {
        return ((SlotPosterior) scorer.posterior(candidates.subset(features))).predictor();
    }

    @Override
    public ModelAverage again(SelectOptions options) {
        return of(FamilyStart.of(scorer.glm(), average.products(), later.later(options))).average;
    }

    @Override
    public List<String> warnings() {
        return Stream.concat(scorer.glm().notes().stream(), average.warnings().stream())
                .toList();
    }
}
