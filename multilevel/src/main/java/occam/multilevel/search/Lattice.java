package occam.multilevel.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import occam.core.Execution;
import occam.core.probability.LogSum;
import occam.multilevel.block.LogMath;

/**
 * Exact dynamic programming over partitions whose score is a sum over blocks. A state says which units are left, and a
 * step takes one block from them, so that each partition is one path from the whole to state 0.
 */
public final class Lattice {
    /** The steps between states. */
    public interface Steps {
        /** Returns the state in which every unit is left. */
        int whole();

        /** Returns a bound on every other state that can be reached, and on the number of steps from any state. */
        default int states() {
            return whole();
        }

        /** Lists where each step from the state leads and its block's score, and returns how many there are. */
        int from(int state, int[] next, double[] scores);

        /** Returns the log of how many partitions one through this state stands for; 0 unless states are thinned. */
        default double logWidth(int state) {
            return 0;
        }
    }

    /**
     * The start of a partition.
     *
     * @param states the states after each step so far
     * @param score the sum of its blocks' scores
     * @param bound the score of its best completion
     */
    public record Path(List<Integer> states, double score, double bound) {}

    private final Steps steps;
    private final Execution execution;
    private final int[] next;
    private final double[] scores;
    private final List<double[]> best = new ArrayList<>();
    private final List<double[]> totals = new ArrayList<>();

    public Lattice(Steps steps, Execution execution) {
        this.steps = steps;
        this.execution = execution;
        this.next = new int[steps.states()];
        this.scores = new double[steps.states()];
        double[] finished = new double[steps.states()];
        Arrays.fill(finished, 1, finished.length, LogMath.NEVER);
        best.add(finished);
        totals.add(finished);
    }

    /** Returns log Σ exp(score) over all partitions with K blocks. */
    public double logTotal(int blockCount) {
        int count = completions(steps.whole(), logTotals(blockCount - 1));
        return LogSum.of(Arrays.copyOf(scores, count));
    }

    /** Returns, for each state, log Σ exp(score) over the partitions of what is left into K blocks, plus its width. */
    public double[] logTotals(int blockCount) {
        return layer(totals, blockCount, true);
    }

    /**
     * Returns the best partitions with K blocks, best first. Keeping the {@code top} best paths at each step loses none
     * of them, since each path's bound is reached by a partition of its own.
     */
    public List<Path> ranked(int blockCount, int top) {
        Comparator<Path> worstFirst = Comparator.comparingDouble(Path::bound);
        List<Path> paths = List.of(new Path(List.of(steps.whole()), 0, 0));
        for (int left = blockCount - 1; left >= 0; left--) {
            double[] completion = layer(best, left, false);
            PriorityQueue<Path> kept = new PriorityQueue<>(worstFirst);
            for (Path path : paths) {
                extend(path, completion, kept, top);
            }
            paths = kept.stream().sorted(worstFirst.reversed()).toList();
        }
        return paths;
    }

    private void extend(Path path, double[] completion, PriorityQueue<Path> kept, int top) {
        int count = steps.from(path.states().get(path.states().size() - 1), next, scores);
        for (int s = 0; s < count; s++) {
            double bound = path.score() + scores[s] + completion[next[s]];
            if (bound > (kept.size() < top ? LogMath.NEVER : kept.element().bound())) {
                List<Integer> states = new ArrayList<>(path.states());
                states.add(next[s]);
                kept.add(new Path(states, path.score() + scores[s], bound));
                if (kept.size() > top) {
                    kept.remove();
                }
            }
        }
    }

    private double[] layer(List<double[]> layers, int blockCount, boolean summed) {
        while (layers.size() <= blockCount) {
            execution.checkCancelled();
            double[] fewer = layers.get(layers.size() - 1);
            double[] layer = new double[fewer.length];
            for (int state = 0; state < layer.length; state++) {
                int count = completions(state, fewer);
                layer[state] = summed
                        ? LogSum.of(Arrays.copyOf(scores, count)) + steps.logWidth(state)
                        : LogMath.max(scores, count);
            }
            layers.add(layer);
        }
        return layers.get(blockCount);
    }

    /** Fills {@link #scores} with each step's score plus that of what it leaves. */
    private int completions(int state, double[] fewer) {
        int count = steps.from(state, next, scores);
        for (int s = 0; s < count; s++) {
            scores[s] += fewer[next[s]];
        }
        return count;
    }
}
