package occam.multilevel.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.probability.LogSum;
import occam.multilevel.Explanation;
import occam.multilevel.MultilevelFit;
import occam.multilevel.PartitionPrior;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.BlockPosterior;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.explain.ExplanationSearch;
import occam.multilevel.gate.Gate;
import occam.multilevel.mixture.Component;
import occam.multilevel.mixture.GateLearner;
import occam.multilevel.mixture.MixtureFit;
import occam.multilevel.mixture.Mixtures;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.sets.Assignment;
import occam.multilevel.sets.SetPartitions;
import occam.multilevel.sets.SetSearcher;

/**
 * Partitions free rows. The best single partition undercounts regimes that overlap, so K comes from the evidence summed
 * over partitions, and only then is the best partition with K blocks sought.
 */
final class FreeRows {
    private static final int USUAL_BLOCKS = 5;
    private static final int UTMOST_BLOCKS = 12;

    /** A partition stands for a mixture if it gives this share of the rows their most probable block. */
    private static final double AGREEMENT = 0.9;

    /** A plain mixture whose lines are apart has the blocks of another if they agree on this share of the rows. */
    private static final double ALIKE = 0.6;

    private static final int MOST_ROWS = 50_000;

    /** No shape of noise is exactly right, and over more rows than this its faults would pass for blocks. */
    private static final int MOST_ROWS_WITH_TRAITS = 3000;

    private static final MultilevelFit.Search LIKELIEST =
            new MultilevelFit.Search("each row's most probable block under EM", false);

    private final PartitionTask task;
    private final SetPartitions space;
    private final SetSearcher searcher;
    private final Mixtures mixtures;
    private final int fewestRows;
    private final List<String> warnings = new ArrayList<>();

    FreeRows(PartitionTask task) {
        this.task = task;
        this.space = SetPartitions.ofRows(task);
        this.searcher = new SetSearcher(space);
        // To be claimed as a regime, a block needs more rows than it does to have an evidence.
        this.fewestRows =
                task.options().blocks().isPresent() || task.options().minRows().isPresent()
                        ? task.minRows()
                        : Math.max(task.minRows(), 2 * (task.scaling().parameters() + 1));
        this.mixtures = new Mixtures(space, fewestRows);
    }

    MultilevelFit fit() {
        if (task.options().blocks().isPresent()) {
            int count = task.options().blocks().getAsInt();
            IntStream.rangeClosed(2, count).forEach(k -> addMixture(k, count));
            ExplanationSearch ranking = new ExplanationSearch(
                    task,
                    task.sample(),
                    starts().stream()
                            .filter(start ->
                                    start.lines().size() == 1 || start.lines().size() == count)
                            .toList());
            return fit(
                    ranking,
                    ranking.explanations().stream()
                            .filter(each -> each.blockCount() == count)
                            .findFirst()
                            .orElse(new Explanation(count, List.of(), 0, 1)));
        }
        int tried = addMixtures();
        ExplanationSearch ranking = rank();
        if (task.sample().rows() < 2L * fewestRows) {
            warnings.add("The rows were not split. " + task.limits().shortOfRows(2, fewestRows));
        } else {
            task.limits().limitWarning(ranking.best().blockCount(), tried).ifPresent(warnings::add);
        }
        return fit(ranking, ranking.best());
    }

    /** Returns the most blocks tried. */
    private int addMixtures() {
        int limit = Math.min(
                task.sample().rows() / fewestRows, task.options().maxBlocks().orElse(UTMOST_BLOCKS));
        int most = task.options().maxBlocks().isPresent() ? limit : Math.min(limit, USUAL_BLOCKS);
        int tried = 1;
        while (tried < most || (tried < limit && mixtures.leader().fit().size() >= tried - 1)) {
            tried++;
            addMixture(tried, Math.max(most, tried));
        }
        mixtures.prune();
        return tried;
    }

