package occam.report.html;

import java.util.List;
import java.util.stream.IntStream;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.report.plot.Mark;
import occam.report.plot.Style;

/** Distributions at ascending places along an axis, drawn as a line through their means and a 95% band. */
final class Trace {
    static final double LEVEL = 0.95;

    private final double[] x;
    private final double[] means;
    private final double[] lower;
    private final double[] upper;

    Trace(double[] x, List<Distribution> distributions) {
        List<Interval> intervals =
                distributions.stream().map(each -> each.interval(LEVEL)).toList();
        this.x = x;
        means = Series.of(distributions, Distribution::mean);
        lower = Series.of(intervals, Interval::lower);
        upper = Series.of(intervals, Interval::upper);
    }

    Mark line(Style style) {
        return Mark.line(style, x, means);
    }

    Mark band(Style style) {
        return Mark.band(style, x, lower, upper);
    }

    /** Draws the intervals of rows, whose widths may jump from one to the next and would make a band a saw. */
    Mark intervals(Style style) {
        var widths = IntStream.range(0, x.length)
                .mapToDouble(i -> upper[i] - lower[i])
                .summaryStatistics();
        return widths.getMax() > 1.02 * widths.getMin() ? Mark.needles(style.tint(0.25), x, lower, upper) : band(style);
    }
}
