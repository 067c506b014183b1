package occam.selection.search;

import java.util.Arrays;
import java.util.function.IntPredicate;
import occam.core.Execution;
import occam.selection.space.Dilution;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;
import occam.selection.space.TopModels;
import occam.selection.space.UnitTotals;
import org.jspecify.annotations.Nullable;

/** Stands on one allowed model and scores its neighbours. It is for one thread. */
public final class Walker {
    private final ModelSpace space;
    private final Neighbourhood neighbourhood;
    private final Dilution.@Nullable Follower dilution;
    private final boolean[] in;
    private Subset subset = Subset.EMPTY;
    private UnitTotals totals = UnitTotals.NONE;
    private double score;
    private double undiluted;
    private long scored;

    public Walker(ModelSpace space, Neighbourhood neighbourhood, Subset start) {
        this.space = space;
        this.neighbourhood = neighbourhood;
        this.dilution = space.dilution().map(neighbourhood::following).orElse(null);
        this.in = new boolean[space.count()];
        moveTo(start);
    }

    public Subset subset() {
        return subset;
    }

    public UnitTotals totals() {
        return totals;
    }

    public double score() {
        return score;
    }

    /** Returns how many models have been next to it so far. */
    public long scored() {
        return scored;
    }

    public int units() {
        return in.length;
    }

    public boolean includes(int unit) {
        return in[unit];
    }

    /** See {@link Neighbourhood#weighAtOnce}; here the odds have the prior in them. */
    public Neighbourhood.Batch weighAtOnce(double[] odds, int[] others) {
        int counted = totals.counted();
        if (space.spareSize(totals) < 1 || counted == space.maxCounted()) {
            return Neighbourhood.Batch.none(others);
        }
        Neighbourhood.Batch batch = neighbourhood.weighAtOnce(odds, others);
        if (dilution != null && batch.others() < in.length) {
            for (int unit = 0; unit < in.length; unit++) {
                odds[unit] *= space.isLoose(unit) ? dilution.ratio(unit) : 1;
            }
        }
        return batch.others() == in.length
                ? batch
                : new Neighbourhood.Batch(
                        batch.logJoining() + space.logPrior(counted + 1) - space.logPrior(counted),
                        batch.logLeaving() + space.logPrior(Math.max(0, counted - 1)) - space.logPrior(counted),
                        batch.others());
    }

    /** Returns the change in score from flipping a unit, or −∞ where that is not allowed. */
    public double change(int unit) {
        UnitTotals flipped = totals.plus(space.unit(unit), in[unit] ? -1 : 1);
        return allows(unit, flipped)
                ? neighbourhood.flipped(unit)
                        + space.logPrior(flipped)
                        - undiluted
                        + (dilution == null ? 0 : Math.log(dilution.ratio(unit)))
                : Double.NEGATIVE_INFINITY;
    }

    private boolean allows(int unit, UnitTotals flipped) {
        return space.spareSize(flipped) >= 0 && space.heredityAllowsFlip(unit, in);
    }

    /** See {@link Neighbourhood#prepare}. */
    void prepare(IntPredicate wanted, Execution execution) {
        neighbourhood.prepare(
                unit -> wanted.test(unit) && allows(unit, totals.plus(space.unit(unit), in[unit] ? -1 : 1)), execution);
    }

    public void moveTo(Subset model) {
        subset = model;
        totals = space.totals(model);
        Arrays.fill(in, false);
        for (int i = 0; i < model.size(); i++) {
            in[model.get(i)] = true;
        }
        neighbourhood.moveTo(model);
        arrive();
    }

    public void flip(int unit) {
        totals = totals.plus(space.unit(unit), in[unit] ? -1 : 1);
        in[unit] = !in[unit];
        subset = subset.flip(unit);
        neighbourhood.flip(unit);
        arrive();
    }

    public void offerNeighboursTo(TopModels top) {
        for (int unit = 0; unit < in.length; unit++) {
            double flipped = score + change(unit);
            if (flipped >= top.floor()) {
                top.offer(subset.flip(unit), flipped);
            }
        }
    }

    public void addCoefficients(int unit, double conditional, double weight, Tally tally) {
        neighbourhood.addCoefficients(unit, conditional, weight, tally);
    }

    private void arrive() {
        undiluted = neighbourhood.logBayesFactor() + space.logPrior(totals);
        score = dilution == null ? undiluted : undiluted + dilution.moveTo(subset);
        scored += in.length;
    }
}
