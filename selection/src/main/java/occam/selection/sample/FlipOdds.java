package occam.selection.sample;

import occam.core.linalg.Dense;
import occam.selection.search.Neighbourhood;
import occam.selection.search.Walker;
import occam.selection.space.Subset;

/** The posterior weights of a walker's model and of all its neighbours, in one unit that cannot overflow. */
final class FlipOdds {
    private static final double MOST_LOG = 700;

    /** By unit: the weight of the model with it flipped. A unit that is in has 0 only if it may not leave. */
    final double[] flipped;

    private final Walker walker;

    /** The units that are scored one by one. */
    private final int[] others;

    private final double[] changes;
    private final double[] leaving;
    private double own;

    FlipOdds(Walker walker) {
        this.walker = walker;
        this.flipped = new double[walker.units()];
        this.others = new int[flipped.length];
        this.changes = new double[flipped.length];
        this.leaving = new double[flipped.length];
    }

    /** Returns the weight of the walker's own model, which is positive. */
    double own() {
        return own;
    }

    void weigh() {
        Neighbourhood.Batch batch = walker.weighAtOnce(flipped, others);
        double logUnit = Math.max(0, batch.logJoining());
        for (int i = 0; i < batch.others(); i++) {
            changes[i] = walker.change(others[i]);
            logUnit = changes[i] > logUnit && !walker.includes(others[i]) ? changes[i] : logUnit;
        }
        double onJoining = Math.exp(batch.logJoining() - logUnit);
        double onLeaving = Math.exp(Math.min(MOST_LOG, batch.logLeaving() - logUnit));
        Subset model = walker.subset();
        for (int i = 0; i < model.size(); i++) {
            leaving[i] = flipped[model.get(i)] * onLeaving + Double.MIN_NORMAL;
        }
        Dense.scale(flipped, onJoining);
        for (int i = 0; i < model.size(); i++) {
            flipped[model.get(i)] = leaving[i];
        }
        own = Math.exp(-Math.min(MOST_LOG, logUnit));
        for (int i = 0; i < batch.others(); i++) {
            boolean mayLeave = walker.includes(others[i]) && changes[i] > Double.NEGATIVE_INFINITY;
            flipped[others[i]] =
                    Math.exp(Math.min(MOST_LOG, changes[i] - logUnit)) + (mayLeave ? Double.MIN_NORMAL : 0);
        }
    }
}
