package occam.report.html;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.report.plot.Axis;
import occam.report.plot.Box;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;

/**
 * Items set out one to a row from the top, and the marks that lie along those rows.
 *
 * @param drawn picks the items that get a mark
 */
record RowChart<T>(List<T> items, Function<T, String> name, Predicate<T> drawn) {
    static <T> RowChart<T> of(List<T> items, Function<T, String> name) {
        return new RowChart<>(items, name, item -> true);
    }

    RowChart<T> where(Predicate<T> test) {
        return new RowChart<>(items, name, test);
    }

    Plot plot(Axis across, Mark... marks) {
        return Plot.of(across, Axis.categories(items.stream().map(name).toList()))
                .with(marks);
    }

    Mark dots(Style style, ToDoubleFunction<T> value) {
        return Mark.points(style, values(value), rows().asDoubleStream().toArray());
    }

    Mark smallDots(Style style, ToDoubleFunction<T> value) {
        return Mark.smallPoints(style, values(value), rows().asDoubleStream().toArray());
    }

    Mark bars(Style style, ToDoubleFunction<T> from, ToDoubleFunction<T> to) {
        return Mark.boxes(style, each((item, row) -> Box.lying(row, from.applyAsDouble(item), to.applyAsDouble(item))));
    }

    /** Draws each posterior's mean and 95% interval, whose values {@code place} puts on the axis. */
    List<Mark> intervals(
            Function<T, Style> style, Function<T, Distribution> posterior, ToDoubleBiFunction<T, Double> place) {
        List<Mark> marks = new ArrayList<>();
        for (int row : rows().toArray()) {
            T item = items.get(row);
            Distribution value = posterior.apply(item);
            Interval ends = value.interval(Trace.LEVEL);
            if (ends.upper() > ends.lower()) {
                double from = place.applyAsDouble(item, ends.lower());
                double to = place.applyAsDouble(item, ends.upper());
                marks.add(Mark.segment(style.apply(item).solid(), from, row, to, row));
            }
            marks.add(Mark.point(style.apply(item), place.applyAsDouble(item, value.mean()), row));
        }
        return marks;
    }

    <R> List<R> each(BiFunction<T, Integer, R> ofItemAndRow) {
        return rows().mapToObj(row -> ofItemAndRow.apply(items.get(row), row)).toList();
    }

    private double[] values(ToDoubleFunction<T> value) {
        return items.stream().filter(drawn).mapToDouble(value).toArray();
    }

    private IntStream rows() {
        return IntStream.range(0, items.size()).filter(row -> drawn.test(items.get(row)));
    }
}
