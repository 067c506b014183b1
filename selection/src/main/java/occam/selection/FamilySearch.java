package occam.selection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occam.core.fit.noise.Settled;
import occam.core.glm.Glm;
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
import occam.selection.search.Stepwise;
import occam.selection.space.Scored;
import occam.selection.space.Subset;

/**
 * A search for a yes/no, class or count target, and its forecasts.
 *
 * @param subsets its answer
 * @param better a model that is far better than the start, whose quadratic and hyperparameters then suit nothing
 */
record FamilySearch(
        FamilyStart start, ModelAverage subsets, Optional<Subset> better, Lazy<Optional<Predictor>> mixedForecast)
        implements Forecasts {
    private static final double FAR_BETTER = 10;

    /** Searches, and starts again from any model that is far better than the start. */
    static Searched of(FamilyStart start) {
        FamilySearch end = Settled.from(
                        once(start),
                        last -> last.better.map(model ->
                                once(last.start.from(model, last.start.glm()).settling(Set.of()))),
                        start.plan()::isLate)
                .state();
        Glm glm = end.start.glm();
        ModelAverage average = end.subsets;
        RunPlan later = start.plan().later(average.options());
        return new Searched(
                average,
                Optional.of(glm.response()),
                glm.dispersion(),
                glm.parameters(),
                Optional.empty(),
                Stream.concat(glm.notes().stream(), average.warnings().stream()).toList(),
                new Searched.Later(
                        List::of,
                        () -> end,
                        options -> of(FamilyStart.of(glm, average.products(), later.later(options)))
                                .average()));
    }

    private static FamilySearch once(FamilyStart start) {
        RunPlan plan = start.plan();
        LaplaceScorer scorer = start.scorer();
        Glm glm = start.glm();
        Effort effort = FamilyStart.effort(glm.products(), plan);
        Stepwise.Path first = start.found().path(effort.until(effort.deadline().share(0.3)));
        List<Scored> known = first.top();
        Scorer enumerated = known.size() < effort.ranked()
                ? scorer
                : scorer.exactAbove(known.get(effort.ranked() - 1).score());
        Strategy.Answer answer = new Strategy(
                        enumerated, effort, scorer.neighbourhoods(), first, path -> sampler(scorer, effort, known))
                .run(plan.options().search());
        Outcome found = answer.outcome();
        Outcome outcome = found.isSampled() && !plan.isLate()
                ? found.rankedBy(scorer.rescored(found.top(), effort.ranked()), 0, false)
                : found;
        List<String> notes = new ArrayList<>(answer.notes());
        if (!start.settled()) {
            notes.add(
                    "The best model and the spread of the target did not settle together: the spread was estimated on another model.");
        }
        notes.addAll(scorer.warnings(outcome.best()));
        ModelAverage average = new ModelAverage(
                start.candidates(),
                scorer,
                plan.options().withFamily(glm.response().family()),
                effort,
                new Strategy.Answer(answer.method(), outcome, notes),
                glm.parameters().isEmpty() ? 0 : 1,
                brief -> sampler(scorer, brief, outcome.top()));
        boolean restarts = (glm.hasHyperparameters() || !outcome.isWithin(effort.toleranceAfter(Double.MAX_VALUE)))
                && outcome.top().get(0).score() > start.found().fitted().get(0).score() + FAR_BETTER;
        FamilyForecaster forecaster = new FamilyForecaster(
                glm,
                average.options(),
                average.best().features(),
                plan.later(plan.options()).execution());
        return new FamilySearch(
                start,
                average,
                restarts ? Optional.of(outcome.best()) : Optional.empty(),
                new Lazy<>(() -> forecaster.fit(outcome.means().first)));
    }

    private static Sampling sampler(LaplaceScorer scorer, Effort effort, List<Scored> known) {
        return new CheckedSampler(scorer.forSampling(), scorer.proposer(), effort, known);
    }

    @Override
    public Optional<Predictor> forecast() {
        return mixedForecast.get();
    }

    @Override
    public CrossProducts plain() {
        return start.glm().products();
    }

    @Override
    public Predictor pooled() {
        return SlotPosterior.pooled(subsets.predictor());
    }

    @Override
    public Predictor predictorOf(List<String> features) {
        return ((SlotPosterior) start.scorer().posterior(start.candidates().subset(features))).predictor();
    }
}
