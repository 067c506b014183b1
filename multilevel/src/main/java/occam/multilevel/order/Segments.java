package occam.multilevel.order;

import java.util.Arrays;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.RowRuns;
import occam.multilevel.block.RunningBlock;
import occam.multilevel.search.Lattice;
import occam.multilevel.search.PartitionTask;

/** The evidence of every segment between two places on a grid. State j stands for the units before place j. */
final class Segments implements Lattice.Steps {
    private static final int ENDS_PER_JOB = 32;

    private final int[] grid;
    private final double[][] logEvidence;

    /** Scores the segments, given ascending ranks of the ordered column from 0 to the number of distinct values. */
    Segments(PartitionTask task, BlockEvidence evidence, int[] grid) {
        this.grid = grid;
        this.logEvidence = new double[grid.length][];
        RowRuns units = task.units(grid);
        int jobs = (grid.length + ENDS_PER_JOB - 1) / ENDS_PER_JOB;
        task.execution()
                .forEach(
                        jobs,
                        job -> {
                            for (int end = job; end < grid.length; end += jobs) {
                                logEvidence[end] = endingAt(end, units, evidence, task.minRows());
                            }
                            return job;
                        },
                        job -> task.execution().progress().update("Scoring segments", (job + 1.0) / jobs));
    }

    private static double[] endingAt(int end, RowRuns units, BlockEvidence evidence, int minRows) {
        double[] scores = new double[end];
        RunningBlock block = evidence.emptyBlock();
        for (int start = end - 1; start >= 0; start--) {
            units.add(block, start, 1);
            scores[start] = block.count() < minRows ? LogMath.NEVER : block.logEvidence();
        }
        return scores;
    }

    @Override
    public int whole() {
        return grid.length - 1;
    }

    @Override
    public int from(int state, int[] next, double[] scores) {
        for (int start = 0; start < state; start++) {
            next[start] = start;
        }
        System.arraycopy(logEvidence[state], 0, scores, 0, state);
        return state;
    }

    /** A place on a coarse grid stands for the gaps that are nearer to it than to its neighbours. */
    @Override
    public double logWidth(int state) {
        return state == 0 ? 0 : Math.log((grid[state + 1] - grid[state - 1]) / 2.0);
    }

    /** Returns the same segments taken from the other end: state j stands for the last j units. */
    Lattice.Steps reversed() {
        int whole = whole();
        return new Lattice.Steps() {
            @Override
            public int whole() {
                return whole;
            }

            @Override
            public int from(int state, int[] next, double[] scores) {
                Arrays.setAll(next, s -> s);
                for (int s = 0; s < state; s++) {
                    scores[s] = logEvidence[whole - s][whole - state];
                }
                return state;
            }

            @Override
            public double logWidth(int state) {
                return state == 0 ? 0 : Segments.this.logWidth(whole - state);
            }
        };
    }
}
