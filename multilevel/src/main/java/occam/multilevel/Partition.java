package occam.multilevel;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** One of the ranked partitions. Rows are numbered as in the data, and blocks from 0. */
public final class Partition {
    private final IntUnaryOperator blockOfRow;
    private final List<Integer> sizes;
    private final List<String> rules;
    private final double logEvidence;
    private final double logPrior;
    private final double probability;

    public Partition(
            IntUnaryOperator blockOfRow,
            List<Integer> sizes,
            List<String> rules,
            double logEvidence,
            double logPrior,
            double probability) {
        this.blockOfRow = blockOfRow;
        this.sizes = List.copyOf(sizes);
        this.rules = List.copyOf(rules);
        this.logEvidence = logEvidence;
        this.logPrior = logPrior;
        this.probability = probability;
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

    /** Returns how many rows each block holds. */
    public List<Integer> sizes() {
        return sizes;
    }

    /** Returns which rows each block holds, such as "year 1871 to 1898"; empty strings for free rows. */
    public List<String> rules() {
        return rules;
    }

    /** Returns the sum of the blocks' log evidences, as a density of the target in the user's units. */
    public double logEvidence() {
        return logEvidence;
    }

    /** Returns the partition's log prior probability, or 0 without a prior. */
    public double logPrior() {
        return logPrior;
    }

    /** Returns the partition's share of the posterior probability of all those that the search weighed. */
    public double probability() {
        return probability;
    }
}
