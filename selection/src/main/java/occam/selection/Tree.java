package occam.selection;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;

/** The include/exclude tree of a problem under Zellner's A. It never changes, so threads and machines can share it. */
final class Tree implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final int MOST_COLUMNS = 600;

    /** The most that one thread's nodes may take, in doubles. */
    private static final double MOST_MEMORY = 5e6;

    private final Target target;
    private final ZellnerScorer scorer;
    private final Node root;
    private final double[] priorSteps;

    /** Row n has two zeros after its n + 1 coefficients. */
    private final double[][] binomials;

    private Tree(Target target, ZellnerScorer scorer, Subset good) {
        this.target = target;
        this.scorer = scorer;
        this.root = Node.root(target, good);
        ModelSpace space = target.space();
        this.priorSteps = new double[space.maxCounted()];
        Arrays.setAll(priorSteps, k -> Math.exp(space.logPrior(k + 1) - space.logPrior(k)));
        this.binomials = new double[space.count() + 1][];
        for (int n = 0; n < binomials.length; n++) {
            binomials[n] = new double[n + 3];
            binomials[n][0] = 1;
            for (int k = 1; k <= n; k++) {
                binomials[n][k] = binomials[n - 1][k - 1] + binomials[n - 1][k];
            }
        }
    }

    /** Returns the tree, unless the scorer is another or there are too many columns to hold their products. */
    static Optional<Tree> of(Target target, Subset good) {
        ModelSpace space = target.space();
        double columns = space.columnCount();
        double depth = 1 + Math.min(space.count(), space.room(Load.NONE));
        return columns > MOST_COLUMNS || depth * columns * (columns + space.maxRank()) > MOST_MEMORY
                ? Optional.empty()
                : target.zellner().map(scorer -> new Tree(target, scorer, good));
    }

    Target target() {
        return target;
    }

    ZellnerScorer scorer() {
        return scorer;
    }

    /** Returns the root, which is to be copied and not changed. */
    Node root() {
        return root;
    }

    /** Returns the prior odds of a model with one more counted unit than this. */
    double priorStep(int counted) {
        return priorSteps[counted];
    }

    /** Returns n choose 0, 1, 2, … */
    double[] binomials(int n) {
        return binomials[n];
    }

    /** Returns about how many models lie under a node. */
    double modelsUnder(Node node) {
        int units = 0;
        for (int place = node.free; place > 0; place -= target.space().unit(node.units[place]).columns.length) {
            units++;
        }
        double models = 0;
        for (int size = Math.min(units, node.room()); size >= 0; size--) {
            models += binomials[units][size];
        }
        return models;
    }
}
