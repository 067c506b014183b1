package occam.multilevel.tree;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occam.core.InvalidInputException;
import occam.core.linalg.Dense;
import occam.multilevel.PartitionSearch;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.RowRuns;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.search.Findings;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.search.Ranks;
import occam.multilevel.search.Searcher;

/** Searches trees: all of them up to as many leaves as the size allows, and larger ones by the heuristic. */
public final class TreeSearcher implements Searcher {
    private static final double EXACT_WORK = 1e8;
    private static final double EXACT_WORK_ON_REQUEST = 1e11;
    private static final double HEURISTIC_WORK = 5e7;
    private static final int LEAST_EFFORT = 2;
    private static final int MOST_EFFORT = 128;

    private final PartitionTask task;
    private final Map<Integer, Ranks> ranks = new HashMap<>();

    public TreeSearcher(PartitionTask task) {
        this.task = task;
    }

    @Override
    public Findings search(BlockEvidence evidence, int mostBlocks, boolean draft) {
        int exactLeaves = exactLeaves(mostBlocks);
        TreeGrower grower = new TreeGrower(task, evidence, this::ranks);
        List<ThresholdTree> trees = new ArrayList<>();
        if (draft || exactLeaves < mostBlocks) {
            double affordable = HEURISTIC_WORK / (scanWork() * mostBlocks);
            int effort = draft ? LEAST_EFFORT : (int) Math.max(LEAST_EFFORT, Math.min(MOST_EFFORT, affordable));
            grower.grow(mostBlocks, effort, trees::add);
        }
        if (!draft) {
            grower.grow(exactLeaves, TreeGrower.EXACT, trees::add);
        }
        trees.sort(Comparator.comparingDouble(ThresholdTree::score).reversed());
        return new TreeFindings(task, grower, trees, draft ? 1 : exactLeaves);
    }

    /** Returns the most leaves, up to the number wanted, for which every tree is searched. */
    private int exactLeaves(int wanted) {
        PartitionSearch search = task.options().search();
        double budget = switch (search) {
            case AUTO -> EXACT_WORK;
            case EXHAUSTIVE -> EXACT_WORK_ON_REQUEST;
            case HEURISTIC -> -1;
        };
        int leaves = 1;
        while (leaves < wanted && exactWork(leaves + 1) <= budget) {
            leaves++;
        }
        if (search == PartitionSearch.EXHAUSTIVE && leaves < wanted) {
            throw new InvalidInputException(
                    "On these data an exhaustive search can reach trees of %d leaves, not %d. Use --max-blocks %d or"
                            + " --search auto.",
                    leaves, wanted, leaves);
        }
        return leaves;
    }

    /** Each node that is searched is reached by K − 2 cuts, and is a box with two sides on each column. */
    private double exactWork(int leaves) {
        if (leaves == 2) {
            return scanWork();
        }
        double cuts = 0;
        double boxes = 1;
        for (int column = 1; column < task.sample().size(); column++) {
            double values = ranks(column).count();
            cuts += values - 1;
            boxes *= values * (values + 1) / 2;
        }
        double nodes = Math.min(boxes, Math.pow(2 * cuts, leaves - 2.0));
        double inner = Math.min(boxes, Math.pow(2 * cuts, leaves - 3.0));
        return nodes * scanWork() / 2 + inner * cuts * task.sample().rows() * 4;
    }

    private double scanWork() {
        ScaledRows sample = task.sample();
        return 2.0 * sample.rows() * Math.max(1, sample.size() - 1) * RowRuns.cost(sample, sample.rows());
    }

    private Ranks ranks(int column) {
        return ranks.computeIfAbsent(
                column,
                j -> new Ranks(Dense.tabulate(
                        task.sample().rows(), row -> task.sample().value(row, j))));
    }
}
