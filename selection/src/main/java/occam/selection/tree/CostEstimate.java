package occam.selection.tree;

import occam.core.Seeds;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Estimates what a walk of the tree would cost and skip, for every threshold at once, from random descents: each node
 * met counts for one over the chance of meeting it (Knuth 1975).
 */
final class CostEstimate {
    /** Threshold t is −t / {@link #PER_NAT}, in the pruning's unit. */
    private static final int THRESHOLDS = 400;

    private static final double PER_NAT = 4;

    /** No branch that survives is taken less often than this, which limits the variance. */
    private static final double LEAST_CHANCE = 0.03;

    private final Tree tree;
    private final Pruning pruning;
    private final MassBound bounds;
    private final UniformRandomProvider random;

    /** The cost of the nodes that are first reached at each threshold. */
    private final double[] costs = new double[THRESHOLDS];

    private final double[] skipped = new double[THRESHOLDS];
    private Node node;
    private Node child;
    private int descents;
    private double spent;

    /** Aims the descents at the nodes that this pruning would visit. */
    CostEstimate(Tree tree, Pruning pruning, long seed) {
        this.tree = tree;
        this.pruning = pruning;
        this.bounds = new MassBound(tree);
        this.random = Seeds.generator(seed, -1);
        this.node = tree.root().blank();
        this.child = tree.root().blank();
    }

    /** Descends until this many nanoseconds have been spent in all, and at least a few times. */
    void refine(double nanos) {
        while (descents < 8 || spent < nanos) {
            descend();
        }
    }

    /** Returns the nanoseconds that a walk would take with this as its {@link Pruning#logNegligible}. */
    double cost(double logNegligible) {
        double cost = 0;
        for (int t = 0; t <= Math.min(THRESHOLDS - 1, Math.max(0, -logNegligible * PER_NAT)); t++) {
            cost += costs[t];
        }
        return cost / descents;
    }

    /** Returns the highest {@link Pruning#logNegligible} at and below which no more than this weight is skipped. */
    double skipping(double weight) {
        int t = THRESHOLDS - 1;
        while (t > 0 && skipped[t - 1] / descents <= weight) {
            t--;
        }
        return -t / PER_NAT;
    }

    /** Returns the lowest {@link Pruning#logNegligible} that costs no more than this, or 0 if none does. */
    double costing(double nanos) {
        int t = 0;
        double cost = costs[0];
        while (t + 1 < THRESHOLDS && (cost += costs[t + 1]) / descents <= nanos) {
            t++;
        }
        return -t / PER_NAT;
    }

    private void descend() {
        descents++;
        node.copy(tree.root());
        double weight = 1;
        Reached reached = reach(node, 0, weight);
        while (reached.threshold() < THRESHOLDS) {
            Reached with = child.include(node) ? reach(child, reached.threshold(), weight) : Reached.END;
            node.exclude();
            Reached without = reach(node, reached.threshold(), weight);
            double chance = with.chanceAgainst(without);
            if (random.nextDouble() < chance) {
                Node parent = node;
                node = child;
                child = parent;
                reached = with;
                weight /= chance;
            } else {
                reached = without;
                weight /= 1 - chance;
            }
        }
    }

    /** A node that branches from a threshold on. */
    private record Reached(int threshold, double logWork) {
        static final Reached END = new Reached(THRESHOLDS, 0);

        double chanceAgainst(Reached other) {
            if (threshold == THRESHOLDS || other.threshold == THRESHOLDS) {
                return threshold == THRESHOLDS ? 0 : 1;
            }
            return LEAST_CHANCE + (1 - 2 * LEAST_CHANCE) / (1 + Math.exp(other.logWork - logWork));
        }
    }

    /** Counts a node whose parent branches from the given threshold on. */
    private Reached reach(Node reached, int from, double weight) {
        spent += Costs.ofBranching(reached);
        if (reached.isFringe()) {
            costs[from] += weight * Costs.ofFringe(tree, reached);
            return Reached.END;
        }
        costs[from] += weight * Costs.ofBranching(reached);
        double bound = bounds.survey(reached);
        double below = bound >= pruning.floor() ? 0 : pruning.sums() ? pruning.logUnit() - bound : THRESHOLDS;
        int threshold = (int) Math.max(from, Math.min(THRESHOLDS, Math.ceil(below * PER_NAT)));
        double mass = threshold > from ? weight * Math.exp(bound - pruning.logUnit()) : 0;
        for (int t = from; t < threshold; t++) {
            skipped[t] += mass;
        }
        if (threshold < THRESHOLDS && Lanes.suits(reached, pruning.laneDepth())) {
            costs[threshold] += weight * Costs.ofLane(tree, reached);
            return Reached.END;
        }
        return new Reached(threshold, pruning.logWork(tree.modelsUnder(reached), bound));
    }
}