    private List<ExplanationSearch.Start> starts() {
        return mixtures.all().stream()
                .map(each -> new ExplanationSearch.Start(null, each.fit().components(), each.evidence(), each.score()))
                .toList();
    }

    /** Many rows are ranked by a few, if on those the best mixture needs no trait and is far ahead of what has traits and fewer blocks. */
    private ExplanationSearch rank() {
        MixtureFit leader = mixtures.leader().fit();
        int most = MOST_ROWS;
        if (task.sample().rows() > 2 * ExplanationSearch.MANY_ROWS) {
            List<Explanation> draft = new ExplanationSearch(
                            task, task.sample().thinned(ExplanationSearch.MANY_ROWS), starts())
                    .explanations();
            Explanation best = draft.get(0);
            if (!task.isConstrained()
                    && best.traits().isEmpty()
                    && best.blockCount() == leader.size()
                    && draft.stream()
                            .noneMatch(each -> each.blockCount() < leader.size()
                                    && each.score() > best.score() - ExplanationSearch.DECISIVE)) {
                return new ExplanationSearch(task, task.sample(), starts(), false);
            }
            most = List.of(Explanation.Trait.SHARED_SLOPES).containsAll(best.traits())
                    ? MOST_ROWS
                    : MOST_ROWS_WITH_TRAITS;
        }
        ScaledRows rows = task.sample().thinned(most);
        ExplanationSearch ranking = new ExplanationSearch(task, rows, starts());
        // A curve knows where along the features each row is, so the mixture may too, through its gate.
        if (leader.size() > ranking.best().blockCount()
                && ranking.best().traits().contains(Explanation.Trait.CURVE)
                && !task.isConstrained()) {
            List<Component> lines = leader.components();
            ranking.offerPlaced(rows.rows()
                    * GateLearner.gainPerRow(
                            task, Component.shares(lines), row -> mixtures.em().membership(lines, row)));
        }
        return ranking;
    }

    private void addMixture(int count, int most) {
        mixtures.add(count);
        task.execution().progress().update("Fitting mixtures", (double) count / most);
    }

    private MultilevelFit fit(ExplanationSearch ranking, Explanation chosen) {
        int count = chosen.blockCount();
        List<Explanation> scores = ranking.explanations();

        Optional<Mixtures.Scored> mixture = mixtures.withCount(count);
        Optional<SoftBlocks> soft =
                mixture.map(best -> SoftBlocks.polished(mixtures.em(), best.fit(), best.evidence(), fewestRows));
        int[] labels = soft.map(SoftBlocks::labels).orElse(new int[0]);
        if (count > 1
                && scores.contains(chosen)
                && (task.isConstrained() || !List.of(Explanation.Trait.PLACED).containsAll(chosen.traits()))) {
            boolean apart = scores.stream()
                    .anyMatch(
                            each -> each.blockCount() == count && each.traits().isEmpty());
            Optional<MultilevelFit> fit = explained(
                    ranking.model(chosen).memberships(),
                    chosen,
                    scores,
                    partition -> apart
                            && soft.flatMap(blocks -> blocks.matching(partition, labels, ALIKE))
                                    .isPresent());
            if (fit.isPresent()) {
                return fit.get();
            }
        }
        if (soft.isPresent()) {
            searcher.startFrom(count, labels);
        }
        Alternation search = Alternation.fixed(
                task,
                searcher,
                count,
                soft.map(blocks -> List.of(blocks.evidence())).orElseGet(task::starts));
        HardBlocks hard = new HardBlocks(task, search, chosen);
        if (soft.isEmpty() || task.prior() == PartitionPrior.NONE) {
            return hard.fit(task.weighsTraits() ? scores : byBestPartition(search), warnings, this::learntGate);
        }

        Optional<SoftBlocks> matched = soft.get().matching(hard.best(), labels, AGREEMENT);
        if (matched.isPresent()) {
            return matched.get()
                    .fit(task, hard.best(), hard.partitions(), hard.method(), search.evidence(), scores, warnings);
        }
        boolean supported =
                task.logBayesFactor(scores, count) > 0 && !hard.method().exact();
        return (supported ? likeliestBlocks(soft.get(), labels, scores) : Optional.<MultilevelFit>empty())
                .orElseGet(() -> hard.fit(scores, warnings, this::learntGate));
    }

