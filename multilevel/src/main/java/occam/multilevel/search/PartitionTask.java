package occam.multilevel.search;

import java.util.Arrays;
import java.util.List;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.linalg.Matrix;
import occam.multilevel.BlockCountScore;
import occam.multilevel.Partition;
import occam.multilevel.PartitionOptions;
import occam.multilevel.PartitionPrior;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.RowRuns;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.block.Scaling;

/**
 * A data set made ready for one search: standardised, and sorted by the column that orders or groups it.
 *
 * @param key the ranks of that column
 * @param order the data's row for each row of the sample, of which {@code positions} is the inverse
 * @param evidence at the hyperparameters from which searches start
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record PartitionTask(
        Dataset data,
        PartitionOptions options,
        Execution execution,
        Ranks key,
        int[] order,
        int[] positions,
        Scaling scaling,
        ScaledRows sample,
        BlockEvidence evidence) {
    /** Every block is solved in O(k³) many times over, and needs more than k rows. */
    static final int MOST_FEATURES = 200;

    private static final int FEWEST_ROWS = 3;

    public static PartitionTask of(Dataset data, RowHashes hashes, PartitionOptions options, Execution execution) {
        requireSize(data);
        Ranks target = new Ranks(data.target());
        Scaling scaling = Scaling.of(data, options.intercept());
        if (target.count() == 1 || scaling.target().scale() == 0) {
            throw new InvalidInputException(
                    "The target \"%s\" is the same in every row, so there is nothing to partition. Choose another"
                            + " target.",
                    data.layout().target());
        }
        String column = options.by().column();

        // Without a column, sorting by the target makes evenly spaced rows a stratified sample.
        Ranks key = column.isEmpty() ? target : new Ranks(data.role(column));
        int[] order = key.sortAll(hashes.shuffled());
        int[] positions = new int[order.length];
        for (int position = 0; position < order.length; position++) {
            positions[order[position]] = position;
        }
        ScaledRows sample = scaling.sample(data, order);
        BlockEvidence evidence = BlockEvidence.initial(
                sample, target.resolution(), scaling.target().scale());
        return new PartitionTask(data, options, execution, key, order, positions, scaling, sample, evidence);
    }

    private static void requireSize(Dataset data) {
        if (data.size() < FEWEST_ROWS) {
            throw new InvalidInputException(
                    "A partition needs at least %d complete rows, but there are %d.", FEWEST_ROWS, data.size());
        }
        if (data.layout().width() > MOST_FEATURES) {
            throw new InvalidInputException(
                    "A partition takes at most %d feature columns, not %,d. Select features first, and name them"
                            + " with --features.",
                    MOST_FEATURES, data.layout().width());
        }
    }

    /** Returns the place of the ordering or grouping column among the layout's roles. */
    public int role() {
        return data.layout().role(options.by().column());
    }

    /** Returns hyperparameters to start from. Steps suit strong ones and steep lines weak ones, and each is an optimum. */
    public List<BlockEvidence> starts() {
        return List.of(evidence, evidence.vague());
    }

    /** Returns among how many of the best partitions with K blocks a heuristic shares out their probability. */
    public int weighed() {
        return Math.max(PartitionOptions.DEFAULTS.top(), options.top());
    }

    public PartitionPrior prior() {
        return options.partitionPrior();
    }

    /** Renumbers the rows of a table from the sample's order to the data's. */
    public Matrix.Entries byDataRow(Matrix.Entries bySampleRow) {
        int[] held = positions;
        return (row, block) -> bySampleRow.get(held[row], block);
    }

    /** Returns a partition as the user sees it. */
    public Partition partition(FoundPartition candidate, double probability) {
        int[] held = positions;
        return new Partition(
                row -> candidate.blockOf().applyAsInt(held[row]),
                Arrays.stream(candidate.sizes(held.length)).boxed().toList(),
                BlockDescriptions.of(this, candidate.gate()),
                candidate.logEvidence(),
                candidate.logPrior(),
                probability);
    }

    /** Returns the log Bayes factor of K blocks against one, by taking the prior on K out of their scores. */
    public double logBayesFactor(List<BlockCountScore> scores, int blockCount) {
        double score = scores.stream()
                .filter(each -> each.blockCount() == blockCount)
                .findFirst()
                .orElseThrow()
                .score();
        return score - scores.get(0).score() + prior().counting((blockCount - 1) * LogMath.LOG_2);
    }

    /** Returns a value in the user's units, given its column in the data and its row in the sample. */
    public double value(int column, int position) {
        return data.column(column)[order[position]];
    }

    /** Returns the fewest rows in a block: two more than it has weights, unless that is more than there are. */
    public int minRows() {
        return Math.min(scaling.parameters() + 2, sample.rows());
    }

    /** Returns how many blocks there is room for. */
    public BlockLimits limits() {
        return new BlockLimits(this);
    }

    /** Returns the units made of the rows whose key has a rank from each bound up to the next. */
    public RowRuns units(int[] bounds) {
        return new RowRuns(sample, Arrays.stream(bounds).map(key::start).toArray());
    }
}
