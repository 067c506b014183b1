package occam.multilevel.order;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.RowRuns;
import occam.multilevel.block.RunningBlock;
import occam.multilevel.search.Findings;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.search.Searcher;

/**
 * Searches for change points. Where there are too many places for a break to score every segment, it searches a grid
 * exactly, makes the grid finer around the breaks that it finds, and repeats until they stand still.
 */
public final class OrderSearcher implements Searcher {
    /** The table of segments takes 4 n² bytes for n places: 100 MB here, and 400 MB on request. */
    private static final int MOST_PLACES = 5000;

    private static final int MOST_PLACES_ON_REQUEST = 10_000;
    private static final double EXACT_WORK = 4e9;
    private static final double GRID_WORK = 4e7;
    private static final int DRAFT_CELLS = 64;
    private static final int MOST_CELLS = 500;
    private static final int MOST_REFINEMENTS = 8;

    /** About this many places are added around all the breaks together. */
    private static final double NEARBY_PLACES = 600;

    private final PartitionTask task;
    private final int values;
    private final int cells;
    private final boolean exact;

    /** The breaks found so far, which stay on the grid. */
    private final BitSet found = new BitSet();

    private int[] focus = new int[0];

    public OrderSearcher(PartitionTask task) {
        this(task, (int) Math.max(
                DRAFT_CELLS, Math.min(MOST_CELLS, Math.sqrt(GRID_WORK / RowRuns.cost(task.sample(), 1)))));
    }

    /** Takes the number of equal cells in the coarse grid. */
    public OrderSearcher(PartitionTask task, int cells) {
        this.task = task;
        this.values = task.key().count();
        this.cells = cells;
        this.exact = switch (task.options().search()) {
            case AUTO ->
                values <= MOST_PLACES && RowRuns.cost(task.sample(), values) * values * values / 2 <= EXACT_WORK;
            case EXHAUSTIVE -> true;
            case HEURISTIC -> false;
        };
        if (exact && values > MOST_PLACES_ON_REQUEST) {
            throw new InvalidInputException(
                    "An exhaustive search takes at most %,d different values of \"%s\", but there are %,d. Use --search"
                            + " auto, or round the column.",
                    MOST_PLACES_ON_REQUEST, task.options().by().column(), values);
        }
    }

    @Override
    public Findings search(BlockEvidence evidence, int mostBlocks, boolean draft) {
        int coarse = Math.max(draft ? Math.min(cells, DRAFT_CELLS) : cells, 2 * mostBlocks);
        if ((exact && !draft) || values <= 4 * coarse) {
            return new Segmentations(
                    task, evidence, IntStream.rangeClosed(0, values).toArray());
        }
        BitSet base = coarseGrid(evidence, coarse);
        for (int round = 1; ; round++) {
            Segmentations findings = new Segmentations(task, evidence, grid(base, values / coarse));
            int[] breaks = promisingBreaks(findings, mostBlocks);
            if (round == MOST_REFINEMENTS || Arrays.stream(breaks).allMatch(b -> Arrays.binarySearch(focus, b) >= 0)) {
                return findings;
            }
            focus = breaks;
            Arrays.stream(breaks).forEach(found::set);
        }
    }

    /** Returns evenly spaced places, and the best single break within each two neighbouring cells. */
    private BitSet coarseGrid(BlockEvidence evidence, int count) {
        int[] even = IntStream.rangeClosed(0, count)
                .map(cell -> (int) ((long) cell * values / count))
                .toArray();
        BitSet grid = new BitSet();
        Arrays.stream(even).forEach(grid::set);
        task.execution().forEach(count - 1, cell -> bestBreak(evidence, even[cell], even[cell + 2]), grid::set);
        return grid;
    }

    /** Returns the rank after the best break between two ranks, or {@code from} if there is no room for one. */
    private int bestBreak(BlockEvidence evidence, int from, int to) {
        RowRuns units = task.units(IntStream.rangeClosed(from, to).toArray());
        double[] scores = new double[units.count()];
        scores[0] = LogMath.NEVER;
        RunningBlock before = evidence.emptyBlock();
        RunningBlock after = evidence.emptyBlock();
        for (int i = 1; i < scores.length; i++) {
            units.add(before, i - 1, 1);
            units.add(after, scores.length - i, 1);
            scores[i] += before.logEvidence(task.minRows());
            scores[scores.length - i] += after.logEvidence(task.minRows());
        }
        return from + LogMath.argMax(scores);
    }

    /** Adds places around each break in focus, at distances that grow geometrically up to two cells. */
    private int[] grid(BitSet base, int cellWidth) {
        BitSet grid = (BitSet) base.clone();
        grid.or(found);
        double growth = Math.max(1.1, Math.min(4, Math.pow(2.0 * cellWidth, 2 * focus.length / NEARBY_PLACES)));
        for (int rank : focus) {
            for (int distance = 1;
                    distance <= 2 * cellWidth;
                    distance = Math.max(distance + 1, (int) (distance * growth))) {
                grid.set(Math.max(0, rank - distance));
                grid.set(Math.min(values, rank + distance));
            }
        }
        return grid.stream().toArray();
    }

    /** Returns the breaks of the best partitions whose K is fixed by the user, or else is near the best so far. */
    private int[] promisingBreaks(Segmentations findings, int mostBlocks) {
        double[] scores = IntStream.rangeClosed(1, mostBlocks)
                .mapToDouble(count -> findings.ranked(count, 1).stream()
                        .mapToDouble(FoundPartition::score)
                        .findFirst()
                        .orElse(LogMath.NEVER))
                .toArray();
        int leader = task.options().blocks().orElse(LogMath.argMax(scores) + 1);
        return IntStream.rangeClosed(1, Math.min(mostBlocks, leader + 2))
                .filter(count -> count <= 3 || count >= leader - 2)
                .flatMap(findings::breakRanks)
                .sorted()
                .distinct()
                .toArray();
    }
}
