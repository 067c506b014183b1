package occam.multilevel.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.linalg.Dense;
import occam.multilevel.BlockFit;
import occam.multilevel.Explanation;
import occam.multilevel.MultilevelFit;
import occam.multilevel.PartitionBy;
import occam.multilevel.PartitionOptions;
import occam.multilevel.PartitionPrior;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.search.RowHashes;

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
     * @param rows whose layout holds the {@link PartitionOptions#roles}
     * @throws occam.core.InvalidInputException if the data cannot be split as asked
     */
    public static MultilevelFit fit(Dataset rows, PartitionOptions options, Execution execution) {
        options.requireConsistent();
        Dataset data = keyed(rows, options.by());

        Optional<int[]> distinct =
                options.blocks().isPresent() ? Optional.empty() : new RowHashes(data, options.by()).withoutCopies();
        if (distinct.isEmpty()) {
            PartitionTask task = PartitionTask.of(data, options, execution);
            MultilevelFit fit = fit(task);
            return reviewed(fit, fit, task, List.of());
        }
        // Copies of a row are no further evidence that it belongs to a block of its own.
        Dataset once = data.rows(distinct.get());
        MultilevelFit choice = fit(PartitionTask.of(once, options, execution));
        PartitionTask task = PartitionTask.of(data, options.withBlocks(choice.blockCount()), execution);
        MultilevelFit fit = fit(task);
        String copies = String.format(
                Locale.ROOT,
                "%,d of the %,d rows are exact copies of others. The number of blocks and its scores count each once.",
                data.size() - once.size(),
                data.size());
        return reviewed(fit, choice, task, List.of(copies));
    }

    /** Returns the data with their row numbers as a role, if the table's own order is asked for and they lack it. */
    public static Dataset keyed(Dataset data, PartitionBy by) {
        Role place = Role.number(by.column());
        boolean needed = by.equals(PartitionBy.ORDER) && !data.layout().roles().contains(place);
        return needed ? data.withRole(place, Dense.tabulate(data.size(), row -> data.sourceRow(row) + 1.0)) : data;
    }

    private static MultilevelFit fit(PartitionTask task) {
        task.options().blocks().ifPresent(task.limits()::require);
        return task.options().by().equals(PartitionBy.ROWS) ? new FreeRows(task).fit() : KeyedRows.fit(task);
    }

    /** Returns the fit with the scores by which its number of blocks was chosen, and with all the warnings. */
    private static MultilevelFit reviewed(
            MultilevelFit fit, MultilevelFit choice, PartitionTask task, List<String> first) {
        List<String> warnings = new ArrayList<>(first);
        warnings.addAll(choice.warnings());
        warnings.addAll(fit.warnings());
        warnings.addAll(cautions(fit, task.options(), choice.logBayesFactor()));
        omission(choice.chosen().best()).ifPresent(warnings::add);
        int smallest = fit.best().sizes().indexOf(task.minRows());
        if (smallest >= 0
                && fit.blockCount() > 1
                && task.minRows() > 1
                && warnings.stream().noneMatch(warning -> warning.contains("--min-rows"))) {
            warnings.add(
                    "Block " + (smallest + 1) + " has " + task.minRows()
                            + " rows, the fewest allowed, so the smallest block may rule out a better split. Lower --min-rows to see.");
        }
        return new MultilevelFit(
                fit.layout(),
                fit.ranked(),
                fit.blocks(),
                fit.membership(),
                choice.explanations(),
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

    /** Says which traits of the best explanation the blocks' regressions leave out. */
    private static Optional<String> omission(Explanation best) {
        List<Explanation.Trait> left = best.traits().stream()
                .filter(trait -> trait != Explanation.Trait.SHARED_SLOPES && trait != Explanation.Trait.PLACED)
                .toList();
        return left.isEmpty()
                ? Optional.empty()
                : Optional.of("The best explanation has "
                        + Explanation.listed(left)
                        + ", but coefficients, intervals and forecasts assume straight lines and independent normal noise."
                        + (left.contains(Explanation.Trait.CURVE) ? " Try --powers 2." : "")
                        + (left.contains(Explanation.Trait.OWN_LEVELS)
                                ? " For an effect of each level, use fit or select with --noise clusters:COL."
                                : ""));
    }
}
