package occam.selection.suspect;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.RowOrder;
import occam.core.linalg.Dense;

/** Finds the unit and the time of a panel whose noise persists within each unit. */
final class Panels {
    /** Of two rows, a unit's own effect leaves no correlation to see. */
    private static final double LEAST_ROWS = 2.5;

    /** Times are shared between units, so they have at most this many times as many values as the longest unit has rows. */
    private static final int SHARED = 3;

    /** A column that does not say that it is a time must have so many evenly spaced values. */
    private static final int LEAST_TIMES = 5;

    /** A unit has one row for each time, but for slips in up to this share of the rows. */
    private static final double MOST_TIES = 0.02;

    private final Residuals residuals;
    private final Crossings crossings;
    private final int rows;

    private Panels(Residuals residuals) {
        this.residuals = residuals;
        this.crossings = new Crossings(residuals);
        this.rows = residuals.rows().size();
    }

    /** Takes the rows in the order of one series, if their residuals suggest that too. */
    static Optional<Persistence> in(Residuals residuals, Optional<int[]> series) {
        return new Panels(residuals).panel(series);
    }

    /** A unit is a label, or a number that repeats. Time is a column that gives each of a unit's rows another value. */
    private Optional<Persistence> panel(Optional<int[]> series) {
        Axes axes = residuals.axes();
        List<Persistence> found = Stream.of(
                        axes.lost.stream(),
                        axes.categories.stream(),
                        axes.numbers.stream().filter(column -> column.isWhole() && column.repeats()))
                .flatMap(units -> units)
                .filter(unit -> rows >= LEAST_ROWS * unit.groups().count() && !unit.saysTime())
                .flatMap(unit -> Stream.concat(
                        times(unit).flatMap(time -> weighed(unit, time, series).stream()), repeated(unit)))
                .toList();
        return found.stream()
                .reduce((a, b) -> b.memory().ofMany() > a.memory().ofMany() ? b : a)
                .filter(best -> best.memory().ofMany() > residuals.charge() + Math.log(found.size()));
    }

    /** Whoever gave the units effects has said that there is a panel, so there any column may be the time, and so may the rows' order. */
    private Stream<Axes.Column> times(Axes.Column unit) {
        boolean fixed = residuals.fixed().contains(unit.name());
        boolean named = unit.saysUnit()
                || !residuals.axes().numbers.contains(unit)
                || residuals.axes().lost.contains(unit);
        int longest = unit.groups().largest();
        Stream<Axes.Column> columns = residuals.axes().numbers.stream()
                .filter(time -> !time.name().equals(unit.name())
                        && time.groups().count() >= longest - MOST_TIES * rows
                        && (time.saysTime()
                                || (time.groups().count() <= SHARED * longest
                                        && (fixed
                                                || (named && time.groups().count() >= LEAST_TIMES && time.isEven())))));
        if (!(fixed || takeTurns(unit.groups())) || RowOrder.followsTarget(residuals.rows())) {
            return columns;
        }
        Suspect.Axis order = new Suspect.Axis(
                RowOrder.TURN, some -> RowOrder.turns(unit.axis().values().apply(some)));
        return Stream.concat(columns, Stream.of(new Axes.Column(order, residuals.rows())));
    }

    /** Returns the panel, unless its units often have a time twice, or a series runs across them and more strongly. */
    private Optional<Persistence> weighed(Axes.Column unit, Axes.Column time, Optional<int[]> series) {
        Groups units = unit.groups();
        Groups times = time.groups();
        int[] order = new Groups(times).order();
        int[] previous = previous(units, order);
        long ties = IntStream.range(0, rows)
                .filter(i -> previous[i] >= 0 && times.ofRow[previous[i]] == times.ofRow[i])
                .count();
        if (ties > MOST_TIES * rows) {
            return Optional.empty();
        }
        List<double[]> within =
                residuals.beside(units, true).stream().map(units::within).toList();
        Memory own = memory(within, units, order);
        return Optional.of(panel(unit, time, own, ties > 0))
                .filter(any -> series.stream()
                        .noneMatch(all -> Memory.of(within, all, i -> units.ofRow[all[i]] != units.ofRow[all[i - 1]])
                                        .ofMany()
                                > own.ofMany()));
    }

    /** Returns the panels whose units have several rows at a time, as states do in a yearly survey. The cells' sums must have the memory. */
    private Stream<Persistence> repeated(Axes.Column unit) {
        return residuals.axes().numbers.stream()
                .filter(time -> time.saysTime()
                        && time.groups().count() >= LEAST_TIMES
                        && unit.groups().count() >= OwnSlopes.LEAST_UNITS)
                .flatMap(time -> crossings.followed(unit.groups(), time.groups()).stream()
                        .flatMap(cells -> {
                            int[] firsts = cells.members().stream()
                                    .mapToInt(members -> members[0])
                                    .toArray();
                            Groups units = new Groups(Dense.picked(unit.values(), firsts));
                            Memory own = memory(
                                    residuals.beside(unit.groups(), true).stream()
                                            .map(left -> units.within(cells.scores(left)))
                                            .toList(),
                                    units,
                                    Groups.sorted(Dense.picked(time.values(), firsts))
                                            .order());
                            return Stream.of(panel(
                                            unit, time, own.plus(Clusters.promise(cells, residuals.left(), 0)), true))
                                    .filter(any -> own.ofMany() > residuals.charge());
                        }));
    }

    private static Persistence panel(Axes.Column unit, Axes.Column time, Memory memory, boolean ties) {
        return new Persistence(
                time.axis().role().equals(RowOrder.TURN)
                        ? Noise.panel(unit.name())
                        : Noise.panel(unit.name(), time.name()),
                List.of(unit.axis(), time.axis()),
                memory,
                ties,
                "the errors of each \"" + unit.name() + "\" are correlated over time",
                Set.of());
    }

    /** Taking out the mean of T rows leaves any two a correlation of −1/(T − 1) (Nickell 1981), which is no sign of any memory. */
    private static Memory memory(List<double[]> within, Groups units, int[] order) {
        return Memory.of(
                within, order, previous(units, order), (double) units.count() / (units.count() - order.length));
    }

    /** Returns for each row its unit's row before it in some order, or −1. */
    static int[] previous(Groups units, int[] order) {
        int[] previous = new int[order.length];
        int[] last = new int[units.count()];
        Arrays.fill(last, -1);
        for (int i : order) {
            previous[i] = last[units.ofRow[i]];
            last[units.ofRow[i]] = i;
        }
        return previous;
    }

    /** Units that come round in one order down the rows were read at one time after another. */
    private static boolean takeTurns(Groups units) {
        return IntStream.range(0, units.ofRow.length).allMatch(row -> units.ofRow[row] == row % units.count());
    }
}
