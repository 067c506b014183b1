package occam.multilevel.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.linalg.Matrix;
import occam.multilevel.MultilevelFit;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.gate.TreeGate;
import occam.multilevel.search.Findings;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;

/** The trees that one search compared, best first. A partition that several trees give has the score of the best. */
record TreeFindings(PartitionTask task, TreeGrower grower, List<ThresholdTree> trees, int exactLeaves)
        implements Findings {
    @Override
    public List<FoundPartition> ranked(int blockCount, int top) {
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

    private Matrix.Entries membership(ThresholdTree tree, int[] rows) {
        if (!(tree instanceof ThresholdTree.Split split)) {
            return (row, leaf) -> 1;
        }
        ThresholdScan cuts = grower.cuts(split.column(), rows);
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

    private Stream<ThresholdTree> withLeaves(int count) {
        return trees.stream().filter(tree -> tree.leaves() == count);
    }

    private FoundPartition candidate(ThresholdTree tree) {
        List<List<TreeGate.Condition>> leaves = new ArrayList<>();
        collect(tree, List.of(), leaves);
        ScaledRows sample = task.sample();
        return new FoundPartition(
                new TreeGate(leaves),
                row -> tree.leafOf(sample, row),
                tree.logEvidence(),
                tree.logPrior() + task.prior().counting(ThresholdTree.logShapePrior(tree.leaves())));
    }

    private void collect(ThresholdTree tree, List<TreeGate.Condition> path, List<List<TreeGate.Condition>> leaves) {
        if (!(tree instanceof ThresholdTree.Split split)) {
            leaves.add(path);
            return;
        }
        int column = task.scaling().axis(split.column()).column();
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
