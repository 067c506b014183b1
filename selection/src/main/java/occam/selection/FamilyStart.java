package occam.selection;

import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import occam.core.InvalidInputException;
import occam.core.family.Family;
import occam.core.fit.WeightPrior;
import occam.core.fit.noise.Settled;
import occam.core.glm.Glm;
import occam.core.glm.Peak;
import occam.core.glm.Tuning;
import occam.core.stats.CrossProducts;
import occam.selection.glm.LaplaceScorer;
import occam.selection.search.Effort;
import occam.selection.space.Subset;

/**
 * Where a family's search starts. The hyperparameters are estimated on the best model that a stepwise search finds, and that is found
 * again, until both stand still. All models then share them.
 *
 * @param settled whether they did
 */
record FamilyStart(Candidates candidates, LaplaceScorer.Start found, boolean settled, RunPlan plan) {
    /** A fit passes over the rows, so a default search may spend this many times what a Gaussian one does. */
    private static final double BUDGET = 5;

    /** The nanoseconds that a search spends on a feature of k weights, over k³. */
    private static final double WIDE_COST = 150;

    /** The share by which a dispersion may be off. */
    private static final double TOLERANCE = 0.01;

    /** The same for the variance of shared effects, each trial of which is costly, and for a first guess at that. */
    static final double SHARED_TOLERANCE = 0.03;

    private static final double GUESS = 0.5;

    /** A model pays about the deviance that it explains over g. With g = m, huge counts would pay thousands of nats, and idle features enter to lessen that. */
    private static final double MOST_PENALTY = 10;

    /** Takes the products by which features are set aside. The hyperparameters start from no feature, since with too little spread the first search would take in everything. */
    static FamilyStart of(Glm first, CrossProducts products, RunPlan plan) {
        requireSuitable(plan.options(), first.response().family());
        Glm glm = Tuning.retuned(
                        first,
                        first.base(),
                        new double[first.outputs()][first.outputs()],
                        first.isDependent() ? GUESS : TOLERANCE,
                        plan.share(0.2)::isLate)
                .orElse(first);
        double widest = plan.options()
                .timeLimit()
                .map(limit -> Math.cbrt(1e6 * Math.max(300, (double) limit.toMillis()) / WIDE_COST))
                .orElse(Double.POSITIVE_INFINITY);
        return searched(
                        glm,
                        new Candidates(products, plan.options(), true, widest / glm.outputs(), worth(glm, plan)),
                        plan,
                        Subset.EMPTY,
                        glm.base())
                .settling(Set.of());
    }

    /** A few features fit a rare event by chance, however many rows lack it. So the rows count as no more than the target's bits. */
    private static long worth(Glm glm, RunPlan plan) {
        long rows = glm.products().rows();
        return plan.options().isTextbook() ? rows : Math.min(rows, Math.round(glm.deviance() / (2 * Math.log(2))));
    }

    private static FamilyStart searched(Glm glm, Candidates candidates, RunPlan plan, Subset first, Peak at) {
        SelectOptions options = plan.options();
        OptionalDouble g = options.g().equals(GPrior.BIC)
                ? OptionalDouble.empty()
                : OptionalDouble.of(options.g()
                        .value(Math.round(glm.count()), candidates.space().count() + options.screenedOut())
                        .orElseGet(() -> options.isTextbook()
                                ? glm.count()
                                : Math.max(glm.count(), glm.deviance() / MOST_PENALTY)));
        LaplaceScorer.Start start = LaplaceScorer.start(
                glm,
                candidates.gram(),
                candidates.space(),
                g,
                options.isTextbook(),
                effort(candidates.gram().products(), plan.share(first.size() == 0 ? 0.6 : 0.3)),
                first,
                at);
        return new FamilyStart(candidates, start, !glm.hasHyperparameters(), plan);
    }

    /** Searches again from a model, since a quadratic far from the peak can lead anywhere. */
    FamilyStart from(Subset model, Glm glm) {
        return searched(glm, candidates, plan, model, scorer().peak(model));
    }

    /** Goes on until the hyperparameters stand still, given the model that they suit already, if any. */
    FamilyStart settling(Set<Subset> suited) {
        boolean shared = scorer().glm().isDependent();
        RunPlan early = plan.share(0.5);
        Set<Subset> tuned = new HashSet<>(suited);
        Settled<FamilyStart> end = Settled.from(
                this,
                last -> Optional.of(last.best())
                        .filter(best -> tuned.add(best) || !shared)
                        .flatMap(best ->
                                last.scorer().retuned(best, shared ? SHARED_TOLERANCE : TOLERANCE, early::isLate))
                        .map(glm -> last.from(last.best(), glm)),
                early::isLate);
        return new FamilyStart(candidates, end.state().found, settled || end.converged(), plan);
    }

    static Effort effort(CrossProducts products, RunPlan plan) {
        Effort usual = plan.effort(products);
        return usual.with(usual.tolerance(), BUDGET * usual.budget());
    }

    Subset best() {
        return found.fitted().get(0).subset();
    }

    /** Returns the best model's log evidence and prior, which compare across hyperparameters and forms of the noise. */
    double logEvidence() {
        return scorer().logBaseEvidence() + found.fitted().get(0).score();
    }

    /** Fails if an option chooses a prior that a family's search does not have. */
    private static void requireSuitable(SelectOptions options, Family family) {
        if (!options.weightPrior().equals(WeightPrior.ZELLNER)
                || options.minG().isPresent()
                || options.g().equals(GPrior.HYPER_G)
                || options.g().equals(GPrior.ZELLNER_SIOW)) {
            throw new InvalidInputException(
                    "For a %s target, select has Zellner's prior with one g: --g n (the default), bric, bic or a number. Leave out --weight-prior, --alpha, --min-g and other choices of --g.",
                    family);
        }
    }

    LaplaceScorer scorer() {
        return found.scorer();
    }

    Glm glm() {
        return scorer().glm();
    }

    Peak peak() {
        return scorer().peak(best());
    }
}
