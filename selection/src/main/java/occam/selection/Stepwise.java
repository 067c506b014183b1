package occam.selection;

import java.util.Arrays;
import java.util.List;

/**
 * Greedy search by score. Features can be worth having only together, so each round goes forward well past the first
 * peak, then backward, and carries on from the best model that it passed.
 */
final class Stepwise {
    /** How many steps a pass goes on without improving. */
    private static final int PATIENCE = 12;

    /** A gain in score that is not rounding. */
    private static final double GAIN = 1e-9;

    private final Target target;
    private final Effort effort;
    private final Walker walker;
    private final TopModels top;
    private Scored best;

    private Stepwise(Target target, RowCache rows, Effort effort) {
        this.target = target;
        this.effort = effort;
        this.walker = new Walker(target, rows, Subset.EMPTY);
        this.top = new TopModels(effort.kept());
        this.best = new Scored(Subset.EMPTY, walker.score());
        top.offer(best.subset(), best.score());
    }

    /**
     * What the search found.
     *
     * @param top the models on its path and next to its end, best first
     */
    record Path(List<Scored> top, long scored) {}

    static Path run(Target target, RowCache rows, Effort effort) {
        return new Stepwise(target, rows, effort).climb();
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
            if (target.space().unit(unit).needs.length > 0) {
                Subset family = withParents(from, unit);
                note(family, target.score(family));
            }
        }
        walker.moveTo(best.subset());
    }

    /** Near copies may matter only through their difference, of which neither alone gives a sign. */
    private void addFragile() {
        for (int unit = 0; unit < walker.units() && target.space().unit(unit).fragile; unit++) {
            if (!walker.includes(unit) && walker.change(unit) > Double.NEGATIVE_INFINITY) {
                walker.flip(unit);
                note(walker.subset(), walker.score());
            }
        }
        walker.moveTo(best.subset());
    }

    private Subset withParents(Subset subset, int unit) {
        if (subset.contains(unit)) {
            return subset;
        }
        Subset larger = subset.flip(unit);
        for (int[] any : target.space().unit(unit).needs) {
            if (Arrays.stream(any).noneMatch(larger::contains)) {
                larger = withParents(larger, any[0]);
            }
        }
        return larger;
    }

    private void note(Subset subset, double score) {
        top.offer(subset, score);
        if (score > best.score() + GAIN) {
            best = new Scored(subset, score);
        }
    }
}
