package occam.multilevel.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.multilevel.BlockFit;
import occam.multilevel.MultilevelFit;
import occam.multilevel.PartitionBy;
import occam.multilevel.PartitionOptions;
import occam.multilevel.PartitionPrior;
import occam.multilevel.order.OrderSearcher;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.search.RowHashes;
import occam.multilevel.search.Searcher;
import occam.multilevel.sets.SetPartitions;
import occam.multilevel.sets.SetSearcher;
import occam.multilevel.tree.TreeSearcher;

/** Finds the partition of the rows that the evidence supports, and fits one regression to each block. */
public final class Multilevel {
    /** Kass and Raftery (1995) call a Bayes factor strong from 20. */
    private static final double STRONG = Math.log(20);
    /** A free block with at most this share of the rows, and this many times the others' noise, holds outliers. */
    private static final double FEW_ROWS = 0.25;

    private static final double NOISIER = 2.5;

    private Multilevel() {}

    /**
     * Partitions the data. The result is the same on any number of threads and for any order of the rows.
     *
     * @param data whose layout holds the {@link PartitionOptions#roles}
     * @throws occam.core.InvalidInputException if the data cannot be split as asked
     */
    public static MultilevelFit fit(Dataset data, PartitionOptions options, Execution execution) {
        options.requireConsistent();
        RowHashes hashes = new RowHashes(data);
        Optional<int[]> distinct = options.blocks().isPresent() ? Optional.empty() : hashes.withoutCopies();
        if (distinct.isEmpty()) {
            MultilevelFit fit = fit(PartitionTask.of(data, hashes, options, execution));
            return reviewed(fit, fit, options, List.of());
        }
        // Copies of a row are no further evidence that it belongs to a block of its own.
        Dataset once = data.rows(distinct.get());
        MultilevelFit choice = fit(PartitionTask.of(once, new RowHashes(once), options, execution));
        MultilevelFit fit = fit(PartitionTask.of(data, hashes, options.withBlocks(choice.blockCount()), execution));
        String copies = String.format(
                Locale.ROOT,
                "%,d of the %,d rows are exact copies of others. The number of blocks and its scores count each once.",
                data.size() - once.size(),
                data.size());
        return reviewed(fit, choice, options, List.of(copies));
    }

    private static MultilevelFit fit(PartitionTask task) {
        task.options().blocks().ifPresent(task.limits()::require);
        return switch (task.options().by().kind()) {
            case ROWS -> new FreeRows(task).fit();
            case ORDER -> fit(task, new OrderSearcher(task));
            case GROUPS -> fit(task, new SetSearcher(SetPartitions.ofLevels(task)));
            case TREE -> fit(task, new TreeSearcher(task));
        };
    }

    private static MultilevelFit fit(PartitionTask task, Searcher searcher) {
        boolean fixed = task.options().blocks().isPresent();
        Alternation search = fixed
                ? Alternation.fixed(task, searcher, task.options().blocks().getAsInt(), task.starts())
                : Alternation.choosing(task, searcher);
        HardBlocks blocks = new HardBlocks(task, search, fixed);
        return blocks.fit(blocks.scores(), fixed ? List.of() : blocks.countWarnings(), FoundPartition::gate);
    }

    /** Returns the fit with the scores by which its number of blocks was chosen, and with all the warnings. */
    private static MultilevelFit reviewed(
            MultilevelFit fit, MultilevelFit choice, PartitionOptions options, List<String> first) {
        List<String> warnings = new ArrayList<>(first);
        warnings.addAll(choice.warnings());
        warnings.addAll(fit.warnings());
        warnings.addAll(cautions(fit, options, choice.logBayesFactor()));
        return new MultilevelFit(
                fit.layout(),
                fit.ranked(),
                fit.blocks(),
                fit.membership(),
                choice.scores(),
                choice.logBayesFactor(),
                fit.changePoints(),
                fit.search(),
                fit.hyperparameters(),
                fit.bestPredictor(),
                fit.averagedPredictor(),
                warnings.stream().distinct().toList());
    }

    /** What a user must know before reading a fit's blocks as regimes. */
    private static List<String> cautions(MultilevelFit fit, PartitionOptions options, double logBayesFactor) {
        List<String> warnings = new ArrayList<>();
        if (fit.blockCount() > 1 && options.partitionPrior() != PartitionPrior.NONE && logBayesFactor < STRONG) {
            warnings.add(
                    logBayesFactor < 0
                            ? "The evidence prefers one block to the " + fit.blockCount() + " that were asked for."
                            : "The evidence for " + fit.blockCount() + " blocks rather than one is not strong: the"
                                    + " Bayes factor is below 20.");
        }
        for (int k = 0; k < fit.blockCount(); k++) {
            BlockFit block = fit.blocks().get(k);
            if (block.constant().isPresent()) {
                warnings.add(String.format(
                        Locale.ROOT,
                        "Block %d is not a regression: \"%s\" is %s in all its %,d rows.",
                        k + 1,
                        fit.layout().target(),
                        Words.spelling(block.constant().getAsDouble()),
                        block.rows()));
            } else if (options.by().equals(PartitionBy.ROWS) && holdsOutliers(fit.blocks(), k)) {
                warnings.add("Block " + (k + 1) + " is small and much noisier than the others, so it may hold their"
                        + " outliers rather than a regime.");
            }
        }
        return warnings;
    }

    private static boolean holdsOutliers(List<BlockFit> blocks, int k) {
        double others = IntStream.range(0, blocks.size())
                .filter(l -> l != k)
                .mapToDouble(l -> blocks.get(l).share() * blocks.get(l).noiseSd())
                .sum();
        BlockFit block = blocks.get(k);
        return block.share() <= FEW_ROWS && block.noiseSd() > NOISIER * others / (1 - block.share());
    }
}
