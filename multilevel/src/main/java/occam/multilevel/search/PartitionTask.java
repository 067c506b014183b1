package occam.multilevel.search;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.linalg.Matrix;
import occam.multilevel.BlockCountScore;
import occam.multilevel.Explanation;
import occam.multilevel.Partition;
import occam.multilevel.PartitionBy;
import occam.multilevel.PartitionOptions;
import occam.multilevel.PartitionPrior;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.RowRuns;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.block.Scaling;
import org.jspecify.annotations.Nullable;

/**
 * A data set made ready for one search: standardised, and sorted by the column that orders or groups it.
 *
 * @param key the ranks of that column
 * @param order the data's row for each row of the sample, of which {@code positions} is the inverse
 * @param evidence at the hyperparameters from which searches start
 * @param shared the sample's columns whose weights the user has all the blocks share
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
        BlockEvidence evidence,
        BitSet shared) {
    /** Every block is solved in O(k³) many times over, and needs more than k rows. */
    public static final int MOST_FEATURES = 200;

    private static final int FEWEST_ROWS = 3;

    public static PartitionTask of(Dataset data, PartitionOptions options, Execution execution) {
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
        int[] order = key.sortAll(new RowHashes(data, options.by()).shuffled());
        int[] positions = new int[order.length];
        for (int position = 0; position < order.length; position++) {
            positions[order[position]] = position;
        }
        ScaledRows sample = scaling.sample(data, order);
        BlockEvidence evidence = BlockEvidence.initial(
                sample,
                target.resolution(column.isEmpty() ? target.count() == 2 : target.isSteady(order)),
                scaling.target().scale());
        BitSet shared = new BitSet();
        for (String name : options.shared()) {
            Arrays.stream(data.layout().columnsOf(name))
                    .map(scaling.columns()::indexOf)
                    .filter(j -> j >= 0)
                    .forEach(j -> shared.set(j + 1));
        }
        shared.set(0, options.joined() ? sample.size() : 0);
        PartitionTask task =
                new PartitionTask(data, options, execution, key, order, positions, scaling, sample, evidence, shared);
        if (options.joined() && task.lacksTrend()) {
            throw new InvalidInputException(
                    "--joined needs \"%1$s\" to vary and to be a feature. Name it in --features, and in --numeric if it holds dates.",
                    column);
        }
        return task;
    }

    /** Returns the same task with other values in the sample. */
    public PartitionTask on(ScaledRows rows) {
        return new PartitionTask(
                data,
                options,
                execution,
                key,
                order,
                positions,
                scaling,
                rows,
                BlockEvidence.initial(
                        rows,
                        Math.sqrt(12 * evidence.roundingVariance())
                                * scaling.target().scale(),
                        scaling.target().scale()),
                shared);
    }

    public boolean isShared(int column) {
        return shared.get(column);
    }

    /** Returns whether the user asked for shared coefficients or joined segments. */
    public boolean isConstrained() {
        return !shared.isEmpty();
    }

    /** Returns whether other explanations compete with the blocks, which they do unless the user fixes K. */
    public boolean weighsTraits() {
        return options.blocks().isEmpty();
    }

    /** Returns the sample's column that orders the rows, or 0 if that is not a feature. */
    public int trendColumn() {
        return scaling.columns()
                        .indexOf(data.layout()
                                .columns()
                                .indexOf(data.layout().roles().get(role()).column()))
                + 1;
    }

    /** Returns whether the rows are ordered by a column that is not a feature. */
    public boolean lacksTrend() {
        return options.by().kind() == PartitionBy.Kind.ORDER && trendColumn() == 0;
    }

    /** Returns max(0, t − b) by row for each last value b before a break, if segments are joined. */
    public List<IntToDoubleFunction> hinges(@Nullable IntUnaryOperator blockOf) {
        if (blockOf == null || !options.joined()) {
            return List.of();
        }
        return IntStream.range(1, sample.rows())
                .filter(row -> blockOf.applyAsInt(row) != blockOf.applyAsInt(row - 1))
                .mapToObj(this::hinge)
                .toList();
    }

    /** Returns the hinge that begins to rise at a row. */
    public IntToDoubleFunction hinge(int first) {
        int column = trendColumn();
        double knot = sample.value(first - 1, column);
        return row -> Math.max(0, sample.value(row, column) - knot);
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
    public double logBayesFactor(List<Explanation> explanations, int blockCount) {
        List<BlockCountScore> scores = BlockCountScore.of(explanations);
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

    /** Returns the fewest rows in a block, unless that is more than there are. */
    public int minRows() {
        return Math.min(rowsNeeded(), sample.rows());
    }

    /** Returns the rows that the user asks of a block, or else two more than it has weights of its own. */
    int rowsNeeded() {
        return options.minRows().orElse(2 + (options.joined() ? 1 : scaling.parameters() - shared.cardinality()));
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
