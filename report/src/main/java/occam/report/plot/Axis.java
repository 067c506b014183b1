package occam.report.plot;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import occam.core.cells.DateStyle;

/** What one direction of a plot measures. Unless it is given limits, it spans the plot's marks. */
public final class Axis {
    enum Kind {
        LINEAR,
        WHOLE,
        LOG,
        DATES,
        CATEGORIES,
        BARE
    }

    final String label;
    final Kind kind;
    final List<String> names;
    private final double lower;
    private final double upper;

    private Axis(String label, Kind kind, List<String> names, double lower, double upper) {
        this.label = label;
        this.kind = kind;
        this.names = List.copyOf(names);
        this.lower = lower;
        this.upper = upper;
    }

    /** Returns an axis of real numbers. */
    public static Axis linear(String label) {
        return of(label, Kind.LINEAR);
    }

    /** Returns an axis with ticks only at whole numbers. */
    public static Axis whole(String label) {
        return of(label, Kind.WHOLE);
    }

    /** Returns a logarithmic axis, on which values that are not positive are left out. */
    public static Axis log(String label) {
        return of(label, Kind.LOG);
    }

    /** Returns an axis of days since 1970-01-01, labelled with dates. */
    public static Axis dates(String label) {
        return of(label, Kind.DATES);
    }

    /** Returns an axis of dates whose ticks within a year are written in a {@link DateStyle}'s pattern. */
    public static Axis dates(String label, DateStyle style) {
        return new Axis(label, Kind.DATES, List.of(style.pattern()), Double.NaN, Double.NaN);
    }

    /** Returns a linear axis without ticks. */
    public static Axis bare(String label) {
        return of(label, Kind.BARE);
    }

    /** Returns an axis with the names at 0, 1, 2, …, from the left or from the top. */
    public static Axis categories(List<String> names) {
        return new Axis("", Kind.CATEGORIES, names, -0.5, Math.max(1, names.size()) - 0.5);
    }

    /** Returns this axis starting exactly at the value. */
    public Axis from(double value) {
        return new Axis(label, kind, names, value, upper);
    }

    /** Returns this axis ending exactly at the value. */
    public Axis to(double value) {
        return new Axis(label, kind, names, lower, value);
    }

    Axis relabelled(UnaryOperator<String> labelOf) {
        return new Axis(
                labelOf.apply(label),
                kind,
                kind == Kind.DATES ? names : names.stream().map(labelOf).toList(),
                lower,
                upper);
    }

    private static Axis of(String label, Kind kind) {
        return new Axis(label, kind, List.of(), Double.NaN, Double.NaN);
    }

    /** Returns where a value lies on an evenly divided line. */
    double position(double value) {
        return kind != Kind.LOG ? value : value > 0 ? Math.log10(value) : Double.NaN;
    }

    /** Returns the scale that shows all the finite values, with a margin at each end that was not fixed. */
    Scale spanning(DoubleStream values) {
        var seen = DoubleStream.concat(values, DoubleStream.of(lower, upper))
                .map(this::position)
                .filter(Double::isFinite)
                .summaryStatistics();
        double least = seen.getCount() == 0 ? 0 : seen.getMin();
        double most = seen.getCount() == 0 ? 1 : seen.getMax();
        double size = Math.max(Math.abs(least), Math.abs(most));
        boolean flat = most - least <= 1e-13 * size;
        double margin = !flat ? 0.04 * (most - least) : size == 0 || kind != Kind.LINEAR ? 1 : 0.1 * size;
        double from = Double.isNaN(lower) ? least - margin : position(lower);
        double to = Double.isNaN(upper) ? most + margin : position(upper);
        return to > from ? new Scale(this, from, to, 0, 1) : new Scale(this, from - margin, from + margin, 0, 1);
    }
}
