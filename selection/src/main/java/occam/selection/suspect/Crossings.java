package occam.selection.suspect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.selection.search.Lazy;

/** Finds clusters that take two columns to name: patients who are numbered within each site, or a state's rows of one year. */
final class Crossings {
    /** The columns with the most levels are paired, so many of them. */
    private static final int MOST_COLUMNS = 10;

    /** Fewer cells are kinds, whose effects a pair can carry. */
    static final int LEAST_CELLS = 20;

    private static final int LEAST_LEVELS = 3;

    /** If fewer than one in so many pairs of levels occur, the columns are amounts with long tails. */
    private static final int SPARSEST = 3;

    /** So many sweeps of backfitting leave under a tenth of a sum of effects, however the two columns correlate. */
    private static final int SWEEPS = 3;

    private final Residuals residuals;

    /** The model's own features, each with mean 0 and length 1. */
    private final Lazy<List<double[]>> features;

    Crossings(Residuals residuals) {
        this.residuals = residuals;
        Layout layout = residuals.rows().layout();
        this.features = new Lazy<>(() -> residuals.straightNames().stream()
                .map(name -> Dense.unit(residuals.rows().column(layout.columnsOf(layout.term(name))[0])))
                .toList());
    }

    /** Returns the cells that promise the most beyond their columns' own effects, of those that a feature of the model follows too. */
    Optional<Suspect> best() {
        Axes axes = residuals.axes();
        List<Axes.Column> columns = Stream.of(
                        axes.lost.stream(),
                        axes.categories.stream(),
                        axes.numbers.stream().limit(Clock.MOST_NUMBERS).filter(Axes.Column::isWhole))
                .flatMap(some -> some)
                .filter(column -> column.groups().count() >= LEAST_LEVELS
                        && 2 * LEAST_LEVELS * column.groups().count()
                                <= residuals.rows().size())
                .sorted(Comparator.<Axes.Column>comparingInt(
                                column -> -column.groups().count())
                        .thenComparing(Axes.Column::name))
                .limit(MOST_COLUMNS)
                .toList();
        double picked = Math.log(columns.size() * (columns.size() - 1) / 2.0);
        return IntStream.range(0, columns.size())
                .boxed()
                .flatMap(a -> columns.stream().limit(a).flatMap(b -> weighed(b, columns.get(a), picked).stream()))
                .max(Comparator.comparingDouble(Suspect::promise));
    }

    private Optional<Suspect> weighed(Axes.Column one, Axes.Column other, double picked) {
        return followed(one.groups(), other.groups())
                .filter(cells -> residuals.axes().lost.stream()
                        .noneMatch(label -> label.groups().count() == cells.count()))
                .map(cells -> new Suspect(
                        Noise.cells(one.name(), other.name()),
                        List.of(one.axis(), other.axis()),
                        Clusters.promise(
                                        cells,
                                        residuals
                                                .less(one.groups())
                                                .less(other.groups())
                                                .left(),
                                        residuals.charge())
                                - picked,
                        picked,
                        1,
                        "the errors of rows with the same " + Words.quoted(List.of(one.name(), other.name()))
                                + " are correlated"));
    }

    /** Returns the cells that two groupings make, if the residuals differ between them and so does a feature of the model. */
    Optional<Groups> followed(Groups a, Groups b) {
        int rows = a.ofRow.length;
        if ((long) a.count() * b.count() > 2L * rows) {
            return Optional.empty();
        }
        int[] codes = new int[rows];
        Arrays.setAll(codes, i -> a.ofRow[i] * b.count() + b.ofRow[i]);
        Groups grid = new Groups(codes, a.count() * b.count());
        long filled = Arrays.stream(grid.sizes).filter(size -> size > 0).count();
        return filled >= Math.max(LEAST_CELLS, 2 * Math.max(a.count(), b.count()))
                        && 2 * filled <= rows
                        && SPARSEST * filled >= grid.count()
                        && features.get().stream()
                                .anyMatch(feature -> beyondSum(feature, grid, b.count(), filled) > Clusters.OWN)
                        && Clusters.promise(grid, residuals.beside(grid, false), 0) > 0
                ? Optional.of(cells(a, b))
                : Optional.empty();
    }

    static Groups cells(Groups a, Groups b) {
        return new Groups(Dense.tabulate(a.ofRow.length, i -> (double) a.ofRow[i] * b.count() + b.ofRow[i]));
    }

    /** Returns the share of a feature's variance that lies between the cells of a grid so wide, beyond chance and the sum of a row's effect and a column's. */
    private static double beyondSum(double[] feature, Groups grid, int width, long filled) {
        double[] sums = grid.sums(feature);
        double chance = (double) filled * (1 - between(sums, grid)) / (double) (feature.length - filled);
        for (int sweep = 0; sweep < SWEEPS && between(sums, grid) - chance > Clusters.OWN; sweep++) {
            for (int first = 0; first < sums.length; first += width) {
                centre(sums, grid, first, first + width, 1);
            }
            for (int first = 0; first < width; first++) {
                centre(sums, grid, first, sums.length, width);
            }
        }
        return between(sums, grid) - chance;
    }

    private static double between(double[] sums, Groups grid) {
        double squares = 0;
        for (int c = 0; c < sums.length; c++) {
            squares += sums[c] * sums[c] / Math.max(1, grid.sizes[c]);
        }
        return squares;
    }

    /** Takes the mean of one line of cells out of their sums. */
    private static void centre(double[] sums, Groups grid, int from, int to, int step) {
        double total = 0;
        int rows = 0;
        for (int c = from; c < to; c += step) {
            total += sums[c];
            rows += grid.sizes[c];
        }
        for (int c = from; c < to; c += step) {
            sums[c] -= grid.sizes[c] * total / Math.max(1, rows);
        }
    }
}
