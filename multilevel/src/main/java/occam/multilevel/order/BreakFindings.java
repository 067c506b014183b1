package occam.multilevel.order;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.probability.Interval;
import occam.multilevel.Break;
import occam.multilevel.ChangePoints;
import occam.multilevel.block.LogMath;
import occam.multilevel.gate.OrderGate;
import occam.multilevel.search.Findings;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;

/** Partitions by breaks at places on a grid. The prior is 2⁻ᴷ, shared equally by the placements of K − 1 breaks. */
abstract class BreakFindings implements Findings {
    private static final double TAIL = 0.025;

    final PartitionTask task;
    private final int[] grid;

    /** Takes ascending ranks of the ordered column, from 0 to the number of distinct values. */
    BreakFindings(PartitionTask task, int[] grid) {
        this.task = task;
        this.grid = grid;
    }

    /** Returns the places of the breaks of the best partition with K blocks, ascending. */
    abstract int[] bestPlaces(int blockCount);

    /** Returns the probability that the b-th of K − 1 breaks is at each place. */
    abstract double[] posterior(int blockCount, int b);

    /** Returns the rank of the first value after a place. */
    int rank(int place) {
        return grid[place];
    }

    /** A row is in segment k if break k − 1 comes before it and break k does not. */
    @Override
    public Matrix.Entries membership(int blockCount) {
        int[] starts = IntStream.range(0, grid.length - 1)
                .map(place -> task.key().start(rank(place)))
                .toArray();
        double[][] passed = new double[blockCount + 1][starts.length];
        Arrays.fill(passed[0], 1);
        for (int b = 1; b < blockCount; b++) {
            passed[b] = cumulative(posterior(blockCount, b));
        }
        return (row, block) -> {
            int unit = countUpTo(starts, row) - 1;
            return Math.max(0, Math.min(1, passed[block][unit] - passed[block + 1][unit]));
        };
    }

    @Override
    public Optional<ChangePoints> changePoints(int blockCount, double[] countProbabilities) {
        double[] anyBreak = new double[grid.length - 1];
        for (int count = 2; count < countProbabilities.length; count++) {
            double weight = countProbabilities[count];
            for (int b = 1; b < count && weight > 0; b++) {
                double[] posterior = posterior(count, b);
                Arrays.setAll(anyBreak, place -> Math.min(1, anyBreak[place] + weight * posterior[place]));
            }
        }
        int[] places = bestPlaces(blockCount);
        List<Break> breaks = IntStream.range(0, places.length)
                .mapToObj(b -> describe(places[b], posterior(blockCount, b + 1)))
                .toList();
        return Optional.of(new ChangePoints(
                task.data().layout().roles().get(task.role()),
                breaks,
                Vector.tabulate(anyBreak.length - 1, i -> lastBefore(i + 1)),
                afterEachPosition(anyBreak)));
    }

    private Break describe(int place, double[] posterior) {
        double[] cumulative = cumulative(posterior);
        return new Break(
                task.key().start(rank(place)),
                lastBefore(place),
                task.key().value(rank(place)),
                posterior[place],
                new Interval(lastBefore(reaching(cumulative, TAIL)), lastBefore(reaching(cumulative, 1 - TAIL))),
                afterEachPosition(posterior));
    }

    FoundPartition candidate(int[] places, double logEvidence) {

        int[] starts =
                Arrays.stream(places).map(this::rank).map(task.key()::start).toArray();
        OrderGate gate = new OrderGate(
                task.role(),
                Vector.tabulate(places.length, b -> lastBefore(places[b])),
                Vector.tabulate(places.length, b -> task.key().value(rank(places[b]))));
        return new FoundPartition(gate, row -> countUpTo(starts, row), logEvidence, logPrior(places.length + 1));
    }

    double logPrior(int blockCount) {
        return task.prior()
                .counting(
                        -blockCount * LogMath.LOG_2 - LogMath.choose(task.key().count() - 1, blockCount - 1));
    }

    private double lastBefore(int place) {
        return task.key().value(rank(place) - 1);
    }

    private static Vector afterEachPosition(double[] byPlace) {
        return Vector.tabulate(byPlace.length - 1, i -> byPlace[i + 1]);
    }

    private static double[] cumulative(double[] probabilities) {
        double[] sums = probabilities.clone();
        for (int i = 1; i < sums.length; i++) {
            sums[i] += sums[i - 1];
        }
        return sums;
    }

    private static int reaching(double[] cumulative, double level) {
        return (int) Arrays.stream(cumulative).filter(sum -> sum < level).count();
    }

    private static int countUpTo(int[] ascending, int value) {
        int found = Arrays.binarySearch(ascending, value);
        return found >= 0 ? found + 1 : -found - 1;
    }
}
