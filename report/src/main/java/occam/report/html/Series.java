package occam.report.html;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.report.format.Numbers;

/** Makes the arrays that marks take, and cuts long lists short. */
final class Series {
    private Series() {}

    static <T> double[] of(List<T> items, ToDoubleFunction<T> value) {
        return items.stream().mapToDouble(value).toArray();
    }

    /** Returns evenly spaced values, both ends included. */
    static double[] between(double from, double to, int count) {
        return Dense.tabulate(count, i -> from + (to - from) * i / (count - 1));
    }

    /** Returns 0, 1, …, count − 1. */
    static double[] indices(int count) {
        return IntStream.range(0, count).asDoubleStream().toArray();
    }

    /** Returns a sentence for a caption, with a space before it, or nothing if all are drawn. */
    static String leading(int drawn, int all) {
        return drawn == all ? "" : " The leading " + drawn + " of " + Numbers.count(all) + " are drawn.";
    }

    static <T> List<T> first(int count, List<T> items) {
        return items.subList(0, Math.min(count, items.size()));
    }
}