    /** Where regimes overlap much, the highest score goes to one large block and some scraps, which describe nothing. */
    private Optional<MultilevelFit> likeliestBlocks(SoftBlocks soft, int[] labels, List<Explanation> scores) {
        int count = soft.components().size();
        BlockEvidence evidence = soft.evidence().tuned(task.sample().moments(count, row -> labels[row]));
        double score = new Assignment(space, evidence, labels, count).score();
        if (score == LogMath.NEVER) {
            return Optional.empty();
        }
        FoundPartition partition = space.candidate(count, row -> labels[row], score);
        warnings.add("The regimes overlap so much that the highest-scoring partition does not resemble them. Each row"
                + " is given its most probable block instead; its membership probabilities say how sure that is.");

        return soft.matching(partition, labels, 0)
                .map(blocks -> blocks.fit(
                        task, partition, List.of(task.partition(partition, 1)), LIKELIEST, evidence, scores, warnings));
    }

    /** Gives each row the block that is most probable under the explanation, and fits the blocks by membership, unless the plain mixture finds the same blocks. */
    private Optional<MultilevelFit> explained(
            double[][] memberships,
            Explanation chosen,
            List<Explanation> scores,
            Predicate<FoundPartition> isPlainMixtures) {
        int count = chosen.blockCount();
        int[] labels = Arrays.stream(memberships).mapToInt(LogMath::argMax).toArray();
        BlockEvidence evidence = task.evidence().tuned(task.sample().moments(count, row -> labels[row]));
        double score = new Assignment(space, evidence, labels, count).score();
        if (score == LogMath.NEVER) {
            return Optional.empty();
        }
        FoundPartition partition = space.candidate(count, row -> labels[row], score);
        if (!HardBlocks.shares(task, chosen) && isPlainMixtures.test(partition)) {
            return Optional.empty();
        }
        int[] own = new int[count];
        IntStream.range(0, labels.length).forEach(row -> own[partition.blockOf().applyAsInt(row)] = labels[row]);
        Matrix.Entries membership = (row, k) -> memberships[row][own[k]];
        List<BlockPosterior> estimates = HardBlocks.shares(task, chosen)
                ? CommonWeights.of(task, count, membership, HardBlocks.own(task), List.of())
                : BlockPosterior.of(task.sample().moments(count, membership), evidence);
        return Optional.of(SoftBlocks.fit(
                task,
                partition,
                List.of(task.partition(partition, 1)),
                LIKELIEST,
                evidence,
                scores,
                warnings,
                estimates,
                row -> Arrays.stream(own).mapToDouble(k -> memberships[row][k]).toArray()));
    }

    /** Without a mixture or a partition prior, one block and K are compared by their best partitions. */
    private static List<Explanation> byBestPartition(Alternation search) {
        double total = LogSum.of(
                search.entries().stream().mapToDouble(Alternation.Entry::score).toArray());
        return search.entries().stream()
                .map(entry ->
                        new Explanation(entry.blockCount(), List.of(), entry.score(), Math.exp(entry.score() - total)))
                .sorted(Comparator.comparingDouble(Explanation::score).reversed())
                .toList();
    }

    private Gate learntGate(FoundPartition partition) {
        int rows = task.sample().rows();
        int[] sizes = partition.sizes(rows);
        return GateLearner.learn(task, Vector.tabulate(sizes.length, k -> (double) sizes[k] / rows), row -> {
            double[] membership = new double[sizes.length];
            membership[partition.blockOf().applyAsInt(row)] = 1;
            return membership;
        });
    }
}
