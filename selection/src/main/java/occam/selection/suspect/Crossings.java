package occam.selection.suspect;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Words;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;

/** Finds clusters that take two columns to name: patients who are numbered within each site, or a state's rows of one year. */
final class Crossings {
    /** The columns with the most levels are paired, so many of them. */
    private static final int MOST_COLUMNS = 10;

    /** Fewer cells are kinds, whose effects a pair can carry. */
    private static final int LEAST_CELLS = 20;

    private static final int LEAST_LEVELS = 3;

    /** So many sweeps of backfitting leave under a tenth of a sum of effects, however the two columns correlate. */
    private static final int SWEEPS = 3;

    private Crossings() {}

    /** Returns the cells that promise the most beyond their columns' own effects, of those that a feature of the model follows too. */
    static Optional<Suspect> in(Residuals residuals) {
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
                .flatMap(a ->
                        columns.stream().limit(a).flatMap(b -> weighed(b, columns.get(a), picked, residuals).stream()))
                .max(Comparator.comparingDouble(Suspect::promise));
    }

    private static Optional<Suspect> weighed(Axes.Column one, Axes.Column other, double picked, Residuals residuals) {
        return followed(one.groups(), other.groups(), residuals)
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
    static Optional<Groups> followed(Groups a, Groups b, Residuals residuals) {
        int rows = a.ofRow.length;
        if ((long) a.count() * b.count() > 2L * rows) {
            return Optional.empty();
        }
        return Optional.of(cells(a, b))
                .filter(cells -> cells.count() >= Math.max(LEAST_CELLS, 2 * Math.max(a.count(), b.count()))
                        && 2 * cells.count() <= rows
                        && Clusters.promise(cells, residuals.straight(), 0) > 0
                        && residuals.straightColumns().anyMatch(column -> follows(column, a, b, cells)));
    }

    static Groups cells(Groups a, Groups b) {
        return new Groups(Dense.tabulate(a.ofRow.length, i -> (double) a.ofRow[i] * b.count() + b.ofRow[i]));
    }

    /** Returns whether a fair part of a feature's variance lies between the cells, beyond the sum of their columns' effects. */
    private static boolean follows(double[] feature, Groups a, Groups b, Groups cells) {
        double[] centred = feature.clone();
        Dense.centre(centred);
        double[] left = centred;
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            left = b.within(a.within(left));
        }
        return Clusters.share(cells, left) * Dense.squares(left) > Clusters.OWN * Dense.squares(centred);
    }
}
