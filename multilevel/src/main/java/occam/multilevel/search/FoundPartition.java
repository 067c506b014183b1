package occam.multilevel.search;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import occam.core.Seeds;
import occam.multilevel.gate.Gate;

/**
 * A partition that a search found.
 *
 * @param gate places new rows
 * @param blockOf the block of each row of the sample
 * @param logEvidence summed over the blocks, at the search's hyperparameters
 * @param logPrior of the partition
 */
public record FoundPartition(Gate gate, IntUnaryOperator blockOf, double logEvidence, double logPrior) {
    public int blockCount() {
        return gate.blockCount();
    }

    public double score() {
        return logEvidence + logPrior;
    }

    /** Returns 1 if the row is in the block, and otherwise 0. */
    public double membership(int row, int block) {
        return blockOf.applyAsInt(row) == block ? 1 : 0;
    }

    public int[] sizes(int rows) {
        int[] sizes = new int[blockCount()];
        for (int row = 0; row < rows; row++) {
            sizes[blockOf.applyAsInt(row)]++;
        }
        return sizes;
    }

    /** Returns a hash of which rows are together, however the blocks are numbered. */
    long fingerprint(int rows) {
        long[] blocks = new long[blockCount()];
        for (int row = 0; row < rows; row++) {
            blocks[blockOf.applyAsInt(row)] += Seeds.derive(0, row);
        }
        return Arrays.stream(blocks).map(block -> Seeds.derive(1, block)).sum();
    }
}
