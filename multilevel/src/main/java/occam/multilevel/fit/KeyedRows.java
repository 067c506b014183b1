package occam.multilevel.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.multilevel.Explanation;
import occam.multilevel.Explanation.Trait;
import occam.multilevel.MultilevelFit;
import occam.multilevel.Partition;
import occam.multilevel.PartitionBy;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.explain.BlockModel;
import occam.multilevel.explain.ExplanationSearch;
import occam.multilevel.mixture.Component;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;

/** Partitions rows that a column or a tree places: it searches, ranks the explanations, and searches again under the best. */
final class KeyedRows {
    /** The traits that {@link BlockModel#cleaned} takes out of the rows. */
    private static final Set<Trait> CLEANED =
            Set.of(Trait.CURVE, Trait.TREND, Trait.PERIODIC, Trait.HEAVY_TAILED, Trait.SKEWED);

    private static final int MOST_SEARCHES = 3;
    private static final int HINT_ROWS = 400;
    private static final double STRONG = 3;

    /** A smaller difference in nats may come of where EM stopped. */
    private static final double CLEAR = 0.5;

    private final PartitionTask task;
    private final Alternation search;
    private final ExplanationSearch ranking;
    private final Explanation best;

    /** The best explanation's score for its one best partition, by which searches compare. */
    private final double peak;

    private KeyedRows(PartitionTask task, Alternation search, List<Alternation.Entry> entries) {
        this.task = task;
        this.search = search;
        this.ranking = new ExplanationSearch(
                task, task.sample(), entries.stream().map(this::start).toList());
        this.best = task.weighsTraits()
                ? ranking.best()
                : ranking.best(search.last().blockCount()).orElseThrow();
        this.peak = best.score()
                - breadth(search.findings().ranked(best.blockCount(), 1).get(0));
    }

    private static KeyedRows settled(PartitionTask task, Alternation first) {
        KeyedRows found = new KeyedRows(task, first, first.entries());
        for (int round = 0; round < MOST_SEARCHES && found.hidesBlocks(); round++) {
            // A trend may be a step that the search has missed, so it is left in at first.
            boolean keepsTrend = round == 0 && found.best.traits().contains(Trait.TREND);
            Alternation again =
                    Alternation.of(task.on(found.ranking.model(found.best).cleaned(keepsTrend)));
            KeyedRows next = new KeyedRows(
                    task,
                    again,
                    again.entries().stream()
                            .map(entry -> Alternation.Entry.of(task.sample(), entry.partition(), task.evidence()))
                            .toList());
            double gain = next.peak - found.peak;
            // Where the partition stays, the cleaned rows still say better how sure its breaks are.
            boolean sharper =
                    gain > -CLEAR && (task.isConstrained() || next.best.traits().contains(Trait.PERIODIC));
            found = gain > CLEAR || sharper ? next : found;
            if (gain <= CLEAR && !keepsTrend) {
                break;
            }
        }
        return found;
    }

    static MultilevelFit fit(PartitionTask task) {
        Alternation first = Alternation.of(task);
        KeyedRows found = settled(task, first);
        List<String> warnings = new ArrayList<>();
        if (task.weighsTraits()) {
            task.limits()
                    .limitWarning(found.best.blockCount(), found.search.mostBlocks())
                    .ifPresent(warnings::add);
            if (task.minRows() > 1
                    && task.sample().rows() <= HINT_ROWS
                    && Arrays.stream(first.leader()
                                    .partition()
                                    .sizes(task.sample().rows()))
                            .anyMatch(size -> size == task.minRows())) {
                found.smallerBlock().ifPresent(warnings::add);
            }
            if (task.lacksTrend() && first.leader().blockCount() > 1) {
                missingTrend(task, found.best).ifPresent(warnings::add);
            }
        }
        List<Explanation> all = found.ranking.explanations();
        return new HardBlocks(task, found.search, found.best, task.weighsTraits() ? all : List.of(found.best))
                .fit(all, warnings);
    }

    private boolean hidesBlocks() {
        return !task.options().joined()
                && (task.isConstrained()
                        || !Collections.disjoint(best.traits(), CLEANED)
                        || (best.traits().contains(Trait.SHARED_SLOPES)
                                && task.sample().rows() < ExplanationSearch.MANY_ROWS));
    }

    private ExplanationSearch.Start start(Alternation.Entry entry) {
        return new ExplanationSearch.Start(
                entry.partition().blockOf(),
                Component.of(entry.moments(), entry.tuned()),
                entry.tuned(),
                entry.score() + breadth(entry.partition()));
    }

    /** Returns what the other partitions with as many blocks add to the best one's score. */
    private double breadth(FoundPartition partition) {
        return task.prior().counting(search.findings().logTotal(partition.blockCount()) - partition.score());
    }

    /** Searches with no limit on the smallest block, and returns advice if a smaller one does far better. */
    private Optional<String> smallerBlock() {
        PartitionTask loose = PartitionTask.of(task.data(), task.options().withMinRows(1), task.execution());
        KeyedRows other = settled(loose, Alternation.of(loose));
        Partition partition = loose.partition(
                other.search.findings().ranked(other.best.blockCount(), 1).get(0), 1);
        int size = Collections.min(partition.sizes());
        return size >= task.minRows() || other.peak < peak + STRONG
                ? Optional.empty()
                : Optional.of(String.format(
                        Locale.ROOT,
                        "The smallest block allowed has %d rows, which rules out a better partition with a block of %d (%s). Use --min-rows %2$d to see it.",
                        task.minRows(),
                        size,
                        partition.rules().get(partition.sizes().indexOf(size))));
    }

    /** Compares steps with sloping segments on some of the rows, and returns advice if the slopes do far better. */
    private static Optional<String> missingTrend(PartitionTask task, Explanation best) {
        int rows = Math.min(HINT_ROWS, task.sample().rows());
        Dataset few = task.data()
                .rows(IntStream.range(0, rows)
                        .map(i -> task.order()[
                                ScaledRows.spaced(i, rows, task.sample().rows())])
                        .toArray());
        String column = task.options().by().column();
        Layout layout = few.layout();
        if (!best.traits().contains(Trait.TREND)) {
            if (layout.columns().contains(column)
                    || layout.termNames().contains(column)
                    || layout.width() == PartitionTask.MOST_FEATURES
                    || Arrays.stream(few.target()).distinct().count() == 1) {
                return Optional.empty();
            }
            Dataset wider = few.plus(Term.numeric(column));
            if (bestScore(task, wider.with(j -> j == layout.width() ? few.role(column) : wider.column(j)))
                    < bestScore(task, few) + STRONG) {
                return Optional.empty();
            }
        }
        return Optional.of(
                task.options().by().equals(PartitionBy.ORDER)
                        ? "The rows follow a trend, which steps describe badly. Number them in a column, and name it in --by order:COLUMN and --features."
                        : "The rows follow a trend in \"" + column
                                + "\", which steps describe badly. Name it in --features for sloping segments, or use --joined for ones that meet.");
    }

    private static double bestScore(PartitionTask task, Dataset rows) {
        return Alternation.of(PartitionTask.of(rows, task.options(), task.execution()))
                .leader()
                .score();
    }
}
