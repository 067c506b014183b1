package occam.selection;

import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import occam.core.fit.noise.Settled;
import occam.core.glm.Glm;
import occam.core.glm.Tuning;
import occam.core.stats.CrossProducts;
import occam.selection.glm.LaplaceScorer;
import occam.selection.search.Effort;
import occam.selection.search.Stepwise;
import occam.selection.space.Subset;

/**
 * Where a family's search starts. The hyperparameters are estimated on the best model that a stepwise search finds, and that is found
 * again, until both stand still. All models then share them.
 *
 * @param settled whether they did
 */
record FamilyStart(Candidates candidates, LaplaceScorer scorer, Stepwise.Path path, boolean settled, RunPlan plan) {
    /** A fit passes over the rows, so a default search may spend this many times what a Gaussian one does. */
    private static final double BUDGET = 5;

    /** The nanoseconds that a search spends on a feature of k weights, over k³. */
    private static final double WIDE_COST = 150;

    /** The share by which a dispersion may be off. */
    private static final double TOLERANCE = 0.01;

    /** The same for the variance of shared effects, each trial of which is costly, and for a first guess at that. */
    static final double SHARED_TOLERANCE = 0.03;

    private static final double GUESS = 0.5;

    /** Takes the products by which features are set aside. */
    static FamilyStart of(Glm first, CrossProducts products, RunPlan plan) {
        SelectOptions options = plan.options();
        FamilySearch.requireSuitable(options, first.response().family());
        double widest = options.timeLimit()
                .map(limit -> Math.cbrt(1e6 * Math.max(300, (double) limit.toMillis()) / WIDE_COST))
                .orElse(Double.POSITIVE_INFINITY);
        Candidates candidates = new Candidates(products, options, true, widest / first.outputs());
        RunPlan early = plan.share(0.6);
        Effort effort = effort(products, early);
        OptionalDouble g = options.g().equals(GPrior.BIC)
                ? OptionalDouble.empty()
                : OptionalDouble.of(options.g()
                        .value(Math.round(first.count()), candidates.space().count() + options.screenedOut())
                        .orElse(first.count()));
        Function<Glm, LaplaceScorer.Start> search =
                glm -> LaplaceScorer.start(glm, candidates.gram(), candidates.space(), g, options.isTextbook(), effort);
        // The hyperparameters start from no feature, since with too little spread the first search would take in
        // everything.
        Glm glm = Tuning.retuned(
                        first,
                        first.base(),
                        new double[first.outputs()][first.outputs()],
                        first.isDependent() ? GUESS : TOLERANCE,
                        early.share(0.3)::isLate)
                .orElse(first);
        Set<Subset> tuned = new HashSet<>();
        Settled<LaplaceScorer.Start> start = Settled.from(
                search.apply(glm),
                last -> Optional.of(last.path().top().get(0).subset())
                        .filter(best -> tuned.add(best) || !glm.isDependent())
                        .flatMap(best -> last.scorer()
                                .retuned(best, glm.isDependent() ? SHARED_TOLERANCE : TOLERANCE, early::isLate))
                        .map(search),
                early::isLate);
        return new FamilyStart(
                candidates,
                start.state().scorer(),
                start.state().path(),
                start.converged() || !glm.hasHyperparameters(),
                plan);
    }

    static Effort effort(CrossProducts products, RunPlan plan) {
        Effort usual = plan.effort(products);
        return usual.with(usual.tolerance(), BUDGET * usual.budget());
    }

    Subset best() {
        return path.top().get(0).subset();
    }
}
