package occam.selection.suspect;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Role;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.RowOrder;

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

    private static final String ROW_ORDER = "(row order)";

    private final Residuals residuals;
    private final int rows;

    private Panels(Residuals residuals) {
        this.residuals = residuals;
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
                .flatMap(unit -> times(unit).flatMap(time -> weighed(unit, time, series).stream()))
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
        Suspect.Axis order = new Suspect.Axis(Role.number(ROW_ORDER), some -> {
            Groups units = new Groups(unit.axis().values().apply(some));
            int[] met = new int[units.count()];
            return Arrays.stream(units.ofRow).mapToDouble(group -> met[group]++).toArray();
        });
        return Stream.concat(columns, Stream.of(new Axes.Column(order, residuals.rows())));
    }

    /**
     * Returns the panel, unless its units often have a time twice, or a series runs across them and more strongly. Taking out the
     * mean of T rows leaves any two a correlation of −1/(T − 1) (Nickell 1981), which is no sign of any memory.
     */
    private Optional<Persistence> weighed(Axes.Column unit, Axes.Column time, Optional<int[]> series) {
        Groups units = unit.groups();
        Groups times = time.groups();
        int[] order = new Groups(times).order();
        int[] previous = new int[rows];
        int[] last = new int[units.count()];
        Arrays.fill(last, -1);
        int ties = 0;
        for (int i : order) {
            previous[i] = last[units.ofRow[i]];
            last[units.ofRow[i]] = i;
            if (previous[i] >= 0 && times.ofRow[previous[i]] == times.ofRow[i] && ++ties > MOST_TIES * rows) {
                return Optional.empty();
            }
        }
        List<double[]> within = residuals.straight().stream().map(units::within).toList();
        Memory own = Memory.of(within, order, previous, (double) units.count() / (units.count() - rows));
        return Optional.of(new Persistence(
                        Noise.panel(unit.name(), time.name()),
                        List.of(unit.axis(), time.axis()),
                        own,
                        ties > 0,
                        "the errors of each \"" + unit.name() + "\" are correlated over time",
                        Set.of()))
                .filter(any -> series.stream()
                        .noneMatch(all -> Memory.of(within, all, i -> units.ofRow[all[i]] != units.ofRow[all[i - 1]])
                                        .ofMany()
                                > own.ofMany()));
    }

    /** Units that come round in one order down the rows were read at one time after another. */
    private static boolean takeTurns(Groups units) {
        return IntStream.range(0, units.ofRow.length).allMatch(row -> units.ofRow[row] == row % units.count());
    }
}
