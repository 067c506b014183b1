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
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;

/**
 * Finds rows that are copies but for a little jitter, as augmented or oversampled ones are. They lie far closer to each other than
 * to any other row, and have the same residual, which true replicates do not.
 */
public final class Twins implements RowCheck {
    /** In fewer dimensions rows are often close by chance, and more add little. */
    private static final int LEAST_COLUMNS = 3;

    private static final int MOST_COLUMNS = 8;

    /** So many rows are looked at first, and an eighth of them must have twins. */
    private static final int PROBES = 24;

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
        Dataset rows = all.sample();
        if (!all.isWhole() || rows.size() <= NEIGHBOURS || !setting.effects().isEmpty()) {
            return Optional.empty();
        }
        List<double[]> scores = scores(all);
        if (scores.size() < LEAST_COLUMNS) {
            return Optional.empty();
        }
        double[] radii = Arrays.stream(rows.picks(PROBES))
                .mapToDouble(row -> radius(scores, row))
                .filter(radius -> radius > 0)
                .sorted()
                .toArray();
        if (radii.length < PROBES / 8) {
            return Optional.empty();
        }
        int[] original = originals(all, scores, radii[radii.length / 2]);
        int[] copies = IntStream.range(0, original.length)
                .filter(row -> original[row] != row)
                .toArray();
        if (copies.length < Copies.HARMLESS * rows.size() || areClusters(all, copies, original)) {
            return Optional.empty();
        }
        Optional<Reference> model = setting.fitter().apply(all);
        if (model.isEmpty()
                || !model.get().residuals(rows).stream().allMatch(left -> areAlike(left, copies, original))) {
            return Optional.empty();
        }
        Map<Long, Long> originals = new HashMap<>();
        Arrays.stream(copies).forEach(row -> originals.put(rows.sourceRow(row), rows.sourceRow(original[row])));
        Scan distinct = all.of(rows.where(row -> original[row] == row));
        return Optional.of(Copies.decide(Map.copyOf(originals), all, distinct, setting));
    }

    /** Rows that a label ties are a cluster, which the noise allows for without losing any. */
    private static boolean areClusters(Scan all, int[] copies, int[] original) {
        Dataset rows = all.sample();
        return all.labels().values().stream().anyMatch(label -> {
            IntPredicate tied = row ->
                    label.applyAsDouble(rows.sourceRow(row)) == label.applyAsDouble(rows.sourceRow(original[row]));
            return 2 * Arrays.stream(copies).filter(tied).count() > copies.length;
        });
    }

    private static boolean areAlike(double[] residuals, int[] copies, int[] original) {
        double[] differences =
                Dense.tabulate(copies.length, c -> residuals[copies[c]] - residuals[original[copies[c]]]);
        return Dense.squares(differences) < 2 * (1 - ALIKE) * copies.length;
    }

    /** Returns some numbers that seldom repeat, in units of their sd. */
    private static List<double[]> scores(Scan all) {
        Dataset rows = all.sample();
        int[] picks = rows.picks(PROBES);

        return IntStream.range(0, rows.layout().width())
                .filter(j -> 2 * new Groups(Dense.picked(rows.column(j), picks)).count() > picks.length)
                .limit(MOST_COLUMNS)
                .mapToObj(j -> Dense.scale(rows.column(j).clone(), 1 / sd(all, j)))
                .toList();
    }

    private static double sd(Scan all, int column) {
        return Math.sqrt(all.products().centred(column, column) / all.products().totalWeight());
    }

    /** Returns a distance within the last gap among a row's nearest neighbours, or 0 if there is none. */
    private static double radius(List<double[]> scores, int row) {
        double[] squares = new double[scores.get(0).length];
        for (double[] score : scores) {
            for (int i = 0; i < squares.length; i++) {
                squares[i] += (score[i] - score[row]) * (score[i] - score[row]);
            }
        }
        Largest nearest = new Largest(-1, NEIGHBOURS + 1);
        nearest.add(squares);
        double[] first = Dense.scale(nearest.values(), -1);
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
                IntPredicate isNear = j -> Math.abs(rows.column(j)[row] - rows.column(j)[first]) <= radius * sd(all, j);
                if (first != row && IntStream.range(0, rows.layout().width()).allMatch(isNear)) {
                    original[row] = first;
                }
            }
        }
        return original;
    }
}
