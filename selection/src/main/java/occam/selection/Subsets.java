package occam.selection;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import occam.core.Execution;
import occam.core.ShardRunner;
import occam.core.fit.Fit;
import occam.core.predict.LinearPosterior;
import occam.core.stats.CrossProducts;
import occam.selection.linear.ColumnScorer;
import occam.selection.linear.Correlations;
import occam.selection.linear.EvidenceScorer;
import occam.selection.linear.Gram;
import occam.selection.linear.IntegratedG;
import occam.selection.linear.VarianceSearch;
import occam.selection.linear.ZellnerEvidence;
import occam.selection.sample.Sampler;
import occam.selection.search.Effort;
import occam.selection.search.Scorer;
import occam.selection.search.Stepwise;
import occam.selection.space.Subset;
import occam.selection.tree.ZellnerScorer;

/** Searches the subsets of the features, given their cross-products. */
public final class Subsets {

    private Subsets() {}

    /** Searches on this machine's threads. */
    public static ModelAverage search(CrossProducts products, SelectOptions options, Execution execution) {
        return search(products, options, execution, ShardRunner.local(execution));
    }

    /** Searches with the heavy work done by {@code runner}. The answer is the same wherever that is. */
    public static ModelAverage search(
            CrossProducts products, SelectOptions options, Execution execution, ShardRunner runner) {
        options.noise().requireStreams();
        return ShapeIntegral.search(products, products, Optional.empty(), 0, RunPlan.of(options, execution, runner));
    }

    /** Returns the features at which a stepwise search ends. */
    static List<String> greedy(CrossProducts products, CrossProducts unshaped, RunPlan plan) {
        Pilot.Contest contest = contest(products, unshaped, plan);
        return contest.candidates()
                .features(Stepwise.run(contest.scorer(), contest.scorer().neighbourhoods(), plan.effort(products))
                        .top()
                        .get(0)
                        .subset());
    }

    /** Returns the log of the determinant by which {@link ModelPrior#DILUTION} multiplies the prior of a set of features. */
    public static ToDoubleFunction<List<String>> logDilution(
            CrossProducts products, boolean intercept, List<String> forced) {
        Candidates candidates = new Candidates(
                products,
                SelectOptions.DEFAULTS
                        .withIntercept(intercept)
                        .withAlways(forced)
                        .withHeredity(Heredity.NONE),
                false);
        Correlations correlations = new Correlations(candidates.gram(), candidates.space());
        return features -> correlations.logFactor(candidates.subset(features));
    }

    /** Returns the posterior of one model, without a search. */
    static LinearPosterior posterior(CrossProducts products, SelectOptions options, List<String> features) {
        Pilot.Contest contest = contest(products, products, RunPlan.of(options, Execution.SERIAL));
        return (LinearPosterior) contest.scorer().posterior(contest.candidates().subset(features));
    }

    /** Searches with the caller's own evidence for a subset, in place of the weight prior in the options. */
    public static ModelAverage search(
            CrossProducts products, SelectOptions options, SubsetScorer scorer, Execution execution) {
        Effort effort = RunPlan.of(options, execution).effort(products);
        Candidates candidates = new Candidates(products, options, false);
        Scorer own = new ColumnScorer(candidates.gram(), candidates.space()) {
            @Override
            public Optional<Fit> fit(int[] columns) {
                return scorer.fit(columns).map(fit -> new Fit(fit.logBayesFactor(), fit::posterior));
            }
        };
        return average(candidates, own, options, effort, new Strategy(own, effort).run(options.search()), 0);
    }

    /** Returns what competes, and its scorer. Features are scaled by their unshaped products. */
    static Pilot.Contest contest(CrossProducts products, CrossProducts unshaped, RunPlan plan) {
        SelectOptions options = plan.options();
        options.requireConsistent();
        Candidates candidates = new Candidates(products, options);
        return new Pilot.Contest(
                candidates,
                options.hasClosedForm()
                        ? closedForm(candidates.gram(), candidates, options, plan.effort(products))
                        : new EvidenceScorer(
                                candidates.gram(),
                                candidates.space(),
                                unshaped,
                                options.fitOptions(
                                                unshaped.rows(),
                                                candidates.space().count())
                                        .withAlways(candidates.features(Subset.EMPTY))));
    }

    /** Scores the candidates' models on a Gram of their own or of another shape of the noise. */
    static Scorer closedForm(Gram gram, Candidates candidates, SelectOptions options, Effort effort) {
        ZellnerEvidence evidence = evidence(candidates, options);
        return candidates.space().units(unit -> unit.shrunk).length == 0
                ? new ZellnerScorer(gram, candidates.space(), evidence)
                : VarianceSearch.scorer(gram, candidates.space(), evidence, effort);
    }

    static ZellnerEvidence evidence(Candidates candidates, SelectOptions options) {
        long rows = candidates.gram().products().rows();
        long freedom = candidates.gram().freedom();
        return switch (options.g().rule()) {
            case AUTO ->
                new ZellnerEvidence.Optimised(
                        new ZellnerEvidence.Fixed(options.minG().orElse((double) rows), freedom));
            case FIXED, N, BRIC ->
                new ZellnerEvidence.Fixed(
                        options.g()
                                .value(rows, candidates.space().count() + options.screenedOut())
                                .orElseThrow(),
                        freedom);
            case BIC -> new ZellnerEvidence.Schwarz(rows);
            case HYPER_G -> IntegratedG.hyperG(freedom);
            case ZELLNER_SIOW -> IntegratedG.zellnerSiow(freedom, rows);
        };
    }

    /** Wraps an answer that covers so many {@link SearchReport#shapes}. */
    static ModelAverage average(
            Candidates candidates,
            Scorer scorer,
            SelectOptions options,
            Effort effort,
            Strategy.Answer answer,
            int shapes) {
        return new ModelAverage(
                candidates,
                scorer,
                options,
                effort,
                answer,
                shapes,
                later -> new Sampler(
                        scorer, scorer.neighbourhoods(), later, answer.outcome().top()));
    }
}
