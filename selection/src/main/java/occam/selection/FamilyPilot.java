package occam.selection;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.LevelEffects;
import occam.core.data.Term;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.fit.Noise;
import occam.core.glm.Glm;
import occam.core.glm.HeldRows;
import occam.core.glm.Observations;
import occam.core.glm.Peak;
import occam.core.glm.RowFit;
import occam.core.glm.Tuning;
import occam.core.glm.Working;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import occam.selection.check.Scan;
import occam.selection.search.Lazy;
import occam.selection.space.Subset;
import occam.selection.suspect.Suspect;

/**
 * The pilot of a yes/no, class or count target: the model at which its search starts, so that clean rows pay for nothing twice.
 *
 * @param rough the start or, under forms that were chosen, the search before they are estimated again
 * @param most what the last of those forms adds to a model without the features that imitate any
 */
record FamilyPilot(
        Scan rows,
        Noise own,
        RunPlan plan,
        HeldRows held,
        Lazy<FamilyStart> rough,
        Lazy<FamilyStart> start,
        Lazy<Peak> peak,
        Lazy<Tuning> tuning,
        DoubleSupplier most)
        implements Pilot {
    /** A row is missed by more than so many sd, or if its link is further than this beyond all the others'. */
    private static final double MISS = 5;

    /** A count above its mean by a smaller share is no slip: the mean of a huge one is less sure than its noise is small. */
    private static final double LEAST_SLIP = 0.25;

    /** Scores whose variance is less than this many times their curvature overstate no evidence by much. */
    private static final double HEAVY = 1.2;

    static FamilyPilot of(Scan rows, Response response, Noise own, RunPlan plan) {
        boolean counts = RepeatedTargets.isShared(rows) || own.countsRows();
        HeldRows all = new HeldRows(
                rows.design(),
                response,
                rows.meaning().weights().orElse(null),
                counts,
                rows.products(),
                plan.execution());
        Glm glm = new Glm(all.under(own.over(rows.sample()), response.outputs()), response);
        Lazy<FamilyStart> start = new Lazy<>(() -> FamilyStart.of(glm, unshaped(rows, own, plan), plan));
        return new FamilyPilot(
                rows,
                own,
                plan,
                all,
                start,
                start,
                new Lazy<>(() -> start.get().peak()),
                new Lazy<>(() -> new Tuning(all, 0, 0)),
                () -> 0);
    }

    private static CrossProducts unshaped(Scan rows, Noise own, RunPlan plan) {
        return own.absorbed().isEmpty() ? rows.products() : ShapeSearch.unshaped(rows.sample(), own, plan.execution());
    }

    private Glm glm() {
        return start.get().glm();
    }

    private RowFit fitOf(Dataset some) {
        return glm().fitOf(
                        peak.get(),
                        some,
                        rows.meaning().weights().isEmpty()
                                ? null
                                : Dense.scale(
                                        rows.weights(some),
                                        glm().count() / (double) held.products().rows()));
    }

    @Override
    public boolean canJudge() {
        return peak.get().converged();
    }

    @Override
    public List<double[]> residuals(Dataset some) {
        return List.of(fitOf(some).tamed().residuals);
    }

    @Override
    public double logLikelihood(Dataset some) {
        return fitOf(some).logLikelihood;
    }

    /**
     * A far cell that agrees with its row's target bends no fit, but it does set the scale of its feature's prior. A count is judged
     * on the log scale, where its tails are short, and a rare class is never a slip.
     */
    @Override
    public IntPredicate misses(Dataset some) {
        RowFit fit = fitOf(some);
        List<DoubleSummaryStatistics> usual = Arrays.stream(fitOf(rows.sample()).links)
                .map(link -> Arrays.stream(link).summaryStatistics())
                .toList();
        IntPredicate beyond = row -> IntStream.range(0, usual.size())
                .anyMatch(c -> usual.get(c).getMin() - fit.links[c][row] > MISS
                        || fit.links[c][row] - usual.get(c).getMax() > MISS);
        return beyond.and(row -> hasFarCell(some, row)).or(row -> hasFarTarget(some, fit, row));
    }

    private boolean hasFarTarget(Dataset some, RowFit fit, int row) {
        Response response = glm().response();
        if (response.family().hasClasses()) {
            return false;
        }
        double target = some.target()[row];
        if (target < 0
                || response.trials().stream()
                        .anyMatch(role -> target > some.column(some.layout().width() + 1 + role)[row])) {
            return true;
        }
        double sd = 1 / Math.sqrt(fit.weights[0][row]);
        double excess = fit.residuals[0][row] * sd;
        boolean far = fit.residuals[0][row] > MISS * Math.max(MISS, sd);
        return response.family().hasTrials() ? far : excess > LEAST_SLIP && (far || Math.log1p(excess) > MISS * sd);
    }

    private boolean hasFarCell(Dataset some, int row) {
        CrossProducts usual = rows.products();
        return Arrays.stream(peak.get().columns())
                .filter(j -> j < some.layout().width())
                .anyMatch(j -> Math.abs(some.column(j)[row] - usual.mean(j))
                        > MISS * Math.sqrt(usual.centred(j, j) / usual.totalWeight()));
    }

    private Subset units(Predicate<Term> offered) {
        Candidates candidates = start.get().candidates();
        Layout layout = rows.sample().layout();
        return candidates.subset(candidates.features(start.get().best()).stream()
                .filter(name -> offered.test(layout.named(name)))
                .toList());
    }

    @Override
    public Set<String> features() {
        return Set.copyOf(rough.get().candidates().features(rough.get().best()));
    }

    /**
     * Counts whose tails are heavier than the negative binomial's have scores that vary more than their curvature says, so that idle features seem to
     * matter. A normal error in each row's link allows for that. Shared effects look the same, so it promises little, and is weighed after them.
     */
    @Override
    public Optional<Suspect> suspect() {
        if (glm().response().family() != Family.COUNT) {
            return Optional.empty();
        }
        RowFit fit = fitOf(rows.sample());
        double[] squares = Dense.multiply(fit.residuals[0], fit.residuals[0], fit.residuals[0]);
        return Vector.dot(squares, fit.weights[0], squares.length)
                        > HEAVY * Arrays.stream(fit.weights[0]).sum()
                ? Optional.of(new Suspect(
                        Noise.NUGGET,
                        List.of(),
                        Suspect.MARGIN + 1,
                        0,
                        1,
                        "the counts have a heavier tail than the negative binomial's"))
                : Optional.empty();
    }

    @Override
    public Optional<double[]> shared() {
        return rough.get().glm().shared(rough.get().peak());
    }

    @Override
    public Pilot among(Predicate<Term> offered) {
        Lazy<Peak> fewer = new Lazy<>(() -> start.get().scorer().peak(units(offered)));
        return new FamilyPilot(rows, own, plan, held, rough, start, fewer, tuning, most);
    }

    @Override
    public Pilot under(Scan scan, List<Suspect> suspects, Predicate<Term> offered, Pilot fewer) {
        Response response = scan.meaning().response().orElseThrow();
        Observations dependent = held.under(
                Suspect.joined(own, suspects).over(Suspect.withRoles(scan.sample(), suspects)), response.outputs());
        Optional<Predicate<Term>> unlike = Suspect.unlike(suspects);
        Lazy<Subset> model = new Lazy<>(() -> units(unlike.orElse(term -> true).and(offered)));
        Optional<Observations> earlier =
                ((FamilyPilot) fewer).tuning.ifKnown().map(Tuning::rows).filter(some -> !some.equals(held));
        Lazy<Tuning> tuned = new Lazy<>(() -> start.get()
                .scorer()
                .under(
                        dependent,
                        earlier.map(Observations::hyperparameters).orElse(List.of()),
                        model.get(),
                        FamilyStart.SHARED_TOLERANCE,
                        plan.share(0.3)::isLate));
        Lazy<FamilyStart> first =
                new Lazy<>(() -> start.get().from(model.get(), tuned.get().glm(response)));
        Lazy<FamilyStart> settled =
                new Lazy<>(() -> first.get().settling(earlier.isEmpty() ? Set.of(model.get()) : Set.of()));
        Lazy<Tuning> searched = new Lazy<>(() -> {
            // Settling only adds to the gain, and is wasted if shapes are then withdrawn.
            double least = first.get().logEvidence() - start.get().logEvidence();
            double gain = least > Suspect.SURE
                    ? least
                    : settled.get().logEvidence() - start.get().logEvidence();
            return new Tuning(tuned.get().rows(), tuned.get().dispersion(), gain);
        });
        DoubleSupplier added = () -> unlike.isEmpty()
                ? Double.POSITIVE_INFINITY
                : tuned.get().gain()
                        - earlier.map(before -> start.get()
                                        .scorer()
                                        .under(before, List.of(), model.get(), FamilyStart.SHARED_TOLERANCE, () -> true)
                                        .gain())
                                .orElse(0.0);
        return new FamilyPilot(rows, own, plan, held, first, settled, peak, unlike.isEmpty() ? tuned : searched, added);
    }

    @Override
    public double mostAdded() {
        return most.getAsDouble();
    }

    @Override
    public double gain() {
        return tuning.get().gain();
    }

    @Override
    public Map<String, Double> parameters() {
        return tuning.get().rows().parameters();
    }

    @Override
    public Searched search() {
        return FamilySearch.of(start.get());
    }

    @Override
    public Forecasts forecasts(List<String> likely) {
        return search().forecasts();
    }

    @Override
    public List<LevelEffects> effects(List<Suspect> taken) {
        return glm().effects(start.get().peak());
    }

    @Override
    public Contest contest(List<String> good) {
        return new Contest(start.get().candidates(), start.get().scorer().forSampling());
    }

    @Override
    public OptionalDouble contestCost() {
        return OptionalDouble.of(100 * start.get().scorer().fitCost(start.get().best()));
    }

    @Override
    public List<Working> working(Dataset some) {
        RowFit fit = fitOf(some).tamed();
        return IntStream.range(0, fit.links.length)
                .mapToObj(c -> new Working(
                        Dense.tabulate(
                                some.size(), i -> fit.links[c][i] + fit.residuals[c][i] / Math.sqrt(fit.weights[c][i])),
                        fit.weights[c]))
                .toList();
    }
}
