package occam.multilevel.order;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import occam.multilevel.MultilevelFit;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.RowRuns;
import occam.multilevel.block.RunningBlock;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.Lattice;
import occam.multilevel.search.PartitionTask;

/** All the segmentations on one grid. */
final class Segmentations extends BreakFindings {
    private static final int ENDS_PER_JOB = 32;

    /** The last place, before which every unit lies. */
    private final int whole;

    /** Of every segment, by the places where it ends and starts. */
    private final double[][] logEvidence;

    private final Lattice forward;
    private final Lattice backward;

    Segmentations(PartitionTask task, BlockEvidence evidence, int[] grid) {
        super(task, grid);
        this.whole = grid.length - 1;
        this.logEvidence = new double[grid.length][];
        RowRuns units = task.units(grid);
        int jobs = (grid.length + ENDS_PER_JOB - 1) / ENDS_PER_JOB;
        task.execution()
                .forEach(
                        jobs,
                        job -> {
                            for (int end = job; end < grid.length; end += jobs) {
                                logEvidence[end] = endingAt(end, units, evidence);
                            }
                            return job;
                        },
                        job -> task.execution().progress().update("Scoring segments", (job + 1.0) / jobs));
        this.forward = new Lattice(new Segments(false), task.execution());
        this.backward = new Lattice(new Segments(true), task.execution());
    }

    private double[] endingAt(int end, RowRuns units, BlockEvidence evidence) {
        double[] scores = new double[end];
        RunningBlock block = evidence.emptyBlock();
        int minRows = task.minRows();
        for (int start = end - 1; start >= 0; start--) {
            units.add(block, start, 1);
            scores[start] = block.logEvidence(minRows);
        }
        return scores;
    }

    /** A place on a coarse grid stands for the gaps that are nearer to it than to its neighbours. */
    private double logGaps(int place) {
        return Math.log((rank(place + 1) - rank(place - 1)) / 2.0);
    }

    /** State j stands for the first j units or, from the other end, the last j. */
    private final class Segments implements Lattice.Steps {
        private final boolean reversed;

        Segments(boolean reversed) {
            this.reversed = reversed;
        }

        @Override
        public int whole() {
            return whole;
        }

        @Override
        public int from(int state, int[] next, double[] scores) {
            for (int left = 0; left < state; left++) {
                next[left] = left;
                scores[left] = reversed ? logEvidence[whole - left][whole - state] : logEvidence[state][left];
            }
            return state;
        }

        @Override
        public double logWidth(int state) {
            return state == 0 ? 0 : logGaps(reversed ? whole - state : state);
        }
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
        int used = whole - 1;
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
                place -> place == 0 ? LogMath.NEVER : before[place] + after[before.length - place] - logGaps(place));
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
