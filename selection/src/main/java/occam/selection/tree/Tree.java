package occam.selection.tree;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import occam.selection.linear.LeastSquaresScorer;
import occam.selection.search.Effort;
import occam.selection.search.HeadStart;
import occam.selection.search.Pruner;
import occam.selection.space.ModelSpace;
import occam.selection.space.Scored;
import occam.selection.space.Subset;
import occam.selection.space.UnitTotals;

/** The include/exclude tree of a problem under Zellner's A. It never changes, so threads and machines can share it. */
final class Tree implements Pruner, Serializable {
    private static final long serialVersionUID = 1L;

    private static final int MOST_COLUMNS = 600;

    /** The most that one thread's nodes may take, in doubles. */
    private static final double MOST_MEMORY = 5e6;

    private final LeastSquaresScorer scorer;
    private final Node root;
    private final double[] priorSteps;

    /** Row n has two zeros after its n + 1 coefficients. */
    private final double[][] binomials;

    Tree(LeastSquaresScorer scorer, Subset good) {
        this.scorer = scorer;
        this.root = Node.root(scorer, good);
        ModelSpace space = scorer.space();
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

    /** Returns whether the columns are few enough for the nodes to hold their products. */
    static boolean fits(ModelSpace space) {
        double columns = space.columnCount();
        double depth = 1 + Math.min(space.count(), space.spareSize(UnitTotals.NONE));
        return columns <= MOST_COLUMNS && depth * columns * (columns + space.maxRank()) <= MOST_MEMORY;
    }

    @Override
    public Plan within(double tolerance, Effort effort, HeadStart headStart) {
        return new TreeSearch(this, effort, headStart, Math.max(ROUNDING, tolerance), effort.kept());
    }

    @Override
    public Plan ranking(Effort effort, HeadStart headStart) {
        return new TreeSearch(this, effort, headStart, 1, effort.ranked());
    }

    @Override
    public double logTotalWithout(List<Integer> units) {
        return new Tree(
                        new ZellnerScorer(scorer.gram(), scorer.space().without(units), scorer.evidence()),
                        Subset.EMPTY)
                .within(0, Effort.serial(0, 1, 0), HeadStart.ofSmall(List.of(new Scored(Subset.EMPTY, 0))))
                .run("", Double.POSITIVE_INFINITY)
                .logTotal();
    }

    LeastSquaresScorer scorer() {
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
        for (int place = node.free; place > 0; place -= scorer.space().unit(node.units[place]).columns.length) {
            units++;
        }
        double models = 0;
        for (int size = Math.min(units, node.spareSize()); size >= 0; size--) {
            models += binomials[units][size];
        }
        return models;
    }
}
