package occam.multilevel.fit;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.Moments;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.order.JoinedSegments;
import occam.multilevel.order.OrderSearcher;
import occam.multilevel.search.BlockLimits;
import occam.multilevel.search.Findings;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.search.Searcher;
import occam.multilevel.sets.SetPartitions;
import occam.multilevel.tree.TreeSearcher;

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

    /** The best partition with some number of blocks, and its summed log evidence at the hyperparameters that suit it. */
    record Entry(FoundPartition partition, List<Moments> moments, BlockEvidence tuned, double logEvidence) {
        static Entry of(ScaledRows sample, FoundPartition partition, BlockEvidence evidence) {
            List<Moments> moments = sample.moments(partition.blockCount(), partition.blockOf());
            BlockEvidence tuned = evidence.tuned(moments);
            return new Entry(partition, moments, tuned, tuned.sum(moments));
        }

        int blockCount() {
            return partition.blockCount();
        }

        double score() {
            return logEvidence + partition.logPrior();
        }
    }

    /** Searches for the number of blocks that the user fixed, or else for every number. */
    static Alternation of(PartitionTask task) {
        Searcher searcher = switch (task.options().by().kind()) {
            case ORDER -> task.options().joined() ? new JoinedSegments(task) : new OrderSearcher(task);
            case TREE -> new TreeSearcher(task);
            case GROUPS, ROWS -> SetPartitions.ofLevels(task);
        };
        OptionalInt fixed = task.options().blocks();
        return fixed.isPresent() ? fixed(task, searcher, fixed.getAsInt(), task.starts()) : choosing(task, searcher);
    }

    /** Chooses the number of blocks too. Unless the user set a limit, it doubles while the best is near it. */
    static Alternation choosing(PartitionTask task, Searcher searcher) {
        BlockLimits.Reach reach = task.limits().reach(task.limits().mostBlocks());
        int usual = reach.usual();
        Alternation found = task.starts().stream()
                .map(start -> search(task, searcher, start, IntStream.rangeClosed(1, usual), usual, true))
                .max(Comparator.comparingDouble(draft -> draft.leader().score()))
                .orElseThrow();
        for (int search = 0; ; search++) {
            int most = found.mostBlocks();
            Entry leader = found.leader();
            if (leader.blockCount() >= most - 1 && most < reach.utmost()) {
                most = Math.min(reach.utmost(), 2 * most);
            } else if (search > 0 && (found.suits(leader) || search >= MOST_SEARCHES)) {
                return found;
            }
            found = search(task, searcher, leader.tuned(), IntStream.rangeClosed(1, most), most, false);
        }
    }

    /** Keeps to K blocks, which are the last entry. The first is the single block. */
    static Alternation fixed(PartitionTask task, Searcher searcher, int blockCount, List<BlockEvidence> starts) {
        Alternation found = starts.stream()
                .map(start -> search(task, searcher, start, IntStream.of(1, blockCount), blockCount, true))
                .max(Comparator.comparingDouble(draft -> draft.last().score()))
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

    Entry last() {
        return entries.get(entries.size() - 1);
    }

    private boolean suits(Entry entry) {
        return entry.logEvidence() - entry.partition().logEvidence() < TOLERANCE;
    }
}
