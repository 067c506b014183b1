package occam.multilevel.sets;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occam.core.InvalidInputException;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.search.Findings;
import occam.multilevel.search.Searcher;

/** Searches the partitions of rows or of levels: all of them if the units are few, and otherwise locally. */
public final class SetSearcher implements Searcher {
    private static final int MOST_UNITS = 16;
    private static final int MOST_UNITS_ON_REQUEST = 20;
    private static final double EXACT_WORK = 4e9;

    private final SetPartitions space;
    private final boolean exact;

    /** For each K, the labels from which the next local search starts. */
    private final Map<Integer, List<int[]>> starts = new HashMap<>();

    public SetSearcher(SetPartitions space) {
        this.space = space;
        int count = space.units().count();
        this.exact = switch (space.task().options().search()) {
            case AUTO -> count <= MOST_UNITS && Math.scalb(space.units().cost(), count) <= EXACT_WORK;
            case EXHAUSTIVE -> true;
            case HEURISTIC -> false;
        };
        if (exact && count > MOST_UNITS_ON_REQUEST) {
            throw new InvalidInputException(
                    "An exhaustive search takes at most %d %s, but there are %,d. Use --search auto.",
                    MOST_UNITS_ON_REQUEST, space.byLevel() ? "levels" : "rows", count);
        }
    }

    /** Has the local search for K blocks start from these labels. */
    public void startFrom(int blockCount, int[] labels) {
        starts.put(blockCount, List.of(labels));
    }

    @Override
    public Reach reach() {
        return new Reach(8, 32);
    }

    @Override
    public Findings search(BlockEvidence evidence, int mostBlocks, boolean draft) {
        return exact ? new SubsetPartitions(space, evidence) : new LocalSearch(space, evidence, starts, draft);
    }
}
