package occam.multilevel;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * One of the ranked partitions. Rows are numbered as in the data, and blocks from 0.
 *
 * @param blockOfRow gives a row's block
 * @param sizes how many rows each block holds
 * @param rules which rows each block holds, such as "year 1871 to 1898"; empty strings for free rows
 * @param logEvidence the sum of the blocks' log evidences, as a density of the target in the user's units
 * @param logPrior the partition's log prior probability, or 0 without a prior
 * @param probability its share of the posterior probability of all the partitions that the search weighed
 */
public record Partition(
        IntUnaryOperator blockOfRow,
        List<Integer> sizes,
        List<String> rules,
        double logEvidence,
        double logPrior,
        double probability) {
    /** Copies the lists. */
    public Partition {
        sizes = List.copyOf(sizes);
        rules = List.copyOf(rules);
    }

    /** Returns K, the number of blocks. */
    public int blockCount() {
        return sizes.size();
    }

    /** Returns a row's block. */
    public int blockOf(int row) {
        return blockOfRow.applyAsInt(row);
    }

    /** Returns every row's block, in a new array. */
    public int[] assignment() {
        int rows = sizes.stream().mapToInt(Integer::intValue).sum();
        return IntStream.range(0, rows).map(blockOfRow).toArray();
    }
}
