package occam.multilevel.order;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.multilevel.MultilevelFit;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.Factor;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.search.Findings;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.search.Searcher;

/**
 * Searches for the knots of a broken line: one regression with a hinge max(0, t − b) for each break b. Segments then
 * depend on each other, so each knot in turn moves to its best place given the rest, from two starts for each K.
 */
public final class JoinedSegments extends BreakFindings implements Searcher {
    private static final int MOST_SWEEPS = 20;

    /** Knots and their log likelihood. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Knots(int[] places, double logLikelihood) {}

    private final List<Knots> best = new ArrayList<>();

    public JoinedSegments(PartitionTask task) {
        super(task, IntStream.rangeClosed(0, task.key().count()).toArray());
        best.add(new Knots(
                new int[0],
                logLikelihood(Factor.leastSquares(task.sample().moments()).misfit())));
    }

    @Override
    public Findings search(BlockEvidence evidence, int mostBlocks, boolean draft) {
        while (best.size() < mostBlocks) {
            int count = best.size();
            int[] even = IntStream.rangeClosed(1, count)
                    .map(b -> (int) ((long) b * task.key().count() / (count + 1)))
                    .toArray();
            Knots grown = settled(added(best.get(count - 1).places()));
            Knots spread = settled(new Knots(even, LogMath.NEVER));
            Knots knots = spread.logLikelihood() > grown.logLikelihood() ? spread : grown;
            if (knots.logLikelihood() == LogMath.NEVER) {
                break;
            }
            best.add(knots);
        }
        return this;
    }

    private Knots settled(Knots start) {
        Knots knots = start;
        for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
            task.execution().checkCancelled();
            int[] before = knots.places();
            for (int b = 0; b < before.length && knots.places()[0] > 0; b++) {
                knots = added(without(knots.places(), b));
            }
            if (Arrays.equals(before, knots.places())) {
                break;
            }
        }
        int[] places = knots.places();
        boolean roomy = IntStream.rangeClosed(0, places.length)
                .allMatch(k ->
                        (k == places.length ? task.sample().rows() : task.key().start(places[k]))
                                        - (k == 0 ? 0 : task.key().start(places[k - 1]))
                                >= task.minRows());
        return roomy ? knots : new Knots(places, LogMath.NEVER);
    }

    private Knots added(int[] others) {
        double[] profile = profile(others);
        int place = LogMath.argMax(profile);
        return new Knots(
                IntStream.concat(Arrays.stream(others), IntStream.of(place))
                        .sorted()
                        .toArray(),
                profile[place]);
    }

    private static int[] without(int[] places, int b) {
        return IntStream.range(0, places.length)
                .filter(i -> i != b)
                .map(i -> places[i])
                .toArray();
    }

    /** Returns the log likelihood with one more hinge h at each place: the misfit falls by (hᵀr)² / (hᵀh − hᵀZ H⁻¹ Zᵀh). */
    private double[] profile(int[] others) {
        ScaledRows sample = task.sample();
        int rows = sample.rows();
        int trend = task.trendColumn();
        int[] starts = Arrays.stream(others).map(task.key()::start).toArray();
        ScaledRows design =
                sample.with(Arrays.stream(starts).mapToObj(task::hinge).toList());
        int width = design.size();
        Factor factor = Factor.leastSquares(design.moments());
        double[] profile = new double[task.key().count()];
        Arrays.fill(profile, LogMath.NEVER);
        double[] sums = new double[width + 1];
        double[] products = new double[width + 1];
        double[] buffer = new double[width + 1];
        double heights = 0;
        double squares = 0;
        // As the knot moves down by a gap, the hinge rises by that gap in every later row.
        for (int place = profile.length - 1; place > 0; place--) {
            int first = task.key().start(place);
            for (int row = first; row < task.key().start(place + 1); row++) {
                Dense.addScaled(sums, 1, design.row(row, buffer), width + 1);
            }
            double gap = sample.value(first, trend) - sample.value(first - 1, trend);
            Dense.addScaled(products, gap, sums, width + 1);
            squares += gap * (2 * heights + gap * (rows - first));
            heights += gap * (rows - first);
            if (Math.min(first, rows - first) >= task.minRows()
                    && Arrays.stream(starts).allMatch(start -> Math.abs(start - first) >= task.minRows())) {
                System.arraycopy(products, 0, buffer, 0, width + 1);
                double left = squares - factor.leverage(buffer);
                profile[place] = logLikelihood(
                        factor.misfit() - (left > 1e-9 * squares ? buffer[width] * buffer[width] / left : 0));
            }
        }
        return profile;
    }

    private double logLikelihood(double misfit) {
        int rows = task.sample().rows();
        double variance = Math.max(0, misfit) / rows + task.evidence().roundingVariance();
        return -rows
                * (0.5 * Math.log(2 * Math.PI * Math.E * variance)
                        + Math.log(task.scaling().target().scale()));
    }

    @Override
    int[] bestPlaces(int blockCount) {
        return best.get(blockCount - 1).places();
    }

    /** The other knots stay where they are best, and this one between its neighbours. */
    @Override
    double[] posterior(int blockCount, int b) {
        int[] places = bestPlaces(blockCount);
        double[] posterior = profile(without(places, b - 1));
        Arrays.fill(posterior, 0, b == 1 ? 0 : places[b - 2], LogMath.NEVER);
        Arrays.fill(posterior, b == places.length ? posterior.length : places[b], posterior.length, LogMath.NEVER);
        LogMath.normalise(posterior);
        return posterior;
    }

    /** The evidence is Schwarz's approximation. */
    @Override
    public List<FoundPartition> ranked(int blockCount, int top) {
        double charge = 0.5 * Math.log(task.sample().rows()) * (task.scaling().parameters() + blockCount);
        return best.stream()
                .skip(blockCount - 1L)
                .limit(1)
                .map(knots -> candidate(knots.places(), knots.logLikelihood() - charge))
                .toList();
    }

    @Override
    public double logTotal(int blockCount) {
        int[] places = bestPlaces(blockCount);
        return ranked(blockCount, 1).get(0).score()
                - IntStream.range(0, places.length)
                        .mapToDouble(b -> Math.log(posterior(blockCount, b + 1)[places[b]]))
                        .sum();
    }

    @Override
    public MultilevelFit.Search method(int blockCount) {
        return new MultilevelFit.Search("each join moved to its best place given the others", blockCount <= 2);
    }
}
