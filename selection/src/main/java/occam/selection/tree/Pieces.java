package occam.selection.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts the tree into subtrees of about equal work. A piece is the path to its node, where true includes. */
final class Pieces {
    /** A subtree of no more models than this is not cut further. */
    private static final double SMALLEST = 4096;

    private final Tree tree;
    private final Pruning pruning;
    private final MassBound bounds;
    private final boolean[] path;
    private final NodeStack levels;
    private final List<boolean[]> pieces = new ArrayList<>();

    /** The log of the most work in a piece that could be cut further. */
    private double largest = Double.POSITIVE_INFINITY;

    private Pieces(Tree tree, Pruning pruning) {
        this.tree = tree;
        this.pruning = pruning;
        this.bounds = new MassBound(tree);
        this.levels = new NodeStack(tree);
        this.path = new boolean[tree.scorer().space().count()];
    }

    /** Returns at least as many pieces as wanted, if the tree has them. Together they hold every model once. */
    static List<boolean[]> cut(Tree tree, Pruning pruning, int wanted) {
        Pieces cutter = new Pieces(tree, pruning);
        while (cutter.pieces.size() < wanted && cutter.largest > Double.NEGATIVE_INFINITY) {
            cutter.cutDownTo(cutter.largest - 0.5);
        }
        return List.copyOf(cutter.pieces);
    }

    private void cutDownTo(double logWork) {
        pieces.clear();
        largest = Double.NEGATIVE_INFINITY;
        levels.restart();
        visit(0, 0, logWork);
    }

    private void visit(int level, int start, double limit) {
        Node node = levels.at(level);
        int length = start;
        for (; !node.isFringe() && tree.modelsUnder(node) > SMALLEST; node.exclude()) {
            double bound = bounds.survey(node);
            if (bound < pruning.threshold()) {
                break;
            }
            double logWork = pruning.logWork(tree.modelsUnder(node), bound);
            if (logWork <= limit) {
                largest = Math.max(largest, logWork);
                break;
            }
            path[length] = true;
            if (levels.descend(level)) {
                visit(level + 1, length + 1, limit);
            }
            path[length++] = false;
        }
        pieces.add(Arrays.copyOf(path, length));
    }
}
