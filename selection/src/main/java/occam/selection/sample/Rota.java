package occam.selection.sample;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import occam.selection.search.Effort;
import occam.selection.search.Walker;
import occam.selection.space.Scored;
import occam.selection.space.Subset;

/**
 * Which units each sweep visits. In a wide table those that stand no chance near the best model take turns. Any fixed order of Gibbs steps
 * keeps the posterior, so this changes only where the work goes.
 *
 * @param near the units that every sweep visits, in order
 * @param far the others, of which a sweep visits one in {@link #TURNS}
 * @param leagues sets of near units, each in order, within which one may take the place of another
 */
@SuppressWarnings("ArrayRecordComponent")
record Rota(int[] near, int[] far, List<int[]> leagues) {
    static final int TURNS = 24;

    /** A unit is near if it joins the model, or takes the place of one of its units, with more than these log odds. */
    private static final double NEAR = -7;

    /** A wide table's products lie so far apart in memory that a unit takes this many times as long. */
    private static final double SCATTERED = 2.5;

    /** Under a budget, turns pay from fewer units. */
    private static final int LEAST_FRUGAL = 500;

    static Rota all(int units) {
        int[] all = IntStream.range(0, units).toArray();
        return new Rota(all, new int[0], List.of(all));
    }

    /** Takes the best models known, and walkers that start at the first. */
    static Rota of(List<Scored> ranked, int units, Supplier<Walker> walkers, Effort effort) {
        if (units <= (effort.isFrugal() ? LEAST_FRUGAL : Sampling.WIDE)) {
            return all(units);
        }
        Scored best = ranked.get(0);
        BitSet near = new BitSet();
        ranked.stream()
                .takeWhile(model -> model.score() > best.score() + NEAR)
                .forEach(model -> model.subset().stream().forEach(near::set));
        List<BitSet> joining = effort.execution()
                .map(effort.deadline().hasPassed() ? 0 : best.subset().size() + 1, i -> joining(walkers.get(), i - 1));
        joining.forEach(near::or);
        List<BitSet> leagues = new ArrayList<>();
        joining.stream().skip(1).filter(league -> league.cardinality() > 1).forEach(league -> {
            List<BitSet> met = leagues.stream().filter(league::intersects).toList();
            leagues.removeAll(met);
            met.forEach(league::or);
            leagues.add(league);
        });
        return new Rota(
                near.stream().toArray(),
                IntStream.range(0, units).filter(unit -> !near.get(unit)).toArray(),
                leagues.stream().map(league -> league.stream().toArray()).toList());
    }

    /** Returns the units that could join once the one at this place has left, or none has at −1. */
    private static BitSet joining(Walker walker, int place) {
        BitSet found = new BitSet();
        double loss = place < 0 ? 0 : walker.change(walker.subset().get(place));
        if (loss > Double.NEGATIVE_INFINITY) {
            if (place >= 0) {
                walker.flip(walker.subset().get(place));
            }
            for (int unit = 0; unit < walker.units(); unit++) {
                if (!walker.includes(unit) && loss + walker.change(unit) > NEAR) {
                    found.set(unit);
                }
            }
        }
        return found;
    }

    /** Returns a unit's league, which is empty if it has none. */
    int[] leagueOf(int unit) {
        return leagues.stream()
                .filter(league -> Arrays.binarySearch(league, unit) >= 0)
                .findAny()
                .orElseGet(() -> new int[0]);
    }

    /** Returns the work of a sweep from a model, over that of weighing every unit once. */
    double work(Subset model) {
        return far.length == 0
                ? 2
                : SCATTERED
                        * (near.length
                                + (double) far.length / TURNS
                                + model.stream()
                                        .map(unit -> leagueOf(unit).length)
                                        .sum())
                        / (near.length + far.length);
    }
}
