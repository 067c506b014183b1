package occam.multilevel.sets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.multilevel.PartitionBy;
import occam.multilevel.PartitionSearch;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.RowRuns;
import occam.multilevel.gate.Gate;
import occam.multilevel.gate.LevelGate;
import occam.multilevel.gate.SoftmaxGate;
import occam.multilevel.search.Findings;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.search.Ranks;
import occam.multilevel.search.Searcher;

/**
 * Partitions in which any unit, a row or a level, may go in any block. The prior is 2⁻ᴷ times the Dirichlet-multinomial
 * with concentration 1, given that no block is empty: for u units, Pr(partition | K) = K! Π uₖ! / (u! C(u − 1, K − 1)).
 *
 * <p>All of them are searched if the units are few, and otherwise those near the starts.
 *
 * @param starts for each K, the labels from which the next local search starts
 */
public record SetPartitions(PartitionTask task, RowRuns units, Map<Integer, int[]> starts) implements Searcher {
    private static final int MOST_UNITS = 16;
    private static final int MOST_UNITS_ON_REQUEST = 20;
    private static final double EXACT_WORK = 4e9;

    public SetPartitions {
        if (task.options().search() == PartitionSearch.EXHAUSTIVE && units.count() > MOST_UNITS_ON_REQUEST) {
            throw new InvalidInputException(
                    "An exhaustive search takes at most %d %s, but there are %,d. Use --search auto.",
                    MOST_UNITS_ON_REQUEST,
                    task.options().by().equals(PartitionBy.ROWS) ? "rows" : "levels",
                    units.count());
        }
    }

    public static SetPartitions ofRows(PartitionTask task) {
        return new SetPartitions(task, RowRuns.singleRows(task.sample()), new HashMap<>());
    }

    public static SetPartitions ofLevels(PartitionTask task) {
        return new SetPartitions(
                task, task.units(IntStream.rangeClosed(0, task.key().count()).toArray()), new HashMap<>());
    }

    @Override
    public Findings search(BlockEvidence evidence, int mostBlocks, boolean draft) {
        boolean exact = switch (task.options().search()) {
            case AUTO -> units.count() <= MOST_UNITS && Math.scalb(units.cost(), units.count()) <= EXACT_WORK;
            case EXHAUSTIVE -> true;
            case HEURISTIC -> false;
        };
        return exact ? new SubsetPartitions(this, evidence) : new LocalSearch(this, evidence, draft);
    }

    boolean byLevel() {
        return task.options().by().kind() == PartitionBy.Kind.GROUPS;
    }

    /** Returns the part of the log prior that a block of this many units brings. */
    public double blockPrior(double members) {
        return task.prior().counting(LogMath.factorial(members));
    }

    /** Returns the rest of the log prior. */
    public double countPrior(int blockCount) {
        int count = units.count();
        return task.prior()
                .counting(LogMath.factorial(blockCount)
                        - LogMath.factorial(count)
                        - LogMath.choose(count - 1, blockCount - 1)
                        - blockCount * LogMath.LOG_2);
    }

    /**
     * Numbers the blocks from the one with most rows down.
     *
     * @param score the sum of the blocks' log evidences and of their parts of the prior
     */
    public FoundPartition candidate(int blockCount, IntUnaryOperator blockOfUnit, double score) {
        int[] members = new int[blockCount];
        int[] rows = new int[blockCount];
        int[] firsts = new int[blockCount];
        for (int unit = units.count() - 1; unit >= 0; unit--) {
            int block = blockOfUnit.applyAsInt(unit);
            members[block]++;
            rows[block] += units.rows(unit);
            firsts[block] = unit;
        }
        List<Integer> order = IntStream.range(0, blockCount)
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(k -> -rows[k]).thenComparingInt(k -> firsts[k]))
                .toList();
        int[] numbers = IntStream.range(0, blockCount).map(order::indexOf).toArray();
        IntUnaryOperator numbered = unit -> numbers[blockOfUnit.applyAsInt(unit)];
        // The chance that one more unit joins each block.
        Vector shares = Vector.tabulate(blockCount, k -> (members[order.get(k)] + 1.0) / (units.count() + blockCount));
        double blockPriors =
                Arrays.stream(members).mapToDouble(this::blockPrior).sum();
        RowRuns held = units;
        return new FoundPartition(
                gate(numbered, shares),
                held.count() == task.sample().rows() ? numbered : row -> numbered.applyAsInt(held.unitOf(row)),
                score - blockPriors,
                blockPriors + countPrior(blockCount));
    }

    /** Returns the probability that a row's unit is in each block, given where the other units are. */
    Matrix.Entries membership(BlockEvidence evidence, FoundPartition best) {
        int[] labels = new int[units.count()];
        Arrays.setAll(labels, unit -> best.blockOf().applyAsInt(units.start(unit)));
        Assignment assignment = new Assignment(this, evidence, labels, best.blockCount());
        double[][] probabilities = new double[labels.length][best.blockCount()];
        for (int unit = 0; unit < labels.length; unit++) {
            assignment.gainsOfMoving(unit, probabilities[unit]);
            LogMath.normalise(probabilities[unit]);
        }
        return (row, block) -> probabilities[units.unitOf(row)][block];
    }

    private Gate gate(IntUnaryOperator blockOfUnit, Vector shares) {
        if (!byLevel()) {
            return SoftmaxGate.constant(shares);
        }
        Ranks codes = task.key();
        List<Integer> blocks = new ArrayList<>(Collections.nCopies((int) codes.value(codes.count() - 1) + 1, -1));
        for (int unit = 0; unit < units.count(); unit++) {
            blocks.set((int) codes.value(unit), blockOfUnit.applyAsInt(unit));
        }
        return new LevelGate(task.role(), blocks, shares);
    }
}
