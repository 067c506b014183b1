package occam.multilevel.fit;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import occam.multilevel.PartitionBy;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.Moments;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.search.Findings;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.search.Searcher;
import occam.multilevel.veto.NoiseCheck;

/**
 * The outcome of searching and re-estimating the hyperparameters in turn, until they suit the chosen partition.
 *
 * @param findings of the last search
 * @param evidence the hyperparameters of that search
 * @param entries the best partition for each number of blocks, ascending
 * @param mostBlocks the most blocks that were tried
 */
record Alternation(Findings findings, BlockEvidence evidence, List<Entry> entries, int mostBlocks) {
    /** Re-estimating must gain this many nats to be worth another search. */
    private static final double TOLERANCE = 0.05;

    private static final int MOST_SEARCHES = 8;

    /**
     * The best partition with some number of blocks, judged at the hyperparameters that suit it best.
     *
     * @param normalEvidence its summed log evidence there, under normal noise
     * @param verdict the same under the noise that suits it best
     */
    record Entry(
            FoundPartition partition,
            List<Moments> moments,
            BlockEvidence tuned,
            double normalEvidence,
            NoiseCheck.Verdict verdict) {
        static Entry of(ScaledRows sample, FoundPartition partition, BlockEvidence evidence) {
            List<Moments> moments = sample.moments(partition.blockCount(), partition.blockOf());
            BlockEvidence tuned = evidence.tuned(moments);
            double sum = tuned.sum(moments);
            return new Entry(partition, moments, tuned, sum, new NoiseCheck.Verdict(NoiseCheck.NORMAL, sum));
        }

        Entry checked(PartitionTask task) {
            boolean ordered = task.options().by().kind() == PartitionBy.Kind.ORDER;
            NoiseCheck check = new NoiseCheck(task.sample(), partition, moments, tuned);
            return new Entry(partition, moments, tuned, normalEvidence, check.best(ordered));
        }

        int blockCount() {
            return partition.blockCount();
        }

        double normalScore() {
            return normalEvidence + partition.logPrior();
        }

        double score() {
            return verdict.logEvidence() + partition.logPrior();
        }
    }

    /** Chooses the number of blocks too. Unless the user set a limit, it doubles while the best is near it. */
    static Alternation choosing(PartitionTask task, Searcher searcher) {
        int limit = Math.min(
                task.limits().mostBlocks(),
                task.options().maxBlocks().orElse(searcher.reach().utmost()));
        int usual = task.options().maxBlocks().isPresent()
                ? limit
                : Math.min(limit, searcher.reach().usual());
        Alternation found = task.starts().stream()
                .map(start -> search(task, searcher, start, IntStream.rangeClosed(1, usual), usual, true))
                .max(Comparator.comparingDouble(
                        draft -> draft.leaderUnderNormalNoise().normalScore()))
                .orElseThrow();
        for (int search = 0; ; search++) {
            int most = found.mostBlocks();
            Entry leader = found.leaderUnderNormalNoise();
            if (leader.blockCount() >= most - 1 && most < limit) {
                most = Math.min(limit, 2 * most);
            } else {
                Alternation checked = found.checked(task);
                leader = checked.leader();
                if (search > 0 && (checked.suits(leader) || search >= MOST_SEARCHES)) {
                    return checked;
                }
            }
            found = search(task, searcher, leader.tuned(), IntStream.rangeClosed(1, most), most, false);
        }
    }

    /** Keeps to K blocks, which are the last entry. The first is the single block. */
    static Alternation fixed(PartitionTask task, Searcher searcher, int blockCount, List<BlockEvidence> starts) {
        Alternation found = starts.stream()
                .map(start -> search(task, searcher, start, IntStream.of(1, blockCount), blockCount, true))
                .max(Comparator.comparingDouble(draft -> draft.last().normalScore()))
                .orElseThrow();
        for (int search = 1; ; search++) {
            found = search(task, searcher, found.last().tuned(), IntStream.of(1, blockCount), blockCount, false);
            if (found.last().blockCount() < blockCount) {
                throw task.limits().cannotMake(blockCount);
            }
            if (found.suits(found.last()) || search >= MOST_SEARCHES) {
                return found;
            }
        }
    }

    private static Alternation search(
            PartitionTask task, Searcher searcher, BlockEvidence evidence, IntStream counts, int most, boolean draft) {
        Findings findings = searcher.search(evidence, most, draft);
        List<FoundPartition> best = counts.distinct()
                .boxed()
                .flatMap(count -> findings.ranked(count, 1).stream())
                .toList();
        return new Alternation(
                findings,
                evidence,
                task.execution().map(best.size(), i -> Entry.of(task.sample(), best.get(i), evidence)),
                most);
    }

    Entry leader() {
        return Collections.max(entries, Comparator.comparingDouble(Entry::score));
    }

    Entry leaderUnderNormalNoise() {
        return Collections.max(entries, Comparator.comparingDouble(Entry::normalScore));
    }

    Entry last() {
        return entries.get(entries.size() - 1);
    }

    private boolean suits(Entry entry) {
        return entry.normalEvidence() - entry.partition().logEvidence() < TOLERANCE;
    }

    /** Other noise is there to explain blocks away, so it is not tried if one block already wins. */
    private Alternation checked(PartitionTask task) {
        if (leaderUnderNormalNoise().blockCount() == 1) {
            return this;
        }
        return new Alternation(
                findings,
                evidence,
                task.execution().map(entries.size(), i -> entries.get(i).checked(task)),
                mostBlocks);
    }
}
