package occam.selection;

import java.util.List;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.fit.FitOptions;
import occam.core.stats.CrossProducts;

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
        if (!options.noise().streams()) {
            throw new InvalidInputException(
                    "--noise %s needs the rows themselves. From statistics, use scalar noise or weights.",
                    options.noise());
        }
        Candidates candidates = new Candidates(products, options);
        return run(candidates, scorer(candidates, products, options), options, Effort.of(options, execution, runner));
    }

    /** Searches under an estimated shape of the noise. Features are scaled by their products without it. */
    static ModelAverage shaped(
            CrossProducts products, CrossProducts unshaped, SelectOptions options, Execution execution) {
        Candidates candidates = new Candidates(products, options);
        Effort effort = Effort.of(options, execution, ShardRunner.local(execution));
        return run(candidates, scorer(candidates, unshaped, options), options, effort);
    }

    /** Returns the features at which a stepwise search ends under that shape. */
    static List<String> greedy(
            CrossProducts products, CrossProducts unshaped, SelectOptions options, Execution execution) {
        Candidates candidates = new Candidates(products, options);
        Target target = new Target(candidates.gram(), candidates.space(), scorer(candidates, unshaped, options));
        Effort effort = Effort.of(options, execution, ShardRunner.local(execution));
        return candidates.features(Stepwise.run(target, new RowCache(target.gram()), effort)
                .top()
                .get(0)
                .subset());
    }

    /** Searches with the caller's own evidence for a subset, in place of the weight prior in the options. */
    public static ModelAverage search(
            CrossProducts products, SelectOptions options, SubsetScorer scorer, Execution execution) {
        Effort effort = Effort.of(options, execution, ShardRunner.local(execution));
        return run(new Candidates(products, options), scorer, options, effort);
    }

    private static SubsetScorer scorer(Candidates candidates, CrossProducts unshaped, SelectOptions options) {
        options.requireConsistent();
        if (options.hasClosedForm()) {
            return zellner(candidates, options);
        }
        FitOptions each = options.fitOptions(unshaped.rows(), candidates.space().count());
        return new EvidenceScorer(candidates.gram(), unshaped, each.withAlways(candidates.features(Subset.EMPTY)));
    }

    static ZellnerScorer zellner(Candidates candidates, SelectOptions options) {
        Gram gram = candidates.gram();
        long rows = gram.products().rows();
        double minG = options.minG().orElse((double) rows);
        return new ZellnerScorer(
                gram,
                ZellnerEvidence.of(
                        options.g(),
                        minG,
                        rows,
                        gram.freedom(),
                        candidates.space().count()));
    }

    private static ModelAverage run(Candidates candidates, SubsetScorer scorer, SelectOptions options, Effort effort) {
        Target target = new Target(candidates.gram(), candidates.space(), scorer);
        Strategy strategy = new Strategy(target, effort);
        Outcome outcome = strategy.run(options.search());
        // Later calls may come after a cluster has gone or a deadline has passed, and must not depend on either.
        Effort later = Effort.of(options, Execution.SERIAL, ShardRunner.local(Execution.SERIAL))
                .until(Deadline.NEVER);
        return new ModelAverage(
                candidates, target, options, outcome, strategy.notes(), () -> draws(target, later, outcome));
    }

    private static List<Draw> draws(Target target, Effort effort, Outcome outcome) {
        return outcome.draws().isEmpty()
                ? new Sampler(target, new RowCache(target.gram()), effort, outcome.top())
                        .briefly()
                        .draws()
                : outcome.draws();
    }
}
