package occam.report.plot;

import java.util.List;
import java.util.stream.Stream;
import occam.core.Require;

/**
 * Marks on a pair of axes.
 *
 * @param heading stands above the plot, and may be empty
 * @param x the axis across
 * @param y the axis up
 * @param marks drawn in order, so the last is on top
 * @param span its width beside other plots, whose usual span is 1; the first row of a figure sets its columns
 */
public record Plot(String heading, Axis x, Axis y, List<Mark> marks, double span) {
    /** Copies the marks. */
    public Plot {
        marks = List.copyOf(marks);
        Require.positive("A plot's span", span);
    }

    /** Returns an empty plot. */
    public static Plot of(Axis x, Axis y) {
        return new Plot("", x, y, List.of(), 1);
    }

    /** Returns this plot under a heading. */
    public Plot headed(String text) {
        return new Plot(text, x, y, marks, span);
    }

    /** Returns this plot so many times as wide as a usual one beside it. */
    public Plot widened(double times) {
        return new Plot(heading, x, y, marks, times);
    }

    /** Returns this plot with more marks on top. */
    public Plot with(Mark... more) {
        return with(List.of(more));
    }

    /** Returns this plot with more marks on top. */
    public Plot with(List<Mark> more) {
        return new Plot(
                heading, x, y, Stream.concat(marks.stream(), more.stream()).toList(), span);
    }
}
