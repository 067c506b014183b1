package occam.selection.tree;

import java.io.Serializable;

/**
 * What a walk of the tree may skip: a subtree whose bound is negligible and that cannot hold a top model.
 *
 * @param logUnit about the log of the total weight
 * @param logNegligible a bound below this, in that unit, is negligible; +∞ when only the ranking is wanted
 * @param floor the score that a top model is known to need
 * @param kept how many top models are wanted
 * @param laneDepth how many of the last levels are walked in {@link Lanes}, without pruning; 0 for none
 */
record Pruning(double logUnit, double logNegligible, double floor, int kept, int laneDepth) implements Serializable {
    /** Past this many nats above the threshold, a subtree is taken to be visited whole. */
    private static final double WHOLE = 40;

    /** Below that, each nat saves about this share of the work. It is a rule of thumb, used only to spread effort. */
    private static final double SAVING = 0.2;

    boolean sums() {
        return logNegligible < Double.POSITIVE_INFINITY;
    }

    /** Returns the log of the bound below which a subtree is skipped. */
    double threshold() {
        return Math.min(logUnit + logNegligible, floor);
    }

    Pruning withNegligible(double logBound) {
        return new Pruning(logUnit, logBound, floor, kept, laneDepth);
    }

    /** Returns a rough guess at the log of the work under a node. */
    double logWork(double models, double logBound) {
        return Math.log(models) + SAVING * Math.min(0, logBound - threshold() - WHOLE);
    }
}
