package occam.selection.search;

import java.util.List;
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

    private final Scorer scorer;
    private final Effort effort;
    private final Walker walker;
    private final TopModels top;
    private Scored best;

    private Stepwise(Scorer scorer, Neighbourhood.Source neighbourhoods, Effort effort) {
        this.scorer = scorer;
        this.effort = effort;
        this.walker = new Walker(scorer.space(), neighbourhoods, Subset.EMPTY);
        this.top = new TopModels(effort.kept());
        this.best = new Scored(Subset.EMPTY, walker.score());
        top.offer(best.subset(), best.score());
    }

    /**
     * What the search found.
     *
     * @param top the models on its path and next to its end, best first
     */
    public record Path(List<Scored> top, long scored) {}

    public static Path run(Scorer scorer, Neighbourhood.Source neighbourhoods, Effort effort) {
        return new Stepwise(scorer, neighbourhoods, effort).climb();
    }

    private Path climb() {
        double before;
        do {
            before = best.score();
            pass(false);
            pass(true);
            walker.moveTo(best.subset());
            pass(true);
            walker.moveTo(best.subset());
            addWithParents();
            addFragile();
        } while (best.score() > before + GAIN && !effort.deadline().hasPassed());
        walker.offerNeighboursTo(top);
        return new Path(top.ranked(), walker.scored());
    }

    private void pass(boolean backward) {
        double peak = walker.score();
        int idle = 0;
        while (idle < PATIENCE && !effort.deadline().hasPassed()) {
            effort.execution().checkCancelled();
            int unit = bestFlip(backward);
            if (unit < 0) {
                return;
            }
            walker.flip(unit);
            note(walker.subset(), walker.score());
            idle = walker.score() > peak ? 0 : idle + 1;
            peak = Math.max(peak, walker.score());
        }
    }

    private int bestFlip(boolean backward) {
        int chosen = -1;
        double highest = Double.NEGATIVE_INFINITY;
        for (int unit = 0; unit < walker.units(); unit++) {
            double change = walker.includes(unit) == backward ? walker.change(unit) : Double.NEGATIVE_INFINITY;
            if (change > highest + GAIN) {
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

    /** Near copies may matter only through their difference, of which neither alone gives a sign. */
    private void addFragile() {
        for (int unit = 0; unit < walker.units() && scorer.space().unit(unit).fragile; unit++) {
            if (!walker.includes(unit) && walker.change(unit) > Double.NEGATIVE_INFINITY) {
                walker.flip(unit);
                note(walker.subset(), walker.score());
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
