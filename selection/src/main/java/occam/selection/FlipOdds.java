package occam.selection;

import java.util.Arrays;
import java.util.Optional;
import occam.selection.ZellnerEvidence.PowerLaw;

/**
 * The posterior weights of a walker's model and of all its neighbours, in one unit that cannot overflow. Where
 * Zellner's evidence follows its {@link PowerLaw} they take a few vector loops and no logarithm for each.
 */
final class FlipOdds {
    private static final double MOST_LOG = 700;

    /** By unit: the weight of the model with it flipped. A unit that is in has 0 only if it may not leave. */
    final double[] flipped;

    private final Walker walker;
    private final ModelSpace space;
    private final Optional<ZellnerEvidence> evidence;

    /** By unit: its column if it is simple and free of heredity, otherwise −1. */
    private final int[] columns;

    private final double[] residuals;
    private final double[] bestBase;

    /** The units that are scored one by one. */
    private final int[] others;

    private final double[] changes;
    private int otherCount;
    private double own;

    FlipOdds(Target target, Walker walker) {
        this.walker = walker;
        this.space = target.space();
        this.evidence = target.zellner().map(ZellnerScorer::evidence);
        int units = space.count();
        this.flipped = new double[units];
        this.columns = new int[units];
        this.residuals = new double[units];
        this.bestBase = new double[units];
        this.others = new int[units];
        this.changes = new double[units];
        Arrays.setAll(
                columns, u -> space.isLoose(u) && space.unit(u).needs.length == 0 ? space.unit(u).columns[0] : -1);
    }

    /** Returns the weight of the walker's own model, which is positive. */
    double own() {
        return own;
    }

    void weigh() {
        Optional<Sweep> sweep = walker.sweep();
        if (sweep.isEmpty() || !weighByLaw(sweep.get(), evidence.orElseThrow())) {
            otherCount = others.length;
            Arrays.setAll(others, unit -> unit);
            weighOthers(chooseUnit(0));
        }
    }

    private boolean weighByLaw(Sweep sweep, ZellnerEvidence zellner) {
        int rank = sweep.rank();
        int counted = walker.load().counted();
        double r = sweep.residual();
        if (space.room(walker.load()) < 1 || counted == space.maxCounted() || r < zellner.powerLawFrom(rank)) {
            return false;
        }
        double least = r;
        double leastOnLeaving = 1;
        otherCount = 0;
        for (int unit = 0; unit < columns.length; unit++) {
            double gain = columns[unit] < 0 ? Double.NaN : sweep.gain(columns[unit]);
            if (Double.isNaN(gain)) {
                others[otherCount++] = unit;
                residuals[unit] = r;
            } else if (walker.includes(unit)) {
                residuals[unit] = r + gain;
                leastOnLeaving = Math.min(leastOnLeaving, r + gain);
            } else {
                residuals[unit] = r - gain;
                least = r - gain < least ? r - gain : least;
            }
        }
        if (least < Math.max(Gram.EXACT_FIT, zellner.powerLawFrom(rank + 1))
                || leastOnLeaving < zellner.powerLawFrom(Math.max(0, rank - 1))) {
            return false;
        }
        weighLoose(zellner.powerLaw(), counted, r, least);
        return true;
    }

    private void weighLoose(PowerLaw law, int counted, double r, double least) {
        double bestFit = 0.5 * law.power() * Math.log(law.base(r) / law.base(least)) - space.logPrior(counted);
        double joining = bestFit - law.penalty() + space.logPrior(counted + 1);
        double leaving = bestFit + law.penalty() + space.logPrior(Math.max(0, counted - 1));
        double logUnit = chooseUnit(Math.max(0, joining));
        Arrays.fill(bestBase, law.base(least));
        LaneMath.relativeEvidence(flipped, residuals, law, bestBase, residuals, flipped.length);
        double onJoining = Math.exp(joining - logUnit);
        double onLeaving = Math.exp(Math.min(MOST_LOG, leaving - logUnit));
        for (int unit = 0; unit < flipped.length; unit++) {
            flipped[unit] =
                    walker.includes(unit) ? flipped[unit] * onLeaving + Double.MIN_NORMAL : flipped[unit] * onJoining;
        }
        weighOthers(logUnit);
    }

    /** Scores the other units, and returns the largest change from adding one if that is more than {@code least}. */
    private double chooseUnit(double least) {
        double logUnit = least;
        for (int i = 0; i < otherCount; i++) {
            changes[i] = walker.change(others[i]);
            logUnit = changes[i] > logUnit && !walker.includes(others[i]) ? changes[i] : logUnit;
        }
        return logUnit;
    }

    private void weighOthers(double logUnit) {
        own = Math.exp(-Math.min(MOST_LOG, logUnit));
        for (int i = 0; i < otherCount; i++) {
            boolean mayLeave = walker.includes(others[i]) && changes[i] > Double.NEGATIVE_INFINITY;
            flipped[others[i]] =
                    Math.exp(Math.min(MOST_LOG, changes[i] - logUnit)) + (mayLeave ? Double.MIN_NORMAL : 0);
        }
    }
}
