package occam.selection;

import java.util.Arrays;
import java.util.Optional;

/** Stands on one allowed model and scores its neighbours. It is for one thread. */
final class Walker {
    private final ModelSpace space;
    private final Neighbourhood neighbourhood;
    private final boolean[] in;
    private Subset subset = Subset.EMPTY;
    private Load load = Load.NONE;
    private double score;
    private long scored;

    Walker(Target target, RowCache rows, Subset start) {
        this.space = target.space();
        this.neighbourhood = Neighbourhood.of(target, rows);
        this.in = new boolean[space.count()];
        moveTo(start);
    }

    Subset subset() {
        return subset;
    }

    Load load() {
        return load;
    }

    double score() {
        return score;
    }

    /** Returns how many models have been next to it so far. */
    long scored() {
        return scored;
    }

    int units() {
        return in.length;
    }

    boolean includes(int unit) {
        return in[unit];
    }

    /** Returns the least-squares fit of the model's columns, if its evidence can be read off that. */
    Optional<Sweep> sweep() {
        return neighbourhood.sweep();
    }

    /** Returns the change in score from flipping a unit, or −∞ where that is not allowed. */
    double change(int unit) {
        Load flipped = load.plus(space.unit(unit), in[unit] ? -1 : 1);
        return space.room(flipped) >= 0 && space.heredityAllowsFlip(unit, in)
                ? neighbourhood.flipped(unit) + space.logPrior(flipped) - score
                : Double.NEGATIVE_INFINITY;
    }

    void moveTo(Subset model) {
        subset = model;
        load = space.load(model);
        Arrays.fill(in, false);
        for (int i = 0; i < model.size(); i++) {
            in[model.get(i)] = true;
        }
        neighbourhood.moveTo(model);
        arrive();
    }

    void flip(int unit) {
        load = load.plus(space.unit(unit), in[unit] ? -1 : 1);
        in[unit] = !in[unit];
        subset = subset.flip(unit);
        neighbourhood.flip(unit);
        arrive();
    }

    void offerNeighboursTo(TopModels top) {
        for (int unit = 0; unit < in.length; unit++) {
            double flipped = score + change(unit);
            if (flipped >= top.floor()) {
                top.offer(subset.flip(unit), flipped);
            }
        }
    }

    void addCoefficients(int unit, double weight, Tally tally) {
        neighbourhood.addCoefficients(unit, weight, tally);
    }

    private void arrive() {
        score = neighbourhood.logBayesFactor() + space.logPrior(load);
        scored += in.length;
    }
}
