package occam.multilevel;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.linalg.Matrix;
import occam.multilevel.gate.TreeGate;

/** The trees that one search compared. A partition that several trees give has the score of the best. */
final class Trees implements Findings {
    private final Task task;
    private final TreeGrower grower;
    private final List<Tree> trees;
    private final int exactLeaves;

    Trees(Task task, TreeGrower grower, List<Tree> trees, int exactLeaves) {
        this.task = task;
        this.grower = grower;
        this.trees = trees.stream()
                .sorted(Comparator.comparingDouble(Tree::score).reversed())
                .toList();
        this.exactLeaves = exactLeaves;
    }

    @Override
    public List<Candidate> ranked(int blockCount, int top) {
        return Findings.distinct(
                withLeaves(blockCount).map(this::candidate), task.sample().rows(), top);
    }

    @Override
    public double logTotal(int blockCount) {
        return Findings.logTotal(ranked(blockCount, task.weighed()));
    }

    @Override
    public MultilevelFit.Search method(int blockCount) {
        return blockCount <= exactLeaves
                ? new MultilevelFit.Search(
                        "every tree with up to " + exactLeaves + (exactLeaves == 1 ? " leaf" : " leaves"), true)
                : new MultilevelFit.Search("greedy growth with look-ahead, then pruning", false);
    }

    /** Each threshold has a posterior given the others, and a row follows each branch with the chance that it gives. */
    @Override
    public Matrix.Entries membership(int blockCount) {
        return membership(
                withLeaves(blockCount).findFirst().orElseThrow(),
                IntStream.range(0, task.sample().rows()).toArray());
    }

    private Matrix.Entries membership(Tree tree, int[] rows) {
        if (!(tree instanceof Tree.Split split)) {
            return (row, leaf) -> 1;
        }
        Cuts cuts = grower.cuts(split.column(), rows);
        double[] atLeast = cuts.logEvidences(split);
        LogMath.normalise(atLeast);
        for (int cut = atLeast.length - 2; cut >= 0; cut--) {
            atLeast[cut] = Math.min(1, atLeast[cut] + atLeast[cut + 1]);
        }
        int chosen = cuts.cutAt(split.lastLeft());
        Matrix.Entries left = membership(split.left(), cuts.leftRows(chosen));
        Matrix.Entries right = membership(split.right(), cuts.rightRows(chosen));
        int onLeft = split.left().leaves();
        return (row, leaf) -> {
            double goesLeft = atLeast[cuts.cutAt(row)];
            return leaf < onLeft ? goesLeft * left.get(row, leaf) : (1 - goesLeft) * right.get(row, leaf - onLeft);
        };
    }

    private Stream<Tree> withLeaves(int count) {
        return trees.stream().filter(tree -> tree.leaves() == count);
    }

    private Candidate candidate(Tree tree) {
        List<List<TreeGate.Condition>> leaves = new ArrayList<>();
        collect(tree, List.of(), leaves);
        Sample sample = task.sample();
        return new Candidate(
                new TreeGate(leaves),
                row -> tree.leafOf(sample, row),
                tree.logEvidence(),
                tree.logPrior() + task.prior().counting(Tree.logShapePrior(tree.leaves())));
    }

    private void collect(Tree tree, List<TreeGate.Condition> path, List<List<TreeGate.Condition>> leaves) {
        if (!(tree instanceof Tree.Split split)) {
            leaves.add(path);
            return;
        }
        int column = task.scaling().features().get(split.column() - 1).column();
        double low = task.value(column, split.lastLeft());
        double high = task.value(column, split.firstRight());
        double middle = low + (high - low) / 2;
        for (boolean above : new boolean[] {false, true}) {
            List<TreeGate.Condition> longer = new ArrayList<>(path);
            longer.add(new TreeGate.Condition(column, middle < high ? middle : low, above));
            collect(above ? split.right() : split.left(), longer, leaves);
        }
    }
}
