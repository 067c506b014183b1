package occam.selection.suspect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.RowOrder;
import occam.core.linalg.Dense;

/** Finds noise that persists over time: within each unit of a panel, along a column of times, or else down the rows. */
final class TimeSeries {
    /** Of two rows, a unit's own effect leaves no correlation to see. */
    private static final double LEAST_ROWS = 2.5;

    /** Times are shared between units, so they have at most this many times as many values as the longest unit has rows. */
    private static final int SHARED = 3;

    /** A column that does not say that it is a time must have so many evenly spaced values. */
    private static final int LEAST_TIMES = 5;

    private static final String ROW_ORDER = "(row order)";

    private final Residuals residuals;
    private final int[] rows;

    private record Found(Noise noise, List<Suspect.Axis> axes, Memory memory, String sign, Set<String> imitators) {}

    private TimeSeries(Residuals residuals) {
        this.residuals = residuals;
        this.rows = IntStream.range(0, residuals.rows().size()).toArray();
    }

    /** Returns the form, and for a Gaussian target the nugget that may go with it. A family's own noise is that already. */
    static Stream<Suspect> in(Residuals residuals) {
        TimeSeries series = new TimeSeries(residuals);
        Optional<Found> single = series.single();
        return series.panel(single.map(found -> series.order(found.axes))).or(() -> single).stream()
                .flatMap(found -> Stream.of(
                        new Suspect(
                                found.noise,
                                found.axes,
                                found.memory.ofMany() - residuals.charge(),
                                0,
                                1,
                                found.sign,
                                found.imitators),
                        new Suspect(
                                Noise.NUGGET,
                                List.of(),
                                residuals.scan().meaning().response().isPresent()
                                        ? 0
                                        : found.memory.ofMany() - found.memory.ofLast() - 1,
                                0,
                                1,
                                "each row has an error of its own too")));
    }

    /** A column of times orders the rows if there is one. Otherwise their own order does, unless it is a ranking. */
    private Optional<Found> single() {
        Optional<Axes.Column> time = residuals.axes().numbers.stream()
                .filter(column -> column.saysTime()
                        && column.groups().count() == rows.length
                        && (column.isWhole() || column.axis().role().kind() == Role.Kind.DATE || column.isInOrder()))
                .findFirst();
        Optional<Axes.Column> reordering = time.filter(column -> !column.isInOrder());
        List<Suspect.Axis> axes = reordering.map(Axes.Column::axis).stream().toList();
        int[] order = order(axes);
        IntPredicate follows = reordering.isPresent() ? row -> true : residuals.scan()::follows;
        Set<String> imitators = imitators(order);
        List<List<double[]>> both = imitators.isEmpty()
                ? List.of(residuals.left())
                : List.of(residuals.left(), residuals.among().apply(term -> !imitators.contains(term.name())));
        return both.stream()
                .map(outputs -> Memory.of(outputs, order, follows))
                .max(Comparator.comparingDouble(Memory::ofMany))
                .filter(memory -> memory.ofMany() > residuals.charge()
                        && (time.isPresent() || !Rankings.isRanking(residuals, both)))
                .map(memory -> new Found(
                        reordering.map(column -> Noise.ar1(column.name())).orElse(Noise.AR1),
                        axes,
                        memory,
                        reordering
                                .map(column -> "the errors are correlated over \"" + column.name() + '"')
                                .orElse("neighbouring rows' errors are correlated"),
                        imitators));
    }

    /** Returns the rows in the order of a time, if there is one. */
    private int[] order(List<Suspect.Axis> time) {
        return time.isEmpty()
                ? rows
                : Groups.sorted(time.get(0).values().apply(residuals.rows())).order();
    }

    /** Returns the features that are series themselves, if the model holds any. A few of them leave little of any other series. */
    private Set<String> imitators(int[] order) {
        Layout layout = residuals.rows().layout();
        IntPredicate drifts =
                term -> Memory.drifts(Dense.picked(residuals.rows().column(layout.columnsOf(term)[0]), order));
        return residuals.features().stream().mapToInt(layout::term).noneMatch(drifts)
                ? Set.of()
                : IntStream.range(0, layout.terms().size())
                        .filter(drifts)
                        .mapToObj(term -> layout.terms().get(term).name())
                        .collect(Collectors.toSet());
    }

    /** A unit is a label, or a number that repeats. Time is a column that gives each of a unit's rows another value. */
    private Optional<Found> panel(Optional<int[]> series) {
        Axes axes = residuals.axes();
        List<Found> found = Stream.of(
                        axes.lost.stream(),
                        axes.categories.stream(),
                        axes.numbers.stream().filter(column -> column.isWhole() && Clusters.repeats(column.groups())))
                .flatMap(units -> units)
                .filter(unit -> rows.length >= LEAST_ROWS * unit.groups().count() && !unit.saysTime())
                .flatMap(unit -> times(unit)
                        .map(time -> new Found(
                                Noise.panel(unit.name(), time.name()),
                                List.of(unit.axis(), time.axis()),
                                memory(unit.groups(), time.groups(), series),
                                "the errors of each \"" + unit.name() + "\" are correlated over time",
                                Set.of())))
                .filter(each -> !each.memory.equals(Memory.NONE))
                .toList();
        return found.stream()
                .reduce((a, b) -> b.memory.ofMany() > a.memory.ofMany() ? b : a)
                .filter(best -> best.memory.ofMany() > residuals.charge() + Math.log(found.size()));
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
                        && time.groups().count() >= longest
                        && (time.saysTime()
                                || (time.groups().count() <= SHARED * longest
                                        && (fixed || (named && isEven(time.groups()))))));
        if (!fixed || RowOrder.followsTarget(residuals.rows())) {
            return columns;
        }
        Suspect.Axis order = new Suspect.Axis(Role.number(ROW_ORDER), some -> {
            Groups units = new Groups(unit.axis().values().apply(some));
            int[] met = new int[units.count()];
            return Arrays.stream(units.ofRow).mapToDouble(group -> met[group]++).toArray();
        });
        return Stream.concat(
                columns,
                Stream.of(new Axes.Column(order, new Groups(order.values().apply(residuals.rows())))));
    }

    private static boolean isEven(Groups times) {
        double[] values = Arrays.stream(times.values).sorted().toArray();
        return values.length >= LEAST_TIMES
                && IntStream.range(2, values.length).allMatch(i -> values[i] - values[i - 1] == values[1] - values[0]);
    }

    /**
     * Returns the memory within units, unless one has some time twice, or a series runs across them and more strongly. Taking out the
     * mean of T rows leaves any two a correlation of −1/(T − 1) (Nickell 1981), which is no sign of any.
     */
    private Memory memory(Groups units, Groups times, Optional<int[]> series) {
        int[] order = new Groups(times).order();
        int[] previous = new int[rows.length];
        int[] last = new int[units.count()];
        Arrays.fill(last, -1);
        for (int i : order) {
            previous[i] = last[units.ofRow[i]];
            last[units.ofRow[i]] = i;
            if (previous[i] >= 0 && times.ofRow[previous[i]] == times.ofRow[i]) {
                return Memory.NONE;
            }
        }
        List<double[]> within = residuals.straight().stream().map(units::within).toList();
        Memory own = Memory.of(within, order, previous, (double) units.count() / (units.count() - rows.length));
        return series.filter(all -> Memory.of(within, all, i -> units.ofRow[all[i]] != units.ofRow[all[i - 1]])
                                        .ofMany()
                                > own.ofMany())
                        .isPresent()
                ? Memory.NONE
                : own;
    }
}
