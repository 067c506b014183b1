package occam.multilevel.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.predict.Predictor;
import occam.multilevel.BlockFit;
import occam.multilevel.Explanation;
import occam.multilevel.Explanation.Trait;
import occam.multilevel.MultilevelFit;
import occam.multilevel.PartitionPrior;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.BlockPosterior;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.explain.ExplanationSearch;
import occam.multilevel.fit.Finalists.Weighed;
import occam.multilevel.mixture.Component;
import occam.multilevel.mixture.GateLearner;
import occam.multilevel.mixture.MixtureFit;
import occam.multilevel.mixture.Mixtures;
import occam.multilevel.search.BlockLimits;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.sets.Assignment;
import occam.multilevel.sets.SetPartitions;

/**
 * Partitions free rows. The best single partition undercounts regimes that overlap, so K comes from the evidence summed
 * over partitions, and only then is the best partition with K blocks sought.
 */
final class FreeRows {
    /** A partition stands for a mixture if it gives this share of the rows their most probable block. */
    private static final double AGREEMENT = 0.9;

    /** A plain mixture whose lines are apart has the blocks of another if they agree on this share of the rows. */
    private static final double ALIKE = 0.6;

    private static final int MOST_ROWS = 50_000;

    /** No shape of noise is exactly right, and over more rows than this its faults would pass for blocks. */
    private static final int MOST_ROWS_WITH_TRAITS = 3000;

    private static final MultilevelFit.Search LIKELIEST =
            new MultilevelFit.Search("each row's most probable block under EM", false);

    private static final String OVERLAP =
            "The regimes overlap so much that the highest-scoring partition does not resemble them. Each row"
                    + " is given its most probable block instead; its membership probabilities say how sure that is.";

    private final PartitionTask task;
    private final SetPartitions space;
    private final Mixtures mixtures;
    private final int fewestRows;
    private final List<String> warnings = new ArrayList<>();

    FreeRows(PartitionTask task) {
        this.task = task;
        this.space = SetPartitions.ofRows(task);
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
            List<ExplanationSearch.Start> starts = starts();
            starts.removeIf(start -> start.lines().size() != 1 && start.lines().size() != count);
            ExplanationSearch ranking = new ExplanationSearch(task, task.sample(), starts);
            return fit(ranking, ranking.best(count).orElse(new Explanation(count, List.of(), 0, 1)));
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
        BlockLimits.Reach reach = task.limits().reach(task.sample().rows() / fewestRows);
        int tried = 1;
        while (tried < reach.usual()
                || (tried < reach.utmost() && mixtures.leader().fit().size() >= tried - 1)) {
            tried++;
            addMixture(tried, Math.max(reach.usual(), tried));
        }
        mixtures.prune();
        return tried;
    }

    private List<ExplanationSearch.Start> starts() {
        return mixtures.all().stream()
                .map(each -> new ExplanationSearch.Start(null, each.fit().components(), each.evidence(), each.score()))
                .collect(Collectors.toCollection(ArrayList::new));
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
            most = List.of(Trait.SHARED_SLOPES).containsAll(best.traits()) ? MOST_ROWS : MOST_ROWS_WITH_TRAITS;
        }
        ScaledRows rows = task.sample().thinned(most);
        ExplanationSearch ranking = new ExplanationSearch(task, rows, starts());
        // A curve knows where along the features each row is, so the mixture may too, through its gate.
        if (leader.size() > ranking.best().blockCount()
                && ranking.best().traits().contains(Trait.CURVE)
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
        Optional<SoftBlocks> mixture = mixtures.withCount(count).map(best -> SoftBlocks.polished(mixtures.em(), best));
        boolean plain = !task.isConstrained() && List.of(Trait.PLACED).containsAll(chosen.traits());
        if (count > 1 && scores.contains(chosen) && !plain) {
            Optional<MultilevelFit> fit = explained(ranking.model(chosen).memberships(), chosen, scores, mixture);
            if (fit.isPresent()) {
                return fit.get();
            }
        }
        mixture.ifPresent(soft -> space.starts().put(count, soft.labels()));
        List<BlockEvidence> starts =
                mixture.map(soft -> List.of(soft.evidence())).orElseGet(task::starts);
        Alternation search = Alternation.fixed(task, space, count, starts);
        HardBlocks hard = new HardBlocks(task, search, chosen, List.of(chosen));
        if (mixture.isEmpty() || task.prior() == PartitionPrior.NONE) {
            return hard.fit(task.weighsTraits() ? scores : byBestPartition(search), warnings);
        }

        SoftBlocks soft = mixture.get();
        Optional<MultilevelFit> fit = matched(soft, hard.finalists, AGREEMENT, scores);
        if (fit.isEmpty()
                && task.logBayesFactor(scores, count) > 0
                && !hard.finalists.method().exact()) {
            // Where regimes overlap much, the highest score goes to one large block and some meaningless scraps.
            fit = likeliest(soft.labels(), count, soft.evidence()).flatMap(likeliest -> {
                warnings.add(OVERLAP);
                return matched(soft, likeliest, 0, scores);
            });
        }
        return fit.orElseGet(() -> hard.fit(scores, warnings));
    }

