package occam.selection.tree;

import java.util.ArrayList;
import java.util.List;

/** The nodes on the way down a tree, one for each unit included so far. A unit is excluded in place. */
final class NodeStack {
    private final Node root;
    private final List<Node> nodes = new ArrayList<>();

    NodeStack(Tree tree) {
        this.root = tree.root();
    }

    /** Puts the root at level 0. */
    void restart() {
        at(0).copy(root);
    }

    Node at(int level) {
        if (level == nodes.size()) {
            nodes.add(root.blank());
        }
        return nodes.get(level);
    }

    /** Puts the child that includes a level's next unit at the level below, if there is such a child. */
    boolean descend(int level) {
        return at(level + 1).include(at(level));
    }
}
