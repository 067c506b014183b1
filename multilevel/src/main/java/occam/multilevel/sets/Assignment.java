package occam.multilevel.sets;

import java.util.Arrays;
import java.util.stream.IntStream;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.RowRuns;
import occam.multilevel.block.RunningBlock;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.ArraySampler;

/** A partition of units that a local search changes in place. */
public final class Assignment {
    /** The label of a unit that is in no block yet. */
    static final int FREE = -1;

    /** A smaller gain could be rounding error, and could send a unit to and fro. */
    private static final double LEAST_GAIN = 1e-7;

    /** A unit that would lose less than this by moving is looked at again before the next sweep over them all. */
    private static final double CLOSE_CALL = 0.5;

    private static final int MOST_SWEEPS = 100;
    private static final int MOST_UNITS_TO_SWAP = 40;

    private final SetPartitions space;
    private final RowRuns units;
    private final BlockEvidence evidence;
    private final int[] labels;
    private final RunningBlock[] blocks;
    private final int[] members;
    private final double[] logEvidences;
    private final double[] logNextMembers;
    private final RunningBlock spare;
    private final double[] gains;

    /** Copies the labels. */
    public Assignment(SetPartitions space, BlockEvidence evidence, int[] labels, int blockCount) {
        this.space = space;
        this.units = space.units();
        this.evidence = evidence;
        this.labels = labels.clone();
        this.blocks = new RunningBlock[blockCount];
        this.members = new int[blockCount];
        this.logEvidences = new double[blockCount];
        this.logNextMembers = new double[blockCount];
        this.spare = evidence.emptyBlock();
        this.gains = new double[blockCount];
        rebuild();
    }

    /** Returns each unit's block. The array is not a copy. */
    int[] labels() {
        return labels;
    }

    /** Returns the blocks' log evidences plus their parts of the prior, or −∞ if a block is too small. */
    public double score() {
        double score = 0;
        for (int k = 0; k < blocks.length; k++) {
            score += blocks[k].count() < space.task().minRows()
                    ? LogMath.NEVER
                    : logEvidences[k] + space.blockPrior(members[k]);
        }
        return score;
    }

    /** Seeds each block that is too small with free units at random, then gives the rest the block that suits each. */
    Assignment placeFreeUnits(UniformRandomProvider random) {
        int[] free =
                IntStream.range(0, labels.length).filter(u -> labels[u] == FREE).toArray();
        for (int unit : ArraySampler.shuffle(random, free)) {
            for (int k = 0; k < blocks.length; k++) {
                gains[k] = blocks[k].count() < space.task().minRows() ? Double.MAX_VALUE : gainOfJoining(unit, k);
            }
            move(unit, LogMath.argMax(gains));
        }
        return this;
    }

    /** Moves and swaps units until nothing raises the score. */
    Assignment improve() {
        int[] all = IntStream.range(0, labels.length).toArray();
        int[] close = new int[labels.length];
        for (int round = 0; round < MOST_SWEEPS && score() > LogMath.NEVER; round++) {
            space.task().execution().checkCancelled();
            int[] before = labels.clone();
            int[] watched = Arrays.copyOf(close, sweep(all, close));
            for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
                double score = score();
                sweep(watched, close);
                if (!(score() > score)) {
                    break;
                }
            }
            if (Arrays.equals(before, labels) && !(labels.length <= MOST_UNITS_TO_SWAP && swapAny())) {
                break;
            }
            rebuild();
        }
        return this;
    }

    /** Fills in how much the score would rise if the unit moved to each block. */
    void gainsOfMoving(int unit, double[] result) {
        int from = labels[unit];
        double leaving = blocks[from].count() - units.rows(unit) < space.task().minRows()
                ? LogMath.NEVER
                : units.logEvidenceWith(blocks[from], unit, -1, spare)
                        - logEvidences[from]
                        - space.task().prior().counting(Math.log(members[from]));
        for (int k = 0; k < blocks.length; k++) {
            result[k] = k == from ? 0 : leaving + gainOfJoining(unit, k);
        }
    }

    /** Moves each of the units if that helps, lists the close calls among them, and returns how many those are. */
    private int sweep(int[] visited, int[] close) {
        int count = 0;
        for (int unit : visited) {
            gainsOfMoving(unit, gains);
            gains[labels[unit]] = -CLOSE_CALL;
            int best = LogMath.argMax(gains);
            if (best != labels[unit]) {
                close[count++] = unit;
                if (gains[best] > LEAST_GAIN) {
                    move(unit, best);
                }
            }
        }
        return count;
    }

    /** Swaps reach what single moves cannot when a block is as small as it may be. */
    private boolean swapAny() {
        boolean swapped = false;
        for (int a = 0; a < labels.length; a++) {
            for (int b = 0; b < a; b++) {
                int home = labels[a];
                if (home != labels[b] && gainOfReplacing(a, b) + gainOfReplacing(b, a) > LEAST_GAIN) {
                    move(a, labels[b]);
                    move(b, home);
                    swapped = true;
                }
            }
        }
        return swapped;
    }

    private double gainOfReplacing(int leaving, int joining) {
        int block = labels[leaving];
        units.add(spare.copyFrom(blocks[block]), joining, 1);
        units.add(spare, leaving, -1);
        return spare.logEvidence(space.task().minRows()) - logEvidences[block];
    }

    private double gainOfJoining(int unit, int block) {
        return units.logEvidenceWith(blocks[block], unit, 1, spare) - logEvidences[block] + logNextMembers[block];
    }

    private void move(int unit, int to) {
        int from = labels[unit];
        if (from != FREE) {
            change(from, unit, -1);
            refresh(from);
        }
        labels[unit] = to;
        change(to, unit, 1);
        refresh(to);
    }

    private void change(int block, int unit, int sign) {
        units.add(blocks[block], unit, sign);
        members[block] += sign;
    }

    private void refresh(int block) {
        logEvidences[block] = blocks[block].logEvidence();
        logNextMembers[block] = space.task().prior().counting(Math.log(members[block] + 1.0));
    }

    /** Starts the blocks afresh, which clears the rounding errors that removals leave. */
    private void rebuild() {
        Arrays.setAll(blocks, k -> evidence.emptyBlock());
        Arrays.fill(members, 0);
        for (int unit = 0; unit < labels.length; unit++) {
            if (labels[unit] != FREE) {
                change(labels[unit], unit, 1);
            }
        }
        IntStream.range(0, blocks.length).forEach(this::refresh);
    }
}
