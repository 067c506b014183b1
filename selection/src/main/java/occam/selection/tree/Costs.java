package occam.selection.tree;

import occam.selection.linear.IntegratedG;

/**
 * About how many nanoseconds the steps of a tree search take. Searches are chosen by these figures and never by the
 * clock, so that every machine makes the same choice.
 */
final class Costs {
    private Costs() {}

    /** Returns the cost of bounding a node that is not yet surveyed, and of making a child. */
    static double ofBranching(Node node) {
        double free = node.free;
        double refit = node.full.isRegular() || node.isSaturated() ? 0 : free * free * free / 2;
        return 300 + free * (free + node.rank) + refit;
    }

    static double ofFringe(Tree tree, Node node) {
        double each =
                node.overlaps() ? 2000 + 20.0 * node.rank * node.rank * node.rank : ofEvidence(tree) + 3.0 * node.rank;
        return (node.spareSize() > 0 ? node.free + 1 : 1) * each;
    }

    static double ofLane(Tree tree, Node node) {
        boolean powerLaw = node.schur[0] >= tree.scorer().evidence().powerLawFrom(node.rank + 1);
        return 800 + (1 << node.free) * (6 + (powerLaw ? 0 : ofEvidence(tree)));
    }

    private static double ofEvidence(Tree tree) {
        return tree.scorer().evidence() instanceof IntegratedG ? 200 : 40;
    }
}
