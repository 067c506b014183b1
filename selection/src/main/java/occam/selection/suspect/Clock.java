package occam.selection.suspect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occam.core.data.DatePart;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.RowOrder;
import occam.core.linalg.Dense;

/**
 * A time of the rows: one column, or parts such as a year, a month and a day.
 *
 * @param times the sample's rows by time, in order
 */
record Clock(List<Axes.Column> parts, Groups times) {
    /** Fewer times are a year's months or a trial's visits, and too few to show any memory. */
    private static final int LEAST_TIMES = 15;

    /** A position stands among a table's first columns. */
    static final int MOST_NUMBERS = 30;

    /** The squared range of evenly spread values is 12 times their variance, and that of a few hundred normal ones three times as much. */
    private static final double FILLED = 16;

    private static final List<Pattern> PARTS = Stream.of("year|yr", "quarter|qtr|month|week", "day", "hour")
            .map(Axes::named)
            .toList();

    static List<Clock> in(Axes axes) {
        List<Axes.Column> parts = PARTS.stream()
                .flatMap(part -> axes.numbers.stream()
                        .filter(column -> part.matcher(column.name()).find() && column.isWhole())
                        .max(Comparator.comparingInt(column -> column.groups().count()))
                        .stream())
                .toList();
        return Stream.concat(
                        axes.numbers.stream().filter(Clock::isTime).map(List::of),
                        Stream.of(parts).filter(all -> all.size() > 1))
                .map(Clock::of)
                .filter(clock -> clock.isFine() || clock.times.count() >= LEAST_TIMES)
                .toList();
    }

    /** Returns the numbers of any name, such as a depth, along which a feature of the model wanders. One that sorts the rows is left to their order. */
    static Stream<Clock> unnamed(Residuals residuals) {
        List<Axes.Column> numbers = residuals.axes().numbers;
        Set<String> inModel = residuals.straightNames();
        List<Axes.Column> used = numbers.stream()
                .filter(column -> inModel.contains(column.name()))
                .toList();
        return numbers.stream()
                .limit(MOST_NUMBERS)
                .filter(column -> !column.saysTime() && fillsItsRange(column.values()) && !column.isInOrder())
                .map(column -> of(List.of(column)))
                .filter(clock -> {
                    int[] order = clock.times.order();
                    return clock.isFine()
                            && used.stream().anyMatch(column -> Rankings.wanders(Dense.picked(column.values(), order)));
                });
    }

    private static boolean fillsItsRange(double[] values) {
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        double[] centred = values.clone();
        Dense.centre(centred);
        return Math.pow(range.getMax() - range.getMin(), 2) < FILLED * Dense.squares(centred) / values.length;
    }

    private static Clock of(List<Axes.Column> parts) {
        return new Clock(
                parts,
                Groups.sorted(
                        RowOrder.time(parts.stream().map(Axes.Column::values).toList())));
    }

    /** Fractions that are neither in order nor evenly spaced are durations. So are whole numbers, such as a lead time, that crowd near their least. */
    private static boolean isTime(Axes.Column column) {
        return column.saysTime()
                && (column.isDate()
                        || (column.isWhole() ? !isSkewed(column.values()) : column.isEven())
                        || of(List.of(column)).isInOrder());
    }

    private static boolean isSkewed(double[] values) {
        double median = Dense.quantile(values, 0.5);
        return Dense.quantile(values, 0.95) - median > 2 * (median - Dense.quantile(values, 0.05));
    }

    List<String> names() {
        return parts.stream().map(Axes.Column::name).toList();
    }

    boolean hasTies() {
        return times.count() < times.ofRow.length;
    }

    /** Returns whether most rows have a time to themselves. */
    boolean isFine() {
        return 2 * times.count() > times.ofRow.length;
    }

    /** Returns whether it goes one way down the rows that have a time. */
    boolean isInOrder() {
        return Axes.goesOneWay(Arrays.stream(Dense.picked(times.values, times.ofRow))
                .filter(time -> !parts.get(0).isDate() || DatePart.isDay(time))
                .toArray());
    }
}
