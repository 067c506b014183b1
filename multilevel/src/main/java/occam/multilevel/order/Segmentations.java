package occam.multilevel.order;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.probability.Interval;
import occam.multilevel.Break;
import occam.multilevel.ChangePoints;
import occam.multilevel.MultilevelFit;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.LogMath;
import occam.multilevel.gate.OrderGate;
import occam.multilevel.search.Findings;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.Lattice;
import occam.multilevel.search.PartitionTask;

/** All the segmentations on one grid. The prior is 2⁻ᴷ, shared equally by the placements of K − 1 breaks. */
final class Segmentations implements Findings {
    private static final double TAIL = 0.025;

    private final PartitionTask task;
    private final Segments segments;
    private final Lattice forward;
    private final Lattice backward;

    Segmentations(PartitionTask task, BlockEvidence evidence, int[] grid) {
        this.task = task;
        this.segments = new Segments(task, evidence, grid);
        this.forward = new Lattice(segments, task.execution());
        this.backward = new Lattice(segments.reversed(), task.execution());
    }

    @Override
    public List<FoundPartition> ranked(int blockCount, int top) {
        return forward.ranked(blockCount, top).stream().map(this::candidate).toList();
    }

    /** Returns the rank of the first value after each break of the best partition with K blocks, if there is one. */
    IntStream breakRanks(int blockCount) {
        return forward.ranked(blockCount, 1).stream()
                .flatMapToInt(path -> Arrays.stream(places(path)))
                .map(segments::rank);
    }

    @Override
    public double logTotal(int blockCount) {
        return forward.logTotal(blockCount) + logPrior(blockCount);
    }

    @Override
    public MultilevelFit.Search method(int blockCount) {
        int all = task.key().count() - 1;
        int used = segments.whole() - 1;
        String method = used == all
                ? String.format(Locale.ROOT, "dynamic programming over all %,d places for a break", all)
                : String.format(
                        Locale.ROOT,
                        "dynamic programming on a grid of %,d of the %,d places for a break, finest near the breaks",
                        used,
                        all);
        return new MultilevelFit.Search(method, used == all);
    }

    /** A row is in segment k if break k − 1 comes before it and break k does not. */
    @Override
    public Matrix.Entries membership(int blockCount) {
        int[] starts = IntStream.range(0, segments.whole())
                .map(place -> task.key().start(segments.rank(place)))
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
        double[] anyBreak = new double[segments.whole()];
        for (int count = 2; count < countProbabilities.length; count++) {
            double weight = countProbabilities[count];
            for (int b = 1; b < count && weight > 0; b++) {
                double[] posterior = posterior(count, b);
                Arrays.setAll(anyBreak, place -> Math.min(1, anyBreak[place] + weight * posterior[place]));
            }
        }
        int[] places = places(forward.ranked(blockCount, 1).get(0));
        List<Break> breaks = IntStream.range(0, places.length)
                .mapToObj(b -> describe(places[b], posterior(blockCount, b + 1)))
                .toList();
        return Optional.of(new ChangePoints(
                task.data().layout().roles().get(task.role()),
                breaks,
                Vector.tabulate(anyBreak.length - 1, i -> lastBefore(i + 1)),
                afterEachPosition(anyBreak)));
    }

    /** Returns Pr(the b-th of K − 1 breaks is at each place), from b segments before it and K − b after. */
    private double[] posterior(int blockCount, int b) {
        double[] before = forward.logTotals(b);
        double[] after = backward.logTotals(blockCount - b);
        double[] posterior = new double[before.length];
        // Both totals count the place's width.
        Arrays.setAll(
                posterior,
                place -> place == 0
                        ? LogMath.NEVER
                        : before[place] + after[before.length - place] - segments.logWidth(place));
        LogMath.normalise(posterior);
        return posterior;
    }

    private Break describe(int place, double[] posterior) {
        double[] cumulative = cumulative(posterior);
        return new Break(
                task.key().start(segments.rank(place)),
                lastBefore(place),
                task.key().value(segments.rank(place)),
                posterior[place],
                new Interval(lastBefore(reaching(cumulative, TAIL)), lastBefore(reaching(cumulative, 1 - TAIL))),
                afterEachPosition(posterior));
    }

    private FoundPartition candidate(Lattice.Path path) {
        int[] places = places(path);
        int[] starts =
                Arrays.stream(places).map(segments::rank).map(task.key()::start).toArray();
        OrderGate gate = new OrderGate(
                task.role(),
                Vector.tabulate(places.length, b -> lastBefore(places[b])),
                Vector.tabulate(places.length, b -> task.key().value(segments.rank(places[b]))));
        return new FoundPartition(gate, row -> countUpTo(starts, row), path.score(), logPrior(places.length + 1));
    }

    private double logPrior(int blockCount) {
        return task.prior()
                .counting(
                        -blockCount * LogMath.LOG_2 - LogMath.choose(task.key().count() - 1, blockCount - 1));
    }

    private double lastBefore(int place) {
        return task.key().value(segments.rank(place) - 1);
    }

    /** Returns the places of a path's breaks, ascending. */
    private static int[] places(Lattice.Path path) {
        List<Integer> states = path.states();
        return states.subList(1, states.size() - 1).stream()
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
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
