package occam.selection.suspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Words;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.LevelCells;

/** Finds units that have lost their label, by the coarse columns that their rows all share: a patient's age, sex, stage and site. */
final class Profiles {
    /** Two columns that go together may only measure one thing. */
    private static final int LEAST_COLUMNS = 3;

    private static final int MOST_COLUMNS = 24;
    private static final int PROBES = 24;

    /** A unit's own column is shared with the likest row by at least this share of the probes. */
    private static final double SHARED = 0.6;

    /** It also keeps together this share, beyond chance, of the pairs that agree in the other columns, or twice as many as chance does. */
    private static final double KEPT = 0.5;

    /** A column that so many pairs of rows share says little. */
    private static final double COMMON = 0.75;

    private Profiles() {}

    static Optional<Suspect> in(Residuals residuals) {
        Axes axes = residuals.axes();
        List<Axes.Column> own = Stream.of(
                        axes.categories.stream(),
                        axes.flags.stream(),
                        axes.numbers.stream()
                                .limit(Clock.MOST_NUMBERS)
                                .filter(column -> column.recurs()
                                        && residuals.rows().layout().termNames().contains(column.name())
                                        && axes.categories.stream()
                                                .noneMatch(other -> other.name().equals(column.name()))))
                .flatMap(some -> some)
                .filter(column -> column.groups().chanceOfSharing() < COMMON)
                .sorted(Comparator.<Axes.Column>comparingDouble(
                                column -> column.groups().chanceOfSharing())
                        .thenComparing(Axes.Column::name))
                .limit(MOST_COLUMNS)
                .toList();
        own = own.size() < LEAST_COLUMNS
                ? List.of()
                : needed(shared(own, residuals.rows().picks(PROBES)));
        while (!LevelCells.canNumber(
                own.stream().mapToInt(column -> column.groups().count()))) {
            own = without(own, own.size() - 1);
        }
        if (own.size() < LEAST_COLUMNS || own.stream().anyMatch(Axes.Column::saysUnit)) {
            return Optional.empty();
        }
        Groups units = cells(own);
        // Cells that only hold common values differ in size by more than geometric sizes would.
        if (units.count() < Crossings.LEAST_CELLS
                || !Axes.areUnits(units)
                || units.tiedPairs() * units.count()
                        > Math.pow(units.ofRow.length, 2) - units.count() * (double) units.ofRow.length
                || axes.lost.stream()
                        .anyMatch(label -> label.repeats()
                                && Crossings.cells(units, label.groups()).tiedPairs() > KEPT * units.tiedPairs())) {
            return Optional.empty();
        }
        List<String> names = own.stream().map(Axes.Column::name).toList();
        return Optional.of(new Suspect(
                Noise.cells(names.toArray(String[]::new)),
                own.stream().map(Axes.Column::axis).toList(),
                Clusters.promise(units, residuals.beside(units, false), residuals.charge()),
                0,
                1,
                "rows with the same " + Words.quoted(names) + " seem to be of one unit, whose errors are correlated"));
    }

    /** Returns the columns that rows share with their likest, but for any that one other fixes. A rare value counts for more. */
    private static List<Axes.Column> shared(List<Axes.Column> columns, int[] probes) {
        int[] likest = Arrays.stream(probes)
                .map(row -> {
                    double[] likeness = new double[columns.get(0).values().length];
                    for (Axes.Column column : columns) {
                        int[] codes = column.groups().ofRow;
                        double surprise = Math.log((double) codes.length / column.groups().sizes[codes[row]]);
                        for (int i = 0; i < codes.length; i++) {
                            likeness[i] += codes[i] == codes[row] ? surprise : 0;
                        }
                    }
                    likeness[row] = -1;
                    return IntStream.range(0, likeness.length)
                            .reduce((a, b) -> likeness[b] > likeness[a] ? b : a)
                            .orElseThrow();
                })
                .toArray();
        List<Axes.Column> shared = new ArrayList<>();
        for (Axes.Column column : columns) {
            if (IntStream.range(0, probes.length)
                                    .filter(p -> column.values()[probes[p]] == column.values()[likest[p]])
                                    .count()
                            >= SHARED * probes.length
                    && shared.stream().noneMatch(finer -> Clusters.fixes(finer.groups(), column.values()))) {
                shared.add(column);
            }
        }
        return shared;
    }

    /** Drops the columns that part a unit's rows as chance would, the worst first. */
    private static List<Axes.Column> needed(List<Axes.Column> columns) {
        if (columns.size() < LEAST_COLUMNS) {
            return columns;
        }
        double pairs = cells(columns).tiedPairs();
        int dropped = -1;
        double worst = KEPT;
        for (int j = 0; j < columns.size(); j++) {
            double kept = pairs / Math.max(1, cells(without(columns, j)).tiedPairs());
            double chance = columns.get(j).groups().chanceOfSharing();
            double beyond = kept > 2 * chance ? 1 : (kept - chance) / (1 - chance);
            if (beyond <= worst) {
                worst = beyond;
                dropped = j;
            }
        }
        return dropped < 0 ? columns : needed(without(columns, dropped));
    }

    private static List<Axes.Column> without(List<Axes.Column> columns, int place) {
        List<Axes.Column> rest = new ArrayList<>(columns);
        rest.remove(place);
        return rest;
    }

    private static Groups cells(List<Axes.Column> columns) {
        return columns.stream()
                .map(Axes.Column::groups)
                .reduce(Crossings::cells)
                .orElseThrow();
    }
}
