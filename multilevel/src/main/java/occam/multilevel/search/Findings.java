package occam.multilevel.search;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occam.core.linalg.Matrix;
import occam.core.probability.LogSum;
import occam.multilevel.ChangePoints;
import occam.multilevel.MultilevelFit;

/** What one search found, for each number of blocks K. */
public interface Findings {
    /** Returns up to {@code top} partitions with K blocks, best first; none if there is no such partition. */
    List<FoundPartition> ranked(int blockCount, int top);

    /** Returns how the best partition with K blocks was found. */
    MultilevelFit.Search method(int blockCount);

    /** Returns the probability that a row of the sample is in a block of the best partition with K blocks. */
    Matrix.Entries membership(int blockCount);

    /** Returns log Σ exp(score) over the partitions with K blocks that the search weighed. */
    double logTotal(int blockCount);

    /** Returns the posterior of the breaks, given the chosen K and the probability of each K from 0. */
    default Optional<ChangePoints> changePoints(int blockCount, double[] countProbabilities) {
        return Optional.empty();
    }

    /** Returns log Σ exp(score). */
    static double logTotal(List<FoundPartition> candidates) {
        return LogSum.of(candidates.stream().mapToDouble(FoundPartition::score).toArray());
    }

    /** Returns the first {@code top} different partitions of the rows among candidates that come best first. */
    static List<FoundPartition> distinct(Stream<FoundPartition> candidates, int rows, int top) {
        Set<Long> seen = new HashSet<>();
        return candidates
                .filter(candidate -> top == 1 || seen.add(candidate.fingerprint(rows)))
                .limit(top)
                .toList();
    }
}
