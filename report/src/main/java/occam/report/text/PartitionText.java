package occam.report.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import occam.core.data.Layout;
import occam.core.probability.Distribution;
import occam.multilevel.BlockCountScore;
import occam.multilevel.BlockFit;
import occam.multilevel.Break;
import occam.multilevel.ChangePoints;
import occam.multilevel.Explanation;
import occam.multilevel.MultilevelFit;
import occam.multilevel.Partition;
import occam.multilevel.PartitionBy;
import occam.multilevel.PartitionPrior;
import occam.pipeline.Partitioning;
import occam.report.Formulas;
import occam.report.ResultTable;
import occam.report.format.Numbers;

/** A multilevel model at a glance: the blocks, their regressions, and how sure the partition is. */
public final class PartitionText {

    private static final int MOST_EXPLANATIONS = 5;

    private record Line(int block, String name, Distribution estimate, double inclusion) {}

    private PartitionText() {}

    /** Returns the text for a terminal. */
    public static String of(Partitioning result) {

        MultilevelFit fit = result.fit();
        List<ResultTable> tables = new ArrayList<>(List.of(blocks(result), coefficients(result)));
        fit.changePoints().filter(points -> !points.breaks().isEmpty()).ifPresent(points -> tables.add(breaks(points)));
        if (fit.scores().size() > 1) {
            tables.add(scores(result));
        }
        if (fit.explanations().size() > fit.scores().size()) {
            tables.add(explanations(result));
        }
        if (fit.ranked().size() > 1) {
            tables.add(ranked(result));
        }
        return Layouts.of(tables, summary(result));
    }

    /** Returns how many blocks there are, for what and by what. */
    public static String title(Partitioning result) {
        return Numbers.count(result.blockCount(), "block") + " for "
                + result.fit().layout().target() + ", by " + result.options().by();
    }

    /** Returns the sentences of {@link #of}. */
    public static List<String> summary(Partitioning result) {
        MultilevelFit fit = result.fit();
        List<String> sentences = new ArrayList<>();
        if (fit.blockCount() > 1) {
            sentences.add(
                    result.options().partitionPrior() == PartitionPrior.NONE
                            ? "The product of the evidences is " + Numbers.fromLog(fit.logBayesFactor())
                                    + " times one block's. With no partition prior, that is no test of the blocks."
                            : "Bayes factor of " + fit.blockCount() + " blocks against one: "
                                    + Numbers.fromLog(fit.logBayesFactor()) + ".");
        }
        if (fit.scores().size() > 1 && result.options().blocks().isEmpty()) {
            Explanation best = fit.chosen().best();
            sentences.add("Probability of " + Numbers.count(fit.blockCount(), "block") + ": "
                    + Numbers.probability(fit.chosen().probability()) + "."
                    + (best.traits().isEmpty()
                            ? ""
                            : " Of " + best.name() + ": " + Numbers.probability(best.probability()) + "."));
            BlockCountScore mode = Collections.max(fit.scores(), Comparator.comparingDouble(BlockCountScore::score));
            if (mode.blockCount() != fit.blockCount()) {
                sentences.add(mode.blockCount() + " blocks have " + Numbers.probability(mode.probability())
                        + ", too small a lead to report them; --blocks " + mode.blockCount() + " shows them.");
            }
        }
        sentences.add("Search: " + fit.search().method() + "; "
                + (fit.search().exact() ? "exact." : "not exact, so a better partition may exist."));
        return sentences;
    }

    /** Returns each block's size, noise and rule. */
    public static ResultTable blocks(Partitioning result) {
        MultilevelFit fit = result.fit();
        List<BlockFit> blocks = fit.blocks();
        ResultTable.Builder<Integer> table = ResultTable.ofRows(title(result), blocks.size())
                .count("Block", k -> k + 1)
                .count("Rows", k -> blocks.get(k).rows())
                .fixed("Share", k -> blocks.get(k).share(), 3)
                .number("Noise sd", k -> blocks.get(k).noiseSd());
        if (!isFree(result)) {
            table.longText("Which rows", k -> fit.best().rules().get(k));
        }
        if (result.options().select()) {
            table.text(
                    "Selected",
                    k -> Layouts.list(blocks.get(k).features().orElseThrow().selected()));
        }
        return table.build();
    }

