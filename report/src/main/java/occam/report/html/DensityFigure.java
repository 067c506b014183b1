package occam.report.html;

import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.encoding.Encoding;
import occam.core.probability.Distribution;
import occam.report.Formulas;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;

/** Draws the posteriors of coefficients, each with its point mass at zero. */
final class DensityFigure {
    private static final int MOST_PANELS = 15;
    private static final int POINTS = 101;
    private static final int MOST_HALVINGS = 10;
    private static final double LARGEST_JUMP = 0.05;
    private static final double TAIL = 0.001;
    private static final double NEGLIGIBLE = 1e-6;

    private DensityFigure() {}

    /** Draws the first of the columns, or nothing if there are none. */
    static List<Figure> of(List<String> columns, Encoding encoding, Function<String, Distribution> posterior) {
        Formulas formulas = new Formulas(encoding);
        List<Plot> plots = Series.first(MOST_PANELS, columns).stream()
                .map(column -> plot(posterior.apply(column)).headed(formulas.shown(column)))
                .toList();
        return Series.figure(
                "Coefficient densities",
                "The stem at zero is the probability that the feature is left out. The curve is the density of its"
                        + " coefficient otherwise, in the data's units, scaled to peak at the probability that it is in."
                        + (columns.size() > MOST_PANELS ? " The leading " + MOST_PANELS + " are drawn." : ""),
                plots);
    }

    private static Plot plot(Distribution posterior) {
        double atZero = posterior.massAt(0);
        Plot plot = Plot.of(Axis.linear(""), Axis.linear("").from(0).to(1.04));
        if (1 - atZero > NEGLIGIBLE) {
            plot = plot.with(curve(posterior, 1 - atZero));
        }
        Style stem = Style.series(1).solid().round().named("Probability of exactly zero");
        return atZero < TAIL ? plot : plot.with(Mark.segment(stem, 0, 0, 0, atZero), Mark.point(stem, 0, atZero));
    }

    private static List<Mark> curve(Distribution posterior, double mass) {
        NavigableMap<Double, Double> density = density(posterior);
        double peak = Collections.max(density.values());
        double[] x = Series.of(density.keySet(), at -> at);
        double[] heights = Series.of(density.values(), value -> mass * value / peak);
        Style style = Style.PRIMARY.named("Density if in the model");
        return List.of(Mark.band(style, x, new double[x.length], heights), Mark.line(style, x, heights));
    }

    /** Halves every step over which the density jumps, since a mixture can have one narrow part among wide ones. */
    private static NavigableMap<Double, Double> density(Distribution posterior) {
        double from = nonZeroQuantile(posterior, TAIL);
        double to = nonZeroQuantile(posterior, 1 - TAIL);
        // A part that the prior shrank to a spike lies at zero.
        double[] next = DoubleStream.concat(DoubleStream.of(Series.between(from, to, POINTS)), DoubleStream.of(0))
                .filter(x -> x != 0 || (from <= 0 && to >= 0))
                .toArray();
        NavigableMap<Double, Double> density = new TreeMap<>();
        for (int round = 0; round < MOST_HALVINGS && next.length > 0; round++) {
            DoubleStream.of(next).forEach(x -> density.put(x, posterior.density(x)));
            double[] x = Series.of(density.keySet(), at -> at);
            double[] y = Series.of(density.values(), value -> value);
            double jump = LARGEST_JUMP * Collections.max(density.values());
            next = IntStream.range(1, x.length)
                    .filter(i -> Math.abs(y[i] - y[i - 1]) > jump)
                    .mapToDouble(i -> (x[i] + x[i - 1]) / 2)
                    .toArray();
        }
        return density;
    }

    /** Returns a quantile of the continuous part alone, by stepping over the point mass. */
    private static double nonZeroQuantile(Distribution posterior, double p) {
        double atZero = posterior.massAt(0);
        double wanted = p * (1 - atZero);
        return posterior.quantile(wanted < posterior.cumulative(0) - atZero ? wanted : wanted + atZero);
    }
}
