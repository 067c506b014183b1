package occam.multilevel;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The outcome of searching and re-estimating the hyperparameters in turn, until they suit the chosen partition.
 *
 * @param findings of the last search
 * @param evidence the hyperparameters of that search
 * @param entries the best partition for each number of blocks, ascending
 * @param mostBlocks the most blocks that were tried
 */
record Alternation(Findings findings, Evidence evidence, List<Entry> entries, int mostBlocks) {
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
            Candidate partition,
            List<Moments> moments,
            Evidence tuned,
            double normalEvidence,
            NoiseCheck.Verdict verdict) {
        static Entry of(Sample sample, Candidate partition, Evidence evidence) {
            List<Moments> moments = sample.moments(partition.blockCount(), partition.blockOf());
            Evidence tuned = evidence.tuned(moments);
            double sum = tuned.sum(moments);
            return new Entry(partition, moments, tuned, sum, new NoiseCheck.Verdict(NoiseCheck.NORMAL, sum));
        }

        Entry checked(Task task) {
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
    static Alternation choosing(Task task, Searcher searcher) {
        int limit =
                Math.min(task.room().mostBlocks(), task.options().maxBlocks().orElse(searcher.utmostBlocks()));
        int most = task.options().maxBlocks().isPresent() ? limit : Math.min(limit, searcher.usualBlocks());
        Evidence evidence = task.evidence();
        for (int search = 0; ; search++) {
            Alternation found = search(task, searcher, evidence, IntStream.rangeClosed(1, most), most, search == 0);
            if (found.leaderUnderNormalNoise().blockCount() >= most - 1 && most < limit) {
                most = Math.min(limit, 2 * most);
                evidence = found.leaderUnderNormalNoise().tuned();
                continue;
            }
            Alternation checked = found.checked(task);
            if (search > 0 && (checked.suits(checked.leader()) || search >= MOST_SEARCHES)) {
                return checked;
            }
            evidence = checked.leader().tuned();
        }
    }

    /** Keeps to K blocks, which are the last entry. The first is the single block. */
    static Alternation fixed(Task task, Searcher searcher, int blockCount, Evidence start) {
        Evidence evidence = start;
        for (int search = 0; ; search++) {
            Alternation found =
                    search(task, searcher, evidence, IntStream.of(1, blockCount).distinct(), blockCount, search == 0);
            if (found.last().blockCount() < blockCount && search > 0) {
                throw task.room().cannotMake(blockCount);
            }
            if (search > 0 && (found.suits(found.last()) || search >= MOST_SEARCHES)) {
                return found;
            }
            evidence = found.last().tuned();
        }
    }

    private static Alternation search(
            Task task, Searcher searcher, Evidence evidence, IntStream counts, int most, boolean draft) {
        Findings findings = searcher.search(evidence, most, draft);
        List<Candidate> best = counts.boxed()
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
    private Alternation checked(Task task) {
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
