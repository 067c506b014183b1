package occam.multilevel;

import java.util.List;
import java.util.Optional;
import occam.core.data.Layout;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.predict.Predictor;

/**
 * A fitted multilevel model. Rows are numbered as in the data, and blocks from 0: along the order, from left to right
 * in a tree, and otherwise from the largest to the smallest.
 *
 * @param layout the names of the columns
 * @param ranked the best partition with the chosen number of blocks, then the most probable others
 * @param blocks the regressions of the best partition
 * @param membership for a row and a block of the best partition, the probability that the row belongs to it
 * @param explanations the numbers of blocks and the traits that were weighed, best first
 * @param logBayesFactor of the chosen number of blocks against one block, leaving out the prior on K
 * @param changePoints the posterior of the breaks, for a partition of an ordered column
 * @param search how the partition was found
 * @param hyperparameters at which the partitions were searched and their evidences computed
 * @param bestPredictor forecasts from the best partition
 * @param averagedPredictor forecasts averaged over the ranked partitions
 * @param warnings what the user should know
 */
public record MultilevelFit(
        Layout layout,
        List<Partition> ranked,
        List<BlockFit> blocks,
        Matrix.Entries membership,
        List<Explanation> explanations,
        double logBayesFactor,
        Optional<ChangePoints> changePoints,
        Search search,
        Hyperparameters hyperparameters,
        Predictor bestPredictor,
        Predictor averagedPredictor,
        List<String> warnings) {
    /**
     * How the best partition was found.
     *
     * @param method in a few words, such as "dynamic programming over all 99 places for a break"
     * @param exact whether no partition with as many blocks scores higher at the same hyperparameters
     */
    public record Search(String method, boolean exact) {}

    /** Copies the lists. */
    public MultilevelFit {
        ranked = List.copyOf(ranked);
        blocks = List.copyOf(blocks);
        explanations = List.copyOf(explanations);
        warnings = List.copyOf(warnings);
    }

    /** Returns the posterior of the number of blocks, ascending in K. */
    public List<BlockCountScore> scores() {
        return BlockCountScore.of(explanations);
    }

    /** Returns the posterior of the chosen number of blocks, with its best explanation. */
    public BlockCountScore chosen() {
        return scores().stream()
                .filter(score -> score.blockCount() == blockCount())
                .findFirst()
                .orElseThrow();
    }

    /** Returns the best partition. */
    public Partition best() {
        return ranked.get(0);
    }

    /** Returns K, the number of blocks in the best partition. */
    public int blockCount() {
        return blocks.size();
    }

    /** Returns the probability that a row belongs to each block of the best partition. */
    public Vector membershipOf(int row) {
        return Vector.tabulate(blockCount(), block -> membership.get(row, block));
    }

    /** Returns the probability that the ranked partitions hold together. */
    public double rankedProbability() {
        return Math.min(1, ranked.stream().mapToDouble(Partition::probability).sum());
    }
}
