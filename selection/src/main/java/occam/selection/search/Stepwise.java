package occam.selection.search;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import occam.selection.space.Scored;
import occam.selection.space.Subset;
import occam.selection.space.TopModels;

/**
 * Greedy search by score. Features can be worth having only together, so each round goes forward well past the first
 * peak, then backward, and carries on from the best model that it passed.
 */
public final class Stepwise {
    /** How many steps a pass goes on without improving. */
    private static final int PATIENCE = 12;

    /** A gain in score that is not rounding. */
    private static final double GAIN = 1e-9;

    /** A unit of more columns is too costly to flip on the off chance. */
    private static final int WIDE = 8;

    private final Scorer scorer;
    private final Effort effort;
    private final Walker walker;
    private final TopModels top;
    private Scored best;

    private Stepwise(Scorer scorer, Neighbourhood near, Subset start, Effort effort) {
        this.scorer = scorer;
        this.effort = effort;
        this.walker = new Walker(scorer.space(), near, start);
        this.top = new TopModels(effort.kept());
        this.best = new Scored(start, walker.score());
        top.offer(best.subset(), best.score());
    }

    /**
     * What the search found.
     *
     * @param top the models on its path and next to its end, best first
     * @param rival the worse of the ends reached from the base model and from crowded ones
     */
    public record Path(List<Scored> top, Scored rival, long scored) {}

    /** Searches up from the base model, and down from the scorer's crowds. */
    public static Path run(Scorer scorer, Neighbourhood.Source neighbourhoods, Effort effort) {
        return new Stepwise(scorer, neighbourhoods.create(), Subset.EMPTY, effort).fromBothEnds();
    }

    /** Returns the model at which a search from one start ends, and leaves the neighbourhood there. */
    public static Subset climb(Scorer scorer, Neighbourhood near, Subset start, Effort effort) {
        return new Stepwise(scorer, near, start, effort).climb().subset();
    }

    private Path fromBothEnds() {
        Scored below = climb();
        Scored above = scorer.crowds(below.subset(), effort).stream()
                .filter(crowd -> crowd.length > 0)
                .map(crowd -> descend(below.subset(), crowd))
                .min(Comparator.naturalOrder())
                .orElse(below);
        boolean belowWins = below.score() >= above.score();
        walker.moveTo((belowWins ? below : above).subset());
        walker.prepare(unit -> true, effort.execution());
        walker.offerNeighboursTo(top);
        return new Path(top.ranked(), belowWins ? above : below, walker.scored());
    }

    /** Adds a crowd, removes units one at a time, and climbs from the best model met. */
    private Scored descend(Subset start, int[] crowd) {
        walker.moveTo(start);
        for (int unit : crowd) {
            if (!walker.includes(unit)
                    && !effort.deadline().hasPassed()
                    && walker.change(unit) > Double.NEGATIVE_INFINITY) {
                walker.flip(unit);
            }
        }
        best = new Scored(walker.subset(), walker.score());
        top.offer(best.subset(), best.score());
        for (int unit = bestFlip(true, true);
                unit >= 0 && !effort.deadline().hasPassed() && !walker.subset().equals(start);
                unit = bestFlip(true, true)) {
            effort.execution().checkCancelled();
            walker.flip(unit);
            note(walker.subset(), walker.score());
        }
        walker.moveTo(best.subset());
        return best.subset().equals(start) ? best : climb();
    }

    private Scored climb() {
        double before;
        do {
            before = best.score();
            pass(false);
            pass(true);
            walker.moveTo(best.subset());
            pass(true);
            walker.moveTo(best.subset());
            addWithParents();
        } while (best.score() > before + GAIN && !effort.deadline().hasPassed());
        return best;
    }

    /** A search on a budget does not weigh the wide units past a peak, nor while narrow ones are worth removing. */
    private void pass(boolean backward) {
        double peak = walker.score();
        int idle = 0;
        while (idle < PATIENCE && !effort.deadline().hasPassed()) {
            effort.execution().checkCancelled();
            int unit = bestFlip(backward, !effort.isFrugal() || (!backward && idle == 0));
            if (effort.isFrugal() && backward && idle == 0 && (unit < 0 || walker.change(unit) <= 0)) {
                unit = bestFlip(true, true);
            }
            if (unit < 0) {
                return;
            }
            walker.flip(unit);
            note(walker.subset(), walker.score());
            idle = walker.score() > peak ? 0 : idle + 1;
            peak = Math.max(peak, walker.score());
        }
    }

    private int bestFlip(boolean backward, boolean all) {
        int chosen = -1;
        double highest = Double.NEGATIVE_INFINITY;
        IntPredicate wide = unit -> scorer.space().unit(unit).columns.length > WIDE;
        IntPredicate wanted = unit -> walker.includes(unit) == backward && (all || !wide.test(unit));
        walker.prepare(wanted, effort.execution());
        for (int unit = 0; unit < walker.units(); unit++) {
            double change = wanted.test(unit) ? walker.change(unit) : Double.NEGATIVE_INFINITY;
            if (change > highest + GAIN && (change > 0 || !wide.test(unit))) {
                highest = change;
                chosen = unit;
            }
        }
        return chosen;
    }

    /** An interaction can matter when its parents do not, and single steps under heredity would never reach it. */
    private void addWithParents() {
        Subset from = best.subset();
        for (int unit = 0; unit < walker.units() && !effort.deadline().hasPassed(); unit++) {
            if (scorer.space().unit(unit).needs.length > 0) {
                Subset family = scorer.space().withParents(from, unit, parents -> 0);
                note(family, scorer.score(family));
            }
        }
        walker.moveTo(best.subset());
    }

    private void note(Subset subset, double score) {
        top.offer(subset, score);
        if (score > best.score() + GAIN) {
            best = new Scored(subset, score);
        }
    }
}
