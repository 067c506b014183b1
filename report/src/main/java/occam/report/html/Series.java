package occam.report.html;

import java.util.Collection;
import java.util.List;
import java.util.function.ToDoubleFunction;
import occam.core.linalg.Dense;
import occam.report.format.Numbers;
import occam.report.plot.Figure;
import occam.report.plot.Plot;

/** Makes the arrays that marks take, and fits lists of any length into figures. */
final class Series {
    private Series() {}

    static <T> double[] of(Collection<T> items, ToDoubleFunction<T> value) {
        return items.stream().mapToDouble(value).toArray();
    }

    /** Returns evenly spaced values, both ends included. */
    static double[] between(double from, double to, int count) {
        return Dense.tabulate(count, i -> from + (to - from) * i / (count - 1));
    }

    /** Returns the figure of some plots, or nothing if there are none. */
    static List<Figure> figure(String title, String caption, List<Plot> plots) {
        return plots.isEmpty() ? List.of() : List.of(new Figure(title, caption, plots));
    }

    /** Returns a sentence for a caption, with a space before it, or nothing if all are drawn. */
    static String leading(int drawn, int all) {
        return drawn == all ? "" : " The leading " + drawn + " of " + Numbers.count(all) + " are drawn.";
    }

    static <T> List<T> first(int count, List<T> items) {
        return items.subList(0, Math.min(count, items.size()));
    }
}
