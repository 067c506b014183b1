package occam.report.plot;

import java.util.List;
import java.util.stream.Stream;

/**
 * Marks on a pair of axes.
 *
 * @param heading stands above the plot, and may be empty
 * @param x the axis across
 * @param y the axis up
 * @param marks drawn in order, so the last is on top
 */
public record Plot(String heading, Axis x, Axis y, List<Mark> marks) {
    /** Copies the marks. */
    public Plot {
        marks = List.copyOf(marks);
    }

    /** Returns an empty plot. */
    public static Plot of(Axis x, Axis y) {
        return new Plot("", x, y, List.of());
    }

    /** Returns this plot under a heading. */
    public Plot headed(String text) {
        return new Plot(text, x, y, marks);
    }

    /** Returns this plot with more marks on top. */
    public Plot with(Mark... more) {
        return with(List.of(more));
    }

    /** Returns this plot with more marks on top. */
    public Plot with(List<Mark> more) {
        return new Plot(
                heading, x, y, Stream.concat(marks.stream(), more.stream()).toList());
    }
}
