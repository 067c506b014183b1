package occam.selection.suspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Role;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.RowOrder;
import occam.core.linalg.Vector;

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
    private final int size;

    private TimeSeries(Residuals residuals) {
        this.residuals = residuals;
        this.size = residuals.rows().size();
    }

    /** A panel's rows in their order look like one series too. That is preferred only if it runs across the units, and more strongly. */
    static Optional<Suspect> in(Residuals residuals) {
        TimeSeries series = new TimeSeries(residuals);
        Optional<Suspect> single = series.single();
        return series.panel(single.isPresent()).or(() -> single);
    }

    /** A column of times orders the rows if there is one. Otherwise their own order does, unless it is a ranking. */
    private Optional<Suspect> single() {
        int[] rows = IntStream.range(0, size).toArray();
        Optional<Axes.Column> time = residuals.axes().numbers.stream()
                .filter(column -> column.saysTime()
                        && column.groups().count() == size
                        && (column.isWhole() || column.axis().role().kind() == Role.Kind.DATE || isInOrder(column)))
                .findFirst();
        if (time.isPresent() && !isInOrder(time.get())) {
            return Optional.of(new Suspect(
                            Noise.ar1(time.get().name()),
                            List.of(time.get().axis()),
                            promise(new Groups(time.get().groups()).order(), row -> true),
                            0,
                            1,
                            "the errors are correlated over \"" + time.get().name() + '"'))
                    .filter(found -> found.promise() > 0);
        }
        return Optional.of(new Suspect(
                        Noise.AR1,
                        List.of(),
                        promise(rows, residuals.scan()::follows),
                        0,
                        1,
                        "neighbouring rows' errors are correlated"))
                .filter(found -> found.promise() > 0 && (time.isPresent() || !Rankings.isRanking(residuals)));
    }

    private static boolean isInOrder(Axes.Column time) {
        double[] values = time.groups().values;
        return IntStream.range(2, values.length).allMatch(i -> (values[i] > values[i - 1]) == (values[1] > values[0]));
    }

    private double promise(int[] order, IntPredicate follows) {
        return Stream.of(residuals.left(), residuals.unfitted())
                        .mapToDouble(outputs -> Residuals.sum(outputs, left -> gain(left, order, follows)))
                        .max()
                        .orElseThrow()
                - residuals.charge();
    }

    /** Returns the log likelihood that values in some order gain from the correlation of neighbours. */
    static double gain(double[] values, int[] order, IntPredicate follows) {
        Lags lags = new Lags();
        IntStream.range(1, order.length).filter(follows).forEach(i -> lags.add(values[order[i - 1]], values[order[i]]));
        return -lags.pairs * Math.log1p(-Math.min(1 - 1e-9, Math.pow(lags.correlation(), 2))) / 2;
    }

    /** Sums over pairs of neighbours. */
    static final class Lags {
        private double lagged;
        private double squares;
        int pairs;

        void add(double earlier, double later) {
            lagged += earlier * later;
            squares += (earlier * earlier + later * later) / 2;
            pairs++;
        }

        double correlation() {
            return squares > 0 ? lagged / squares : 0;
        }
    }

    /** A unit is a label, or a number that repeats. Time is a column that gives each of a unit's rows another value. */
    private Optional<Suspect> panel(boolean isSeries) {
        Axes axes = residuals.axes();
        List<Suspect> found = new ArrayList<>();
        Stream.of(
                        axes.lost.stream(),
                        axes.categories.stream(),
                        axes.numbers.stream().filter(column -> column.isWhole() && Clusters.repeats(column.groups())))
                .flatMap(units -> units)
                .filter(unit -> size >= LEAST_ROWS * unit.groups().count() && !unit.saysTime())
                .forEach(unit -> times(unit)
                        .forEach(time -> promise(unit.groups(), time.groups(), isSeries)
                                .ifPresent(promise -> found.add(new Suspect(
                                        Noise.panel(unit.name(), time.name()),
                                        List.of(unit.axis(), time.axis()),
                                        promise - residuals.charge(),
                                        0,
                                        1,
                                        "the errors of each \"" + unit.name() + "\" are correlated over time")))));
        return found.stream()
                .reduce((a, b) -> b.promise() > a.promise() ? b : a)
                .filter(best -> best.promise()
                        > Math.log(found.size()) + (residuals.fixed().isEmpty() ? Suspect.MARGIN / 2 : 0));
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
        Suspect.Axis order = new Suspect.Axis(Role.number(ROW_ORDER), rows -> {
            Groups units = new Groups(unit.axis().values().apply(rows));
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
     * Returns about the nats that correlation within units would gain, unless a unit has some time twice. Taking out the mean of T rows
     * leaves neighbours a correlation of −1/(T − 1) (Nickell 1981), which is no sign of any.
     */
    private OptionalDouble promise(Groups units, Groups times, boolean isSeries) {
        int[] previous = new int[size];
        int[] last = new int[units.count()];
        Arrays.fill(last, -1);
        for (int i : new Groups(times).order()) {
            previous[i] = last[units.ofRow[i]];
            last[units.ofRow[i]] = i;
            if (previous[i] >= 0 && times.ofRow[previous[i]] == times.ofRow[i]) {
                return OptionalDouble.empty();
            }
        }
        return OptionalDouble.of(Residuals.sum(residuals.straight(), left -> {
            double[] means = units.means(i -> left[i]);
            double[] within =
                    Vector.tabulate(size, i -> left[i] - means[units.ofRow[i]]).toArray();
            Lags lags = new Lags();
            IntStream.range(0, size)
                    .filter(i -> previous[i] >= 0)
                    .forEach(i -> lags.add(within[previous[i]], within[i]));
            double excess = lags.correlation() == 0 ? 0 : lags.correlation() + (double) units.count() / lags.pairs;
            double gain = lags.pairs * excess * excess / 2;
            Lags down = new Lags();
            IntStream.range(1, size)
                    .filter(i -> isSeries && units.ofRow[i] != units.ofRow[i - 1])
                    .forEach(i -> down.add(within[i - 1], within[i]));
            return down.pairs > size / 2 && down.correlation() > Math.abs(excess) ? 0 : gain;
        }));
    }
}