    /** Returns the mixture's fit, if at least the given share of the rows agree with the partition. */
    private Optional<MultilevelFit> matched(
            SoftBlocks soft, Finalists finalists, double agreement, List<Explanation> scores) {
        return soft.matching(finalists.best(), agreement)
                .map(own -> byMembership(finalists, soft.estimates(own), row -> soft.membership(row, own), scores));
    }

    /** Returns the partition that gives each row its most probable block, unless a block is then too small. */
    private Optional<Finalists> likeliest(int[] labels, int count, BlockEvidence start) {
        BlockEvidence evidence = start.tuned(task.sample().moments(count, row -> labels[row]));
        double score = new Assignment(space, evidence, labels, count).score();
        if (score == LogMath.NEVER) {
            return Optional.empty();
        }
        Weighed only = new Weighed(space.candidate(count, row -> labels[row], score), 1);
        return Optional.of(new Finalists(task, List.of(only), LIKELIEST, evidence));
    }

    /** Gives each row the block that is most probable under the explanation, and fits the blocks by membership, unless the plain mixture finds the same blocks. */
    private Optional<MultilevelFit> explained(
            double[][] memberships, Explanation chosen, List<Explanation> scores, Optional<SoftBlocks> mixture) {
        int count = chosen.blockCount();
        int[] labels = Arrays.stream(memberships).mapToInt(LogMath::argMax).toArray();
        boolean common = CommonWeights.arePartOf(chosen, task);
        boolean apart = scores.stream()
                .anyMatch(each -> each.blockCount() == count && each.traits().isEmpty());
        return likeliest(labels, count, task.evidence())
                .filter(found -> common
                        || !apart
                        || mixture.flatMap(soft -> soft.matching(found.best(), ALIKE))
                                .isEmpty())
                .map(found -> {
                    int[] own = new int[count];
                    IntStream.range(0, labels.length)
                            .forEach(row -> own[found.best().blockOf().applyAsInt(row)] = labels[row]);
                    Matrix.Entries membership = (row, k) -> memberships[row][own[k]];
                    List<BlockPosterior> estimates = common
                            ? CommonWeights.of(task, count, membership, List.of())
                            : BlockPosterior.of(task.sample().moments(count, membership), found.evidence());
                    return byMembership(found, estimates, row -> Dense.picked(memberships[row], own), scores);
                });
    }

    /** Memberships already average over the partitions, so one predictor is both best and average. */
    private MultilevelFit byMembership(
            Finalists finalists,
            List<BlockPosterior> estimates,
            IntFunction<double[]> membership,
            List<Explanation> scores) {
        List<BlockFit> blocks = new BlockRegressions(task, false).of(finalists.best(), estimates);
        Predictor predictor = GateLearner.predictor(task, blocks, membership);
        return finalists.fit(
                blocks, (row, k) -> membership.apply(row)[k], scores, Optional.empty(), predictor, predictor, warnings);
    }

    /** Without a mixture or a partition prior, one block and K are compared by their best partitions. */
    private static List<Explanation> byBestPartition(Alternation search) {
        return ExplanationSearch.ranked(search.entries().stream()
                .map(entry -> new Explanation(entry.blockCount(), List.of(), entry.score(), 0))
                .toList());
    }
}
