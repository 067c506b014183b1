package occam.multilevel.sets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Seeds;
import occam.core.linalg.Matrix;
import occam.multilevel.MultilevelFit;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.LogMath;
import occam.multilevel.search.Findings;
import occam.multilevel.search.FoundPartition;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Searches the partitions of many units. Every trial ends with single moves and swaps. It begins from given labels,
 * from a split of the best partition with one block fewer, from a merge and a split of the best so far, or at random.
 */
final class LocalSearch implements Findings {
    private static final double WORK = 2e6;
    private static final int MOST_TRIALS = 120;
    private static final int FEWEST_TRIALS_OF_LEVELS = 8;

    /** Labels and their score, to which the unit {@code moved}, unless it is −1, has been moved to block {@code to}. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Found(int[] labels, double score, int moved, int to) {
        private static final Comparator<Found> WORST_FIRST = Comparator.comparingDouble(found -> found.score);

        int blockOf(int unit) {
            return unit == moved ? to : labels[unit];
        }
    }

    private final SetPartitions space;
    private final BlockEvidence evidence;
    private final boolean draft;
    private final Map<Integer, List<Found>> optima = new HashMap<>();
    private final Map<Integer, List<Found>> neighbours = new HashMap<>();

    /** Replaces the labels to start from for each K with the best that it finds. */
    LocalSearch(SetPartitions space, BlockEvidence evidence, boolean draft) {
        this.space = space;
        this.evidence = evidence;
        this.draft = draft;
    }

    @Override
    public List<FoundPartition> ranked(int blockCount, int top) {
        List<Found> found = optima(blockCount);
        Stream<Found> nearby = top == 1 || found.isEmpty()
                ? Stream.of()
                : neighbours.computeIfAbsent(blockCount, count -> neighbours(found.get(0), count)).stream();
        return Findings.distinct(
                Stream.concat(found.stream(), nearby).sorted(Found.WORST_FIRST.reversed()).toList().stream()
                        .map(each -> space.candidate(blockCount, each::blockOf, each.score)),
                space.task().sample().rows(),
                top);
    }

    @Override
    public double logTotal(int blockCount) {
        return Findings.logTotal(ranked(blockCount, space.task().weighed()));
    }

    @Override
    public MultilevelFit.Search method(int blockCount) {
        if (blockCount == 1 || blockCount == space.units().count()) {
            return new MultilevelFit.Search("the only partition with that many blocks", true);
        }
        return new MultilevelFit.Search(
                (space.byLevel() ? "moves of single levels" : "EM starts, then moves of single rows")
                        + (trials(blockCount) > 0 ? ", splits and merges" : ""),
                false);
    }

    @Override
    public Matrix.Entries membership(int blockCount) {
        return space.membership(evidence, ranked(blockCount, 1).get(0));
    }

    /** Returns the local optima with K blocks, best first. */
    private List<Found> optima(int blockCount) {
        List<Found> found = optima.get(blockCount);
        if (found == null) {
            found = search(blockCount);
            optima.put(blockCount, found);
            space.starts().remove(blockCount);
            found.stream().findFirst().ifPresent(best -> space.starts().put(blockCount, best.labels));
        }
        return found;
    }

    private List<Found> search(int blockCount) {
        List<Found> found = new ArrayList<>();
        int count = space.units().count();
        if (blockCount == 1) {
            record(found, new Assignment(space, evidence, new int[count], 1));
            return found;
        }
        UniformRandomProvider random =
                Seeds.generator(space.task().options().seed(), 2L * blockCount + (draft ? 1 : 0));
        int[] labels = space.starts().get(blockCount);
        if (labels != null) {
            record(found, new Assignment(space, evidence, labels, blockCount).improve());
        }
        if (space.byLevel() && !optima(blockCount - 1).isEmpty()) {
            record(
                    found,
                    bestSplit(optima(blockCount - 1).get(0).labels, blockCount, random)
                            .improve());
        }
        for (int trial = 0; trial < (found.isEmpty() ? Math.max(trials(blockCount), 3) : trials(blockCount)); trial++) {
            Assignment start = found.isEmpty() || trial % 3 == 2
                    ? relabelled(new int[count], block -> Assignment.FREE, blockCount, random)
                    : mergeAndSplit(found.get(0).labels, blockCount, random);
            record(found, start.improve());
        }
        return found;
    }

    private int trials(int blockCount) {
        double affordable = WORK / (space.units().cost() * space.units().count() * blockCount);
        int trials =
                (int) Math.min(MOST_TRIALS, space.byLevel() ? 4 * affordable + FEWEST_TRIALS_OF_LEVELS : affordable);
        return draft ? trials / 4 : trials;
    }

    private static void record(List<Found> found, Assignment assignment) {
        double score = assignment.score();
        if (score > LogMath.NEVER) {
            found.add(new Found(assignment.labels(), score, -1, 0));
            found.sort(Found.WORST_FIRST.reversed());
        }
    }

    /** Tries splitting each of K − 1 blocks in turn. */
    private Assignment bestSplit(int[] labels, int blockCount, UniformRandomProvider random) {
        return IntStream.range(0, blockCount - 1)
                .mapToObj(split ->
                        relabelled(labels, block -> block == split ? Assignment.FREE : block, blockCount, random))
                .max(Comparator.comparingDouble(Assignment::score))
                .orElseThrow();
    }

    /** Empties one block into the others, then splits another, or the one that it went into, to fill it again. */
    private Assignment mergeAndSplit(int[] labels, int blockCount, UniformRandomProvider random) {
        int merged = random.nextInt(blockCount);
        int last = blockCount - 1;
        Assignment fewer = relabelled(
                labels, block -> block == merged ? Assignment.FREE : block == last ? merged : block, last, random);
        int split = random.nextInt(last);
        // Now and then the new block starts from a few units only, since a small block may be the best.
        double share = random.nextBoolean()
                ? 1
                : 1.5 * space.task().minRows() / space.task().sample().rows();
        return relabelled(
                fewer.labels(),
                block -> (share >= 1 ? block == split : random.nextDouble() < share) ? Assignment.FREE : block,
                blockCount,
                random);
    }

    private Assignment relabelled(
            int[] labels, IntUnaryOperator relabel, int blockCount, UniformRandomProvider random) {
        return new Assignment(
                        space, evidence, Arrays.stream(labels).map(relabel).toArray(), blockCount)
                .placeFreeUnits(random);
    }

    /** Returns the best of the partitions that differ from the given one in a single unit. */
    private List<Found> neighbours(Found best, int blockCount) {
        int top = space.task().weighed();
        Assignment assignment = new Assignment(space, evidence, best.labels, blockCount);
        PriorityQueue<Found> kept = new PriorityQueue<>(Found.WORST_FIRST);
        double[] gains = new double[blockCount];
        for (int unit = 0; unit < best.labels.length; unit++) {
            assignment.gainsOfMoving(unit, gains);
            for (int k = 0; k < blockCount; k++) {
                double score = best.score + Math.min(0, gains[k]);
                if (k != best.labels[unit] && score > (kept.size() < top ? LogMath.NEVER : kept.element().score)) {
                    kept.add(new Found(best.labels, score, unit, k));
                    if (kept.size() > top) {
                        kept.remove();
                    }
                }
            }
        }
        return List.copyOf(kept);
    }
}
