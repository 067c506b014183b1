package occam.selection;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import occam.core.Execution;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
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
import occam.selection.search.Deadline;
import occam.selection.search.Effort;
import occam.selection.search.Outcome;
import occam.selection.search.Scorer;
import occam.selection.search.Shards;
import occam.selection.search.Stepwise;
import occam.selection.space.Draw;
import occam.selection.space.Subset;
import occam.selection.tree.ZellnerScorer;

/** Searches the subsets of the features, given their cross-products. */
public final class Subsets {
    /** Enough top models for an average, whatever few are ranked. */
    private static final int LEAST_KEPT = 1024;

    /** Nanoseconds of work that a default search may spend: about what starting the JVM takes, and reading the table. */
    private static final double LEAST_BUDGET = 1.2e8;

    private static final double BUDGET_A_CELL = 50;

    private Subsets() {}

    /** Searches on this machine's threads. */
    public static ModelAverage search(CrossProducts products, SelectOptions options, Execution execution) {
        return search(products, options, execution, ShardRunner.local(execution));
    }

    /** Searches with the heavy work done by {@code runner}. The answer is the same wherever that is. */
    public static ModelAverage search(
            CrossProducts products, SelectOptions options, Execution execution, ShardRunner runner) {
        options.noise().requireStreams();
        Effort effort = effort(products, options, execution, runner);
        Candidates candidates = new Candidates(products, options);
        return run(candidates, scorer(candidates, products, options, effort), options, effort);
    }

    /** Returns the features at which a stepwise search ends. Features are scaled by their unshaped products. */
    static List<String> greedy(
            CrossProducts products, CrossProducts unshaped, SelectOptions options, Execution execution) {
        Candidates candidates = new Candidates(products, options);
        Effort effort = effort(products, options, execution, ShardRunner.local(execution));
        Scorer scorer = scorer(candidates, unshaped, options, effort);
        return candidates.features(Stepwise.run(scorer, scorer.neighbourhoods(), effort)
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
        Candidates candidates = new Candidates(products, options);
        Effort effort = Effort.serial(options.tolerance(), kept(options), options.seed());
        return (LinearPosterior) scorer(candidates, products, options, effort).posterior(candidates.subset(features));
    }

    /** Searches with the caller's own evidence for a subset, in place of the weight prior in the options. */
    public static ModelAverage search(
            CrossProducts products, SelectOptions options, SubsetScorer scorer, Execution execution) {
        Effort effort = effort(products, options, execution, ShardRunner.local(execution));
        Candidates candidates = new Candidates(products, options, false);
        Scorer own = new ColumnScorer(candidates.gram(), candidates.space()) {
            @Override
            public Optional<Fit> fit(int[] columns) {
                return scorer.fit(columns).map(fit -> new Fit(fit.logBayesFactor(), fit::posterior));
            }
        };
        return run(candidates, own, options, effort);
    }

    static Scorer scorer(Candidates candidates, CrossProducts unshaped, SelectOptions options, Effort effort) {
        options.requireConsistent();
        if (options.hasClosedForm()) {
            return closedForm(candidates.gram(), candidates, options, effort);
        }
        FitOptions each = options.fitOptions(unshaped.rows(), candidates.space().count());
        return new EvidenceScorer(
                candidates.gram(), candidates.space(), unshaped, each.withAlways(candidates.features(Subset.EMPTY)));
    }

    /** Scores the candidates' models on a Gram of their own or of another shape of the noise. */
    static Scorer closedForm(Gram gram, Candidates candidates, SelectOptions options, Effort effort) {
        ZellnerEvidence evidence = zellner(candidates, options).evidence();
        return candidates.space().units(unit -> unit.shrunk).length == 0
                ? new ZellnerScorer(gram, candidates.space(), evidence)
                : VarianceSearch.scorer(gram, candidates.space(), evidence, effort);
    }

    static ZellnerScorer zellner(Candidates candidates, SelectOptions options) {
        long rows = candidates.gram().products().rows();
        long freedom = candidates.gram().freedom();
        ZellnerEvidence evidence = switch (options.g().rule()) {
            case AUTO ->
                new ZellnerEvidence.Optimised(
                        new ZellnerEvidence.Fixed(options.minG().orElse((double) rows), freedom));
            case FIXED, N, BRIC ->
                new ZellnerEvidence.Fixed(
                        options.g().value(rows, candidates.space().count()).orElseThrow(), freedom);
            case BIC -> new ZellnerEvidence.Schwarz(rows);
            case HYPER_G -> IntegratedG.hyperG(freedom);
            case ZELLNER_SIOW -> IntegratedG.zellnerSiow(freedom, rows);
        };
        return new ZellnerScorer(candidates.gram(), candidates.space(), evidence);
    }

    static int kept(SelectOptions options) {
        return Math.max(LEAST_KEPT, Math.max(options.top(), options.stored()));
    }

    static Effort effort(CrossProducts products, SelectOptions options, Execution execution, ShardRunner runner) {
        Shards shards = new Shards() {
            @Override
            public <R extends Serializable> void run(Job<R> job, int count, Consumer<R> inOrder) {
                runner.<R>run(job::run, count, inOrder);
            }
        };
        return new Effort(
                options.tolerance(),
                options.top(),
                kept(options),
                options.seed(),
                Deadline.after(options.timeLimit()),
                execution,
                shards,
                budget(products, options));
    }

    private static double budget(CrossProducts products, SelectOptions options) {
        boolean frugal =
                options.search() == Search.AUTO && !options.isGiven(SelectOptions.TOLERANCE) && !options.isTextbook();
        return frugal
                ? LEAST_BUDGET
                        + BUDGET_A_CELL
                                * (double) products.rows()
                                * products.layout().width()
                : Double.POSITIVE_INFINITY;
    }

    private static ModelAverage run(Candidates candidates, Scorer scorer, SelectOptions options, Effort effort) {
        return average(candidates, scorer, options, effort, new Strategy(scorer, effort).run(options.search()), 0);
    }

    /** Wraps an answer that covers so many {@link SearchReport#shapes}. */
    static ModelAverage average(
            Candidates candidates,
            Scorer scorer,
            SelectOptions options,
            Effort effort,
            Strategy.Answer answer,
            int shapes) {
        // Later calls may come after a cluster has gone or a deadline has passed, and must not depend on either.
        Effort later = Effort.serial(effort.tolerance(), effort.kept(), effort.seed());
        return new ModelAverage(
                candidates,
                scorer,
                options,
                effort.toleranceAfter(Double.MAX_VALUE),
                answer,
                shapes,
                () -> draws(scorer, later, answer.outcome()));
    }

    private static List<Draw> draws(Scorer scorer, Effort effort, Outcome outcome) {
        return outcome.draws().isEmpty()
                ? new Sampler(scorer, scorer.neighbourhoods(), effort, outcome.top())
                        .briefly()
                        .draws()
                : outcome.draws();
    }
}
