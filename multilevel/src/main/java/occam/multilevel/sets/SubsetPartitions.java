package occam.multilevel.sets;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.linalg.Matrix;
import occam.multilevel.MultilevelFit;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.RunningBlock;
import occam.multilevel.search.Findings;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.Lattice;

/** Every partition of a few units, by dynamic programming over their subsets in O(3ᵘ). A state is a bit mask. */
public final class SubsetPartitions implements Lattice.Steps, Findings {
    private final SetPartitions space;
    private final BlockEvidence evidence;
    private final double[] blockScores;
    private final Lattice lattice;

    public SubsetPartitions(SetPartitions space, BlockEvidence evidence) {
        this.space = space;
        this.evidence = evidence;
        int count = space.units().count();
        this.blockScores = new double[1 << count];
        double[] priors =
                IntStream.rangeClosed(0, count).mapToDouble(space::blockPrior).toArray();
        score(0, 0, Stream.generate(evidence::emptyBlock).limit(count + 1L).toList(), priors);
        this.lattice = new Lattice(this, space.task().execution());
    }

    /** Scores every subset that adds units from {@code first} on to the mask, each by one update of its parent. */
    private void score(int mask, int first, List<RunningBlock> bySize, double[] priors) {
        int size = Integer.bitCount(mask);
        for (int unit = first; unit < space.units().count(); unit++) {
            RunningBlock block = bySize.get(size + 1).copyFrom(bySize.get(size));
            space.units().add(block, unit, 1);
            int larger = mask | 1 << unit;
            blockScores[larger] = block.logEvidence(space.task().minRows()) + priors[size + 1];
            score(larger, unit + 1, bySize, priors);
        }
    }

    @Override
    public int whole() {
        return blockScores.length - 1;
    }

    @Override
    public int states() {
        return blockScores.length / 2;
    }

    /** The block always takes the last unit left, so that each partition is reached once. */
    @Override
    public int from(int state, int[] next, double[] scores) {
        if (state == 0) {
            return 0;
        }
        int others = state ^ Integer.highestOneBit(state);
        int count = 0;
        int rest = others;
        do {
            next[count] = rest;
            scores[count++] = blockScores[state ^ rest];
            rest = (rest - 1) & others;
        } while (rest != others);
        return count;
    }

    @Override
    public List<FoundPartition> ranked(int blockCount, int top) {
        return lattice.ranked(blockCount, top).stream()
                .map(path -> {
                    int[] labels = labels(path.states());
                    return space.candidate(blockCount, unit -> labels[unit], path.score());
                })
                .toList();
    }

    /** A unit's label is the number of steps after which it is still left. */
    private int[] labels(List<Integer> states) {
        return IntStream.range(0, space.units().count())
                .map(unit -> (int) states.stream()
                        .skip(1)
                        .filter(state -> (state >> unit & 1) == 1)
                        .count())
                .toArray();
    }

    @Override
    public double logTotal(int blockCount) {
        return lattice.logTotal(blockCount) + space.countPrior(blockCount);
    }

    @Override
    public MultilevelFit.Search method(int blockCount) {
        return new MultilevelFit.Search(
                "every partition of the " + space.units().count() + (space.byLevel() ? " levels" : " rows"), true);
    }

    @Override
    public Matrix.Entries membership(int blockCount) {
        return space.membership(evidence, ranked(blockCount, 1).get(0));
    }
}