    /** Returns each block's coefficients with their 95% intervals, leaving out features that it did not select. */
    public static ResultTable coefficients(Partitioning result) {
        ResultTable.Builder<Line> table = ResultTable.of("Coefficients", lines(result))
                .count("Block", line -> line.block() + 1)
                .formula("Feature", Line::name, new Formulas(result.encoding()))
                .number("Mean", line -> line.estimate().mean())
                .interval("95% interval", line -> line.estimate().interval(SelectionDetails.LEVEL));
        if (result.options().select()) {
            table.formatted(
                    "Inclusion", line -> Double.isNaN(line.inclusion()) ? "" : Numbers.probability(line.inclusion()));
        }
        return table.build();
    }

    /** Returns where each break is and how surely. */
    public static ResultTable breaks(ChangePoints points) {
        return ResultTable.of("Breaks in " + points.column().column(), points.breaks())
                .formatted("After", each -> points.label(each.lastBefore()))
                .count("Rows before", Break::rowsBefore)
                .probability("Probability", Break::probability)
                .formatted(
                        "95% interval",
                        each -> points.label(each.interval().lower()) + " to "
                                + points.label(each.interval().upper()))
                .build();
    }

    /** Returns the posterior of the number of blocks. */
    public static ResultTable scores(Partitioning result) {
        String choice = result.options().blocks().isPresent() ? "asked for" : "chosen";
        return ResultTable.of("Number of blocks", result.fit().scores())
                .count("Blocks", BlockCountScore::blockCount)
                .probability("Probability", BlockCountScore::probability)
                .fixed("Score", BlockCountScore::score, 2)
                .text("Verdict", score -> score.blockCount() == result.blockCount() ? choice : "")
                .build();
    }

    /** Returns the winning explanation and the runners-up. */
    public static ResultTable explanations(Partitioning result) {
        List<Explanation> all = result.fit().explanations();
        return ResultTable.of("Explanations", all.subList(0, Math.min(MOST_EXPLANATIONS, all.size())))
                .probability("Probability", Explanation::probability)
                .fixed("Score", Explanation::score, 2)
                .longText("Explanation", Explanation::name)
                .build();
    }

    /** Returns the best partitions. */
    public static ResultTable ranked(Partitioning result) {
        List<Partition> ranked = result.fit().ranked();
        ResultTable.Builder<Integer> table = ResultTable.ofRows("Top partitions", ranked.size())
                .count("Rank", rank -> rank + 1)
                .probability("Probability", rank -> ranked.get(rank).probability())
                .fixed("Log evidence", rank -> ranked.get(rank).logEvidence(), 2)
                .fixed("Log prior", rank -> ranked.get(rank).logPrior(), 2)
                .longText(isFree(result) ? "Rows" : "Blocks", rank -> describe(ranked.get(rank), isFree(result)));
        PartitionBy.Kind kind = result.options().by().kind();
        if (kind == PartitionBy.Kind.TREE
                || (kind != PartitionBy.Kind.ORDER && !result.fit().search().exact())) {
            table.note("Probabilities are shares among the best partitions found, not among all.");
        }
        return table.build();
    }

    private static List<Line> lines(Partitioning result) {
        Layout layout = result.fit().layout();
        List<Line> lines = new ArrayList<>();
        for (int k = 0; k < result.blockCount(); k++) {
            BlockFit block = result.blocks().get(k);
            if (result.options().intercept()) {
                lines.add(new Line(k, "(intercept)", block.intercept(), Double.NaN));
            }
            for (int column = 0; column < layout.width(); column++) {
                int term = layout.termOf(column);
                Distribution estimate = block.coefficients().get(column);
                var own = block.features();
                if (own.isEmpty()
                        || own.get().selected().contains(layout.termAt(column).name())) {
                    double inclusion =
                            own.isEmpty() ? Double.NaN : own.get().inclusion().get(term);
                    lines.add(new Line(k, layout.columns().get(column), estimate, inclusion));
                }
            }
        }
        return lines;
    }

    private static String describe(Partition partition, boolean free) {
        return String.join(
                " | ", free ? partition.sizes().stream().map(Numbers::count).toList() : partition.rules());
    }

    private static boolean isFree(Partitioning result) {
        return result.options().by().kind() == PartitionBy.Kind.ROWS;
    }
}
