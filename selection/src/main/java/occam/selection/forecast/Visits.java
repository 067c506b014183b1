package occam.selection.forecast;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occam.core.Seeds;
import occam.core.linalg.Dense;
import occam.core.probability.LogSum;
import occam.selection.search.Neighbourhood;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;
import org.apache.commons.rng.UniformRandomProvider;

/** Weighs pairs of a background and a set of large effects: all of them if they are few, and otherwise a Gibbs sample. */
final class Visits {
    private static final int MOST_ENUMERATED = 9;
    /** Nanoseconds of work, counted and not timed. */
    private static final double BUDGET = 6e7;

    private static final int LEAST_SWEEPS = 60;
    private static final int MOST_SWEEPS = 2000;
    private static final double BURN_IN = 0.15;
    /** A pair with less than this share of the best one's probability changes no digit that is saved. */
    private static final double NEGLIGIBLE = 1e-9;

    private final List<Background> backgrounds;
    private final ModelSpace space;
    private final UniformRandomProvider random;
    private final Map<Integer, Neighbourhood> neighbourhoods = new HashMap<>();
    private Subset large = Subset.EMPTY;
    private int step;
    private double work;

    /** A set of large effects under the background of this number, and its probability up to a common factor. */
    record Visit(int step, Subset large, double weight) {}

    private Visits(SparseMixedModel model, long seed) {
        backgrounds = model.backgrounds;
        space = backgrounds.get(0).scorer().space();
        random = Seeds.generator(seed, 0);
    }

    static List<Visit> of(SparseMixedModel model) {
        return areAll(model) ? all(model) : sample(model, model.problem.seed());
    }

    static boolean areAll(SparseMixedModel model) {
        return model.candidates.length <= MOST_ENUMERATED;
    }

    static List<Visit> all(SparseMixedModel model) {
        List<Visit> scored = new ArrayList<>();
        for (int mask = 0; mask < 1 << model.candidates.length; mask++) {
            int[] units = BitSet.valueOf(new long[] {mask}).stream().toArray();
            Subset large = Subset.of(units);
            for (int step = 0; step < model.backgrounds.size(); step++) {
                scored.add(new Visit(step, large, model.backgrounds.get(step).score(large)));
            }
        }
        double best = scored.stream().mapToDouble(Visit::weight).max().orElseThrow();
        return scored.stream()
                .map(visit -> new Visit(visit.step(), visit.large(), Math.exp(visit.weight() - best)))
                .filter(visit -> visit.weight() > NEGLIGIBLE)
                .toList();
    }

    static List<Visit> sample(SparseMixedModel model, long seed) {
        return new Visits(model, seed).run(model.start());
    }

    private List<Visit> run(int[] start) {
        int[] independent = backgrounds.get(0).scorer().gram().basis(start).pick(start);
        large = Subset.of(independent, Math.min(independent.length, space.maxRank()));
        step = draw(backgrounds.stream().mapToDouble(each -> each.score(large)).toArray());
        List<Visit> visits = new ArrayList<>();
        while (visits.size() < LEAST_SWEEPS || (visits.size() < MOST_SWEEPS && work < BUDGET)) {
            Neighbourhood near = neighbourhoods.computeIfAbsent(
                    step, at -> backgrounds.get(at).scorer().neighbourhoods().create());
            near.moveTo(large);
            sweep(near);
            swap(near);
            moveBackground();
            visits.add(new Visit(step, large, 1));
        }
        return visits.subList((int) (BURN_IN * visits.size()), visits.size());
    }

    private void sweep(Neighbourhood near) {
        double now = near.logBayesFactor() + space.logPrior(large.size());
        for (int unit = 0; unit < space.count(); unit++) {
            int size = large.size() + (large.contains(unit) ? -1 : 1);
            double flipped = size > space.maxRank() || isBarred(unit)
                    ? Double.NEGATIVE_INFINITY
                    : near.flipped(unit) + space.logPrior(size);
            if (random.nextDouble() * (1 + Math.exp(now - flipped)) < 1) {
                flip(near, unit);
                now = flipped;
            }
        }
        work += 200.0 * space.count();
    }

    /** Draws one large effect again among all that could take its place, since substitutes seldom pass by single flips. */
    private void swap(Neighbourhood near) {
        if (large.size() > 0) {
            int leaving = large.get(random.nextInt(large.size()));
            flip(near, leaving);
            double[] scores = Dense.tabulate(
                    space.count(),
                    unit -> large.contains(unit) || isBarred(unit) ? Double.NEGATIVE_INFINITY : near.flipped(unit));
            flip(near, scores[leaving] > Double.NEGATIVE_INFINITY ? draw(scores) : leaving);
        }
    }

    private boolean isBarred(int unit) {
        return space.unit(unit).needs.length > 0;
    }

    private void flip(Neighbourhood near, int unit) {
        near.flip(unit);
        large = large.flip(unit);
        work += 2.0 * space.count() * (10 + large.size());
    }

    /** Draws τ among three neighbouring values. Their window is placed at random, which keeps the posterior. */
    private void moveBackground() {
        int first = step - random.nextInt(3);
        double[] scores = Dense.tabulate(
                3,
                i -> first + i < 0 || first + i >= backgrounds.size()
                        ? Double.NEGATIVE_INFINITY
                        : backgrounds.get(first + i).score(large));
        step = scores[step - first] > Double.NEGATIVE_INFINITY ? first + draw(scores) : step;
        work += 10 * backgrounds.get(step).scorer().fitCost(large);
    }

    private int draw(double[] scores) {
        return LogSum.draw(scores, random.nextDouble());
    }
}
