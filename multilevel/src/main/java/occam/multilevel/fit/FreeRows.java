package occam.multilevel.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.linalg.Vector;
import occam.multilevel.BlockCountScore;
import occam.multilevel.MultilevelFit;
import occam.multilevel.PartitionPrior;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.LogMath;
import occam.multilevel.gate.Gate;
import occam.multilevel.mixture.GateLearner;
import occam.multilevel.mixture.MixtureFit;
import occam.multilevel.mixture.Mixtures;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.sets.Assignment;
import occam.multilevel.sets.SetPartitions;
import occam.multilevel.sets.SetSearcher;
import occam.multilevel.veto.NoiseCheck;
import occam.multilevel.veto.SingleRegimeRivals;

/**
 * Partitions free rows. The best single partition undercounts regimes that overlap, so K comes from the evidence summed
 * over partitions, and only then is the best partition with K blocks sought.
 */
final class FreeRows {
    private static final int USUAL_BLOCKS = 5;
    private static final int UTMOST_BLOCKS = 12;

    /** A partition stands for a mixture if it gives this share of the rows their most probable block. */
    private static final double AGREEMENT = 0.9;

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
        this.fewestRows = task.options().blocks().isPresent()
                ? task.minRows()
                : Math.max(task.minRows(), 2 * (task.scaling().parameters() + 1));
        this.mixtures = new Mixtures(space, fewestRows);
    }

    MultilevelFit fit() {
        if (task.options().blocks().isPresent()) {
            int count = task.options().blocks().getAsInt();
            IntStream.rangeClosed(2, count).forEach(k -> addMixture(k, count));
            return fit(count, false);
        }
        return fit(chooseCount(), true);
    }

    private int chooseCount() {
        int limit = Math.min(
                task.sample().rows() / fewestRows, task.options().maxBlocks().orElse(UTMOST_BLOCKS));
        int most = task.options().maxBlocks().isPresent() ? limit : Math.min(limit, USUAL_BLOCKS);
        int tried = 1;
        while (tried < most || (tried < limit && mixtures.leader().fit().size() >= tried - 1)) {
            tried++;
            addMixture(tried, Math.max(most, tried));
        }
        mixtures.prune();
        MixtureFit leader = mixtures.leader().fit();
        Optional<SingleRegimeRivals.Objection> objection =
                leader.size() == 1 ? Optional.empty() : SingleRegimeRivals.objection(task, mixtures.em(), leader);
        if (objection.isPresent()) {
            int count = mixtures.withCount(objection.get().blockCount()).isPresent()
                    ? objection.get().blockCount()
                    : 1;
            warnings.add(objection.get().reason() + ", so they are left in "
                    + (count == 1 ? "one block" : count + " blocks") + ". For the " + leader.size()
                    + " that score highest, use --blocks " + leader.size() + ".");
            return count;
        }
        if (task.sample().rows() < 2 * fewestRows) {
            warnings.add("The rows were not split. " + task.limits().shortOfRows(2, fewestRows));
        } else {
            task.limits().limitWarning(leader.size(), tried).ifPresent(warnings::add);
        }
        return leader.size();
    }

    private void addMixture(int count, int most) {
        mixtures.add(count);
        task.execution().progress().update("Fitting mixtures", (double) count / most);
    }

    private MultilevelFit fit(int count, boolean chosen) {
        Optional<Mixtures.Scored> mixture = mixtures.withCount(count);
        Optional<SoftBlocks> soft =
                mixture.map(best -> SoftBlocks.polished(mixtures.em(), best.fit(), best.evidence(), fewestRows));
        int[] labels = soft.map(SoftBlocks::labels).orElse(new int[0]);
        if (soft.isPresent()) {
            searcher.startFrom(count, labels);
        }
        Alternation search = Alternation.fixed(
                task,
                searcher,
                count,
                soft.map(blocks -> List.of(blocks.evidence())).orElseGet(task::starts));
        HardBlocks hard = new HardBlocks(task, search, true);
        if (soft.isEmpty() || task.prior() == PartitionPrior.NONE) {
            return hard.fit(hard.scores(), warnings, this::learntGate);
        }
        List<BlockCountScore> scores = scores(count, chosen);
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
    private Optional<MultilevelFit> likeliestBlocks(SoftBlocks soft, int[] labels, List<BlockCountScore> scores) {
        int count = soft.components().size();
        BlockEvidence evidence = soft.evidence().tuned(task.sample().moments(count, row -> labels[row]));
        double score = new Assignment(space, evidence, labels, count).score();
        if (score == LogMath.NEVER) {
            return Optional.empty();
        }
        FoundPartition partition = space.candidate(count, row -> labels[row], score);
        warnings.add("The regimes overlap so much that the highest-scoring partition does not resemble them. Each row"
                + " is given its most probable block instead; its membership probabilities say how sure that is.");
        MultilevelFit.Search search = new MultilevelFit.Search("each row's most probable block under EM", false);
        return soft.matching(partition, labels, 0)
                .map(blocks -> blocks.fit(
                        task, partition, List.of(task.partition(partition, 1)), search, evidence, scores, warnings));
    }

    private List<BlockCountScore> scores(int count, boolean chosen) {
        double reached = mixtures.withCount(count).orElseThrow().score();
        return mixtures.all().stream()
                .filter(each -> chosen || each.fit().size() == 1 || each.fit().size() == count)
                .map(each -> new BlockCountScore(
                        each.fit().size(), each.score(), NoiseCheck.NORMAL, chosen && each.score() > reached))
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
