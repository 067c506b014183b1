package occam.report.plot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Ready-made plots that compare methods, models or features. */
public final class Charts {
    /**
     * A named value with an interval, whose ends are NaN if there is none.
     *
     * @param name what was measured
     * @param value the estimate
     * @param lower the interval's lower end
     * @param upper the interval's upper end
     */
    public record Estimate(String name, double value, double lower, double upper) {}

    /**
     * One point of a named series.
     *
     * @param x its position across
     * @param estimate the series' name and the point's height
     */
    public record Reading(double x, Estimate estimate) {}

    private Charts() {}

    /** Returns a dot and an interval for each estimate, one to a row from the top. */
    public static Plot intervals(Axis x, List<Estimate> estimates) {
        List<Mark> marks = new ArrayList<>();
        for (int row = 0; row < estimates.size(); row++) {
            Estimate estimate = estimates.get(row);
            marks.add(Mark.segment(Style.PRIMARY, estimate.lower(), row, estimate.upper(), row));
            marks.add(Mark.point(Style.PRIMARY, estimate.value(), row));
        }
        return Plot.of(x, Axis.categories(estimates.stream().map(Estimate::name).toList()))
                .with(marks);
    }

    /**
     * Returns a line with points and intervals for each series. The intervals stand side by side, to hide no other.
     *
     * @param series the names in the legend's order; give every plot of a figure the same ones, so that colours agree
     */
    public static Plot lines(Axis x, Axis y, List<String> series, List<Reading> readings) {
        Scale span = x.spanning(readings.stream().mapToDouble(Reading::x));
        double step = Math.min(0.025, 0.18 / series.size()) * (span.to() - span.from());
        List<Mark> lines = new ArrayList<>();
        for (int s = 0; s < series.size(); s++) {
            String name = series.get(s);
            List<Reading> own = readings.stream()
                    .filter(reading -> reading.estimate().name().equals(name))
                    .sorted(Comparator.comparingDouble(Reading::x))
                    .toList();
            double shift = (s - (series.size() - 1) / 2.0) * step;
            double[] across = own.stream().mapToDouble(Reading::x).toArray();
            double[] beside = across.clone();
            Arrays.setAll(beside, i -> x.kind == Axis.Kind.LOG ? across[i] * Math.pow(10, shift) : across[i] + shift);
            double[] values = column(own, Estimate::value);
            Style style = Style.series(s).named(name);
            Style pale = Style.series(s).solid().tint(0.6);
            lines.add(0, Mark.needles(pale, beside, column(own, Estimate::lower), column(own, Estimate::upper)));
            lines.add(Mark.line(style, across, values));
            lines.add(Mark.points(style, across, values));
        }
        return Plot.of(x, y).with(lines);
    }

    private static double[] column(List<Reading> readings, ToDoubleFunction<Estimate> part) {
        return readings.stream().map(Reading::estimate).mapToDouble(part).toArray();
    }
}
