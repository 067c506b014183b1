package occam.selection.forecast;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Layout;
import occam.core.linalg.Dense;
import occam.core.linalg.Tridiagonal;
import occam.core.linalg.Vector;
import occam.core.probability.LogSum;
import occam.core.stats.FlatProjection;
import occam.selection.linear.Gram;
import occam.selection.linear.Redundancy;
import occam.selection.linear.ZellnerEvidence;
import occam.selection.space.ModelSpace;
import occam.selection.space.Unit;
import occam.selection.tree.ZellnerScorer;

/**
 * A few large effects over a background of many small ones (Zhou, Carbonetto and Stephens 2013): y = Z_𝒜 w + Zu + ε, with
 * u ~ N(0, τσ²I) and w under Zellner's prior given B⁻¹ = I + τZZᵀ. One reduction of ZZᵀ serves every τ.
 */
public final class SparseMixedModel {
    /** The most candidates for a large effect. The prior still counts them all. */
    static final int MOST_CANDIDATES = 500;
    /** τ is 0, or gives a signal-to-noise ratio on one of so many half-decades from 0.03 up. */
    private static final int RATIOS = 12;
    /** A known σ² is one that so many further rows have measured. */
    private static final long CERTAIN = 1_000_000_000;

    final MixedProblem problem;
    final FlatProjection flat;
    final Coordinates coordinates;
    final Effects effects;
    final Tridiagonal kernel;
    /** The effects that may be large, those of the start first. */
    final int[] candidates;

    final List<Background> backgrounds = new ArrayList<>();

    private SparseMixedModel(MixedProblem problem, FlatProjection flat, Coordinates coordinates, Execution execution) {
        this.problem = problem;
        this.flat = flat;
        this.coordinates = coordinates;
        this.effects = new Effects(coordinates, flat, problem.unshaped(), problem.intercept());
        this.kernel = new Tridiagonal(effects.kernel(execution));
        double[] target = coordinates.column().apply(problem.products().layout().width());
        this.candidates = candidates(target);
        List<double[]> rotated = execution.map(
                candidates.length + 1,
                i -> kernel.rotate(i < candidates.length ? effects.vector(candidates[i]) : target));
        Layout layout = Layout.numbered(candidates.length);
        long freedom = problem.noiseVariance().isPresent() ? CERTAIN + flat.freedom() : flat.freedom();
        double unreached =
                coordinates.unreached() + CERTAIN * problem.noiseVariance().orElse(0);
        ZellnerEvidence evidence = new ZellnerEvidence.Optimised(
                new ZellnerEvidence.Fixed((double) problem.products().rows(), freedom));
        double ofNothing = -(double) freedom * Math.log(Dense.squares(target) + unreached) / 2;
        ModelSpace space = null;
        int ratios = candidates.length > 0 && problem.background() ? RATIOS : 0;
        for (int step = 0; step <= ratios; step++) {
            double tau = step == 0 ? 0 : ratio(step) * (double) flat.freedom() / kernel.trace();
            Tridiagonal.Shifted factor = kernel.shifted(tau);
            Whitened products = new Whitened(
                    layout, rotated.stream().map(factor::solveLower).toArray(double[][]::new), unreached, freedom);
            Gram gram = new Gram(products, false, new int[0]);
            space = space == null ? space(gram) : space;
            double logEvidence = -(factor.logDeterminant()
                            + (double) freedom * Math.log(products.centred(gram.target(), gram.target())))
                    / 2;
            backgrounds.add(new Background(
                    tau,
                    factor,
                    products,
                    new ZellnerScorer(gram, space, evidence),
                    (ratios == 0 ? 0 : Math.log(prior(step))) + logEvidence - ofNothing));
        }
    }

    /** Returns the posterior averaged over τ and the large effects, unless both rows and columns are in their thousands. */
    public static Optional<MixedFit> fit(MixedProblem problem, Execution execution) {
        return of(problem, execution).map(model -> new MixedFit(model, Visits.of(model)));
    }

    static Optional<SparseMixedModel> of(MixedProblem problem, Execution execution) {
        FlatProjection flat = new FlatProjection(
                problem.products(),
                problem.intercept(),
                problem.forced().stream().mapToInt(Integer::intValue).toArray(),
                problem.products().layout().allColumns());
        return Coordinates.of(problem.products(), flat, problem.intercept())
                .map(found -> new SparseMixedModel(problem, flat, found, execution));
    }

    static double ratio(double step) {
        return Math.pow(10, step / 2 - 2);
    }

    /** Half is on τ = 0. The rest is Beta(½, ½) on the background's share of the variance, ratio / (1 + ratio). */
    private static double prior(int step) {
        double from = step == 1 ? 0 : Math.atan(Math.sqrt(ratio(step - 0.5)));
        double to = step == RATIOS ? Math.PI / 2 : Math.atan(Math.sqrt(ratio(step + 0.5)));
        return step == 0 ? 0.5 : (to - from) / Math.PI;
    }

    /** After the start come the effects that are most correlated with the target. */
    private int[] candidates(double[] target) {
        double[] promise = new double[effects.count()];
        for (int effect = 0; effect < promise.length; effect++) {
            double[] z = effects.vector(effect);
            promise[effect] = starts(effect)
                    ? Double.POSITIVE_INFINITY
                    : promise.length <= MOST_CANDIDATES
                            ? 0
                            : Math.abs(Vector.dot(z, target, z.length)) / Math.sqrt(Dense.squares(z));
        }
        return IntStream.range(0, promise.length)
                .boxed()
                .sorted(Comparator.comparingDouble(effect -> -promise[effect]))
                .limit(MOST_CANDIDATES)
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private boolean starts(int effect) {
        return effects.mayBeLarge(effect) && problem.start().contains(effects.column(effect));
    }

    /** Returns the candidates that the search starts from. */
    int[] start() {
        return IntStream.range(0, candidates.length)
                .filter(unit -> starts(candidates[unit]))
                .toArray();
    }

    /** A unit that needs one of no others never enters. */
    private ModelSpace space(Gram plain) {
        Redundancy redundancy = new Redundancy(plain, start());
        List<Unit> units = IntStream.range(0, candidates.length)
                .mapToObj(j -> new Unit(
                        new int[] {j},
                        new int[] {j},
                        1,
                        0,
                        new int[effects.mayBeLarge(candidates[j]) ? 0 : 1][0],
                        redundancy.isFragile(j),
                        false))
                .toList();
        return new ModelSpace(units, problem.logStep().apply(eligible()), Integer.MAX_VALUE, flat.freedom());
    }

    private int eligible() {
        return (int)
                IntStream.range(0, effects.count()).filter(effects::mayBeLarge).count();
    }

    /** Returns the log of the summed prior odds of all sets of large effects that the rows allow. */
    double logPriorTotal() {
        int count = eligible();
        IntToDoubleFunction logStep = problem.logStep().apply(count);
        double[] bySize = new double[(int) Math.min(count + 1, flat.freedom())];
        for (int size = 1; size < bySize.length; size++) {
            bySize[size] = bySize[size - 1] + logStep.applyAsDouble(size - 1) + Math.log((count - size + 1.0) / size);
        }
        return LogSum.of(bySize);
    }
}
