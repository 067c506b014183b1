package occam.selection.check;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;

/**
 * Finds rows that are copies but for a little jitter, as augmented or oversampled ones are. They lie far closer to each other than
 * to any other row, and have the same residual, which true replicates do not.
 */
public final class Twins implements RowCheck {
    private static final int MOST_TWINS = 32;
    private static final int NEIGHBOURS = 2 * MOST_TWINS;

    /** In d dimensions the k-th neighbour is about k^(1/d) away. Rows along a line or on a sheet have gaps by chance. */
    private static final double LEAST_DIMENSIONS = 2.5;

    /** The next row is this many times as far away as a twin. */
    private static final double GAP = 3;

    /** The least correlation of twins' residuals. */
    private static final double ALIKE = 0.9;

    /** Twins that one grid parts meet in a cell of the next, which is shifted. */
    private static final int GRIDS = 12;

    @Override
    public Optional<Finding> on(Scan all, Setting setting) {
        return Points.of(all, setting)
                .filter(any -> all.sample().size() > NEIGHBOURS)
                .flatMap(points -> among(points, setting));
    }

    private static Optional<Finding> among(Points points, Setting setting) {
        Scan all = points.all();
        // In three dimensions one row in 27 has a gap by chance, so more rows must bear out the first.
        double[] radii = {};
        for (int probes : new int[] {Points.PROBES, 8 * Points.PROBES}) {
            int[] picks = all.sample().picks(probes);
            radii = Arrays.stream(picks)
                    .mapToDouble(row -> radius(Points.nearest(points.squares(row), NEIGHBOURS)))
                    .filter(radius -> radius > 0)
                    .sorted()
                    .toArray();
            if (radii.length < picks.length / 8) {
                return Optional.empty();
            }
        }
        int[] original = originals(all, points.scores(), radii[radii.length / 2]);
        int[] copies = points.made(original);
        return (copies.length > 0 ? setting.fitter().apply(all) : Optional.<Reference>empty())
                .filter(model ->
                        model.residuals(all.sample()).stream().allMatch(left -> areAlike(left, copies, original)))
                .map(any -> Copies.without(row -> original[row] != row, "near copies", all, setting));
    }

    private static boolean areAlike(double[] residuals, int[] copies, int[] original) {
        double[] differences =
                Dense.tabulate(copies.length, c -> residuals[copies[c]] - residuals[original[copies[c]]]);
        return Dense.squares(differences) < 2 * (1 - ALIKE) * copies.length;
    }

    /** Returns a distance within the last gap among a row's nearest neighbours, given their squares, or 0 if there is none. */
    private static double radius(double[] first) {
        for (int k = MOST_TWINS; k > 0; k--) {
            if (first[k + 1] > GAP * GAP * first[k]
                    && first[NEIGHBOURS] < first[k + 1] * Math.pow(NEIGHBOURS / (k + 1.0), 2 / LEAST_DIMENSIONS)) {
                return Math.pow(first[k] * first[k + 1], 0.25);
            }
        }
        return 0;
    }

    /** Returns for each row an earlier one within the radius in every feature, or else itself. */
    private static int[] originals(Scan all, List<double[]> scores, double radius) {
        Dataset rows = all.sample();
        int[] original = IntStream.range(0, rows.size()).toArray();
        SplittableRandom random = new SplittableRandom(Seeds.DEFAULT);
        for (int grid = 0; grid < GRIDS; grid++) {
            long[] hashes = new long[original.length];
            for (double[] score : scores) {
                double shift = random.nextDouble();
                Arrays.setAll(hashes, i -> CellHashes.mixed(hashes[i], Math.floor(score[i] / (2 * radius) + shift)));
            }
            Map<Long, Integer> firsts = new HashMap<>();
            for (int i = 0; i < original.length; i++) {
                int row = i;
                int first = original[row] == row ? firsts.computeIfAbsent(hashes[row], any -> row) : row;
                IntPredicate isNear =
                        j -> Math.abs(rows.column(j)[row] - rows.column(j)[first]) <= radius * Points.sd(all, j);
                if (first != row && IntStream.range(0, rows.layout().width()).allMatch(isNear)) {
                    original[row] = first;
                }
            }
        }
        return original;
    }
}
