package occam.multilevel.tree;

import java.util.Arrays;
import java.util.stream.IntStream;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.RunningBlock;
import occam.multilevel.search.PartitionTask;

/**
 * Every threshold on one column for a node's rows, scored in one pass each way. Cut c sends the c lowest rows left.
 * The prior chooses a feature uniformly, then one of its cuts that leave enough rows on both sides.
 */
final class ThresholdScan {
    private final PartitionTask task;
    private final BlockEvidence evidence;
    private final int column;
    private final int[] sorted;
    private final double[] left;
    private final double[] right;
    private final int[] allowed;
    private final double logPrior;

    /** Takes the node's rows in ascending order of the column. */
    ThresholdScan(PartitionTask task, BlockEvidence evidence, int column, int[] sorted) {
        this.task = task;
        this.evidence = evidence;
        this.column = column;
        this.sorted = sorted;
        this.allowed = IntStream.rangeClosed(task.minRows(), sorted.length - task.minRows())
                .filter(this::separates)
                .toArray();
        this.logPrior = task.prior().counting(-Math.log((task.sample().size() - 1.0) * Math.max(1, allowed.length)));
        this.left = side(new ThresholdTree.Leaf(0), true);
        this.right = side(new ThresholdTree.Leaf(0), false);
    }

    int column() {
        return column;
    }

    /** Returns the cuts that the prior allows, ascending. The array is not a copy. */
    int[] allowed() {
        return allowed;
    }

    /** Returns the score of the cut with a leaf on each side, or −∞ if it is not allowed. */
    double score(int cut) {
        return left[cut] + right[cut] + logPrior;
    }

    /** Returns the best cut with a leaf on each side; its score is −∞ if none is allowed. */
    int best() {
        int best = 0;
        for (int cut : allowed) {
            best = score(cut) > score(best) ? cut : best;
        }
        return best;
    }

    /** Returns each cut's log evidence if the subtrees on its two sides keep their thresholds. */
    double[] logEvidences(ThresholdTree.Split split) {
        double[] sums = side(split.left(), true);
        double[] rights = side(split.right(), false);
        Arrays.setAll(sums, cut -> sums[cut] + rights[cut]);
        return sums;
    }

    /** Returns how many of the node's rows are at or below the given row's value. */
    int cutAt(int row) {
        double value = task.sample().value(row, column);
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (value(middle) <= value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    int[] leftRows(int cut) {
        return Arrays.copyOf(sorted, cut);
    }

    int[] rightRows(int cut) {
        return Arrays.copyOfRange(sorted, cut, sorted.length);
    }

    ThresholdTree.Split stump(int cut) {
        return join(cut, new ThresholdTree.Leaf(left[cut]), new ThresholdTree.Leaf(right[cut]));
    }

    ThresholdTree.Split join(int cut, ThresholdTree below, ThresholdTree above) {
        return new ThresholdTree.Split(
                column,
                sorted[cut - 1],
                sorted[cut],
                below,
                above,
                below.leaves() + above.leaves(),
                below.logEvidence() + above.logEvidence(),
                logPrior + below.logPrior() + above.logPrior());
    }

    /** Returns, for each cut, the log evidence of the subtree's leaves over the rows on one side of it. */
    private double[] side(ThresholdTree subtree, boolean fromLeft) {
        double[] scores = new double[sorted.length + 1];
        Arrays.fill(scores, LogMath.NEVER);
        RunningBlock[] leaves = new RunningBlock[subtree.leaves()];
        Arrays.setAll(leaves, k -> evidence.emptyBlock());
        double[] leafScores = new double[leaves.length];
        Arrays.fill(leafScores, LogMath.NEVER);
        int minRows = task.minRows();
        for (int taken = 1; taken <= sorted.length - minRows && allowed.length > 0; taken++) {
            int row = sorted[fromLeft ? taken - 1 : sorted.length - taken];
            int leaf = subtree.leafOf(task.sample(), row);
            leaves[leaf].add(task.sample(), row, 1);
            leafScores[leaf] = leaves[leaf].logEvidence(minRows);
            int cut = fromLeft ? taken : sorted.length - taken;
            if (separates(cut)) {
                scores[cut] = 0;
                for (double score : leafScores) {
                    scores[cut] += score;
                }
            }
        }
        return scores;
    }

    private boolean separates(int cut) {
        return value(cut - 1) < value(cut);
    }

    private double value(int index) {
        return task.sample().value(sorted[index], column);
    }
}
