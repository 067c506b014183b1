package occam.multilevel.order;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import occam.multilevel.MultilevelFit;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.LogMath;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.Lattice;
import occam.multilevel.search.PartitionTask;

/** All the segmentations on one grid. */
final class Segmentations extends BreakFindings {
    private final Segments segments;
    private final Lattice forward;
    private final Lattice backward;

    Segmentations(PartitionTask task, BlockEvidence evidence, int[] grid) {
        super(task, grid);
        this.segments = new Segments(task, evidence, grid);
        this.forward = new Lattice(segments, task.execution());
        this.backward = new Lattice(segments.reversed(), task.execution());
    }

    @Override
    public List<FoundPartition> ranked(int blockCount, int top) {
        return forward.ranked(blockCount, top).stream()
                .map(path -> candidate(places(path), path.score()))
                .toList();
    }

    /** Returns the rank of the first value after each break of the best partition with K blocks, if there is one. */
    IntStream breakRanks(int blockCount) {
        return forward.ranked(blockCount, 1).stream()
                .flatMapToInt(path -> Arrays.stream(places(path)))
                .map(this::rank);
    }

    @Override
    public double logTotal(int blockCount) {
        return forward.logTotal(blockCount) + logPrior(blockCount);
    }

    @Override
    public MultilevelFit.Search method(int blockCount) {
        int all = task.key().count() - 1;
        int used = segments.whole() - 1;
        String method = used == all
                ? String.format(Locale.ROOT, "dynamic programming over all %,d places for a break", all)
                : String.format(
                        Locale.ROOT,
                        "dynamic programming on a grid of %,d of the %,d places for a break, finest near the breaks",
                        used,
                        all);
        return new MultilevelFit.Search(method, used == all);
    }

    @Override
    int[] bestPlaces(int blockCount) {
        return places(forward.ranked(blockCount, 1).get(0));
    }

    /** There are b segments before the break and K − b after it. */
    @Override
    double[] posterior(int blockCount, int b) {
        double[] before = forward.logTotals(b);
        double[] after = backward.logTotals(blockCount - b);
        double[] posterior = new double[before.length];
        // Both totals count the place's width.
        Arrays.setAll(
                posterior,
                place -> place == 0
                        ? LogMath.NEVER
                        : before[place] + after[before.length - place] - segments.logWidth(place));
        LogMath.normalise(posterior);
        return posterior;
    }

    /** Returns the places of a path's breaks, ascending. */
    private static int[] places(Lattice.Path path) {
        List<Integer> states = path.states();
        return states.subList(1, states.size() - 1).stream()
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
    }
}
