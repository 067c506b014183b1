package occam.selection;

import java.util.Arrays;

/** Stands on one allowed model and knows the score of each allowed neighbour. It is for one thread. */
final class Walker {
    private final ModelSpace space;
    private final Neighbourhood neighbourhood;
    private final boolean[] in;

    /** The change in score from flipping each unit, or −∞ where that is not allowed. */
    private final double[] changes;

    private Subset subset = Subset.EMPTY;
    private Load load = Load.NONE;
    private double score;
    private long scored;

    Walker(Target target, RowCache rows, Subset start) {
        this.space = target.space();
        this.neighbourhood = Neighbourhood.of(target, rows);
        this.in = new boolean[space.count()];
        this.changes = new double[space.count()];
        moveTo(start);
    }

    Subset subset() {
        return subset;
    }

    /** Returns the number of features besides the forced ones. */
    int size() {
        return load.size();
    }

    double score() {
        return score;
    }

    /** Returns how many models have been scored so far. */
    long scored() {
        return scored;
    }

    int units() {
        return in.length;
    }

    boolean includes(int unit) {
        return in[unit];
    }

    double change(int unit) {
        return changes[unit];
    }

    void moveTo(Subset model) {
        subset = model;
        load = space.load(model);
        Arrays.fill(in, false);
        for (int i = 0; i < model.size(); i++) {
            in[model.get(i)] = true;
        }
        neighbourhood.moveTo(model);
        survey();
    }

    void flip(int unit) {
        load = load.plus(space.unit(unit), in[unit] ? -1 : 1);
        in[unit] = !in[unit];
        subset = subset.flip(unit);
        neighbourhood.flip(unit);
        survey();
    }

    /** Offers the current model and, the first time that it is seen, its neighbours. */
    void offerTo(TopModels top) {
        if (top.offer(subset, score)) {
            offerNeighboursTo(top);
        }
    }

    void offerNeighboursTo(TopModels top) {
        for (int unit = 0; unit < changes.length; unit++) {
            if (score + changes[unit] >= top.floor()) {
                top.offer(subset.flip(unit), score + changes[unit]);
            }
        }
    }

    void addCoefficients(int unit, double weight, Tally tally) {
        neighbourhood.addCoefficients(unit, weight, tally);
    }

    private void survey() {
        score = neighbourhood.logBayesFactor() + space.logPrior(load);
        for (int unit = 0; unit < changes.length; unit++) {
            Load flipped = load.plus(space.unit(unit), in[unit] ? -1 : 1);
            changes[unit] = space.room(flipped) >= 0 && space.heredityAllowsFlip(unit, in)
                    ? neighbourhood.flipped(unit) + space.logPrior(flipped) - score
                    : Double.NEGATIVE_INFINITY;
        }
        scored += changes.length;
    }
}
