package occam.selection.suspect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Role;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.RowOrder;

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

    private record Found(Noise noise, List<Suspect.Axis> axes, Memory memory, String sign) {}

    private TimeSeries(Residuals residuals) {
        this.residuals = residuals;
        this.rows = IntStream.range(0, residuals.rows().size()).toArray();
    }

    /** Returns the form, and for a Gaussian target the nugget that may go with it. A family's own noise is that already. */
    static Stream<Suspect> in(Residuals residuals) {
        TimeSeries series = new TimeSeries(residuals);
        Optional<Found> single = series.single();
        return series.panel(single.isPresent()).or(() -> single).stream()
                .flatMap(found -> Stream.of(
                        new Suspect(
                                found.noise, found.axes, found.memory.ofMany() - residuals.charge(), 0, 1, found.sign),
                        new Suspect(
                                Noise.NUGGET,
                                List.of(),
                                residuals.scan().meaning().response().isPresent()
                                        ? 0
                                        : found.memory.ofMany() - found.memory.ofLast(),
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
        Found found = time.filter(column -> !column.isInOrder())
                .map(column -> new Found(
                        Noise.ar1(column.name()),
                        List.of(column.axis()),
                        memory(new Groups(column.groups()).order(), row -> true),
                        "the errors are correlated over \"" + column.name() + '"'))
                .orElseGet(() -> new Found(
                        Noise.AR1,
                        List.of(),
                        memory(rows, residuals.scan()::follows),
                        "neighbouring rows' errors are correlated"));
        return Optional.of(found)
                .filter(any -> found.memory.ofMany() > residuals.charge()
                        && (time.isPresent() || !Rankings.isRanking(residuals)));
    }

    private Memory memory(int[] order, IntPredicate follows) {
        return Stream.of(residuals.left(), residuals.unfitted())
                .map(outputs -> Memory.of(outputs, order, follows))
                .max(Comparator.comparingDouble(Memory::ofMany))
                .orElseThrow();
    }

    /** A unit is a label, or a number that repeats. Time is a column that gives each of a unit's rows another value. */
    private Optional<Found> panel(boolean isSeries) {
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
                                memory(unit.groups(), time.groups(), isSeries),
                                "the errors of each \"" + unit.name() + "\" are correlated over time")))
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
    private Memory memory(Groups units, Groups times, boolean isSeries) {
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
        return isSeries
                        && Memory.of(within, rows, i -> units.ofRow[i] != units.ofRow[i - 1])
                                        .ofMany()
                                > own.ofMany()
                ? Memory.NONE
                : own;
    }
}
