package occam.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import occam.core.fit.EvidenceSurface;
import occam.core.fit.Fit;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.probability.Distribution;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;

/** Draws a fit's weights, and how its prior pulls on them. */
final class WeightFigures {
    private static final int MOST_ROWS = 40;
    private static final int MOST_PATHS = 6;
    private static final int PATH_POINTS = 36;

    /** Each point of a path solves the regression again, in time cubic in its rank. */
    private static final int LARGEST_RANK = 600;

    private static final double DECADE = Math.log(10);
    private static final int MOST_DECADES = 15;

    private final Fit fit;
    private final List<Integer> columns;

    WeightFigures(Fit fit) {
        this.fit = fit;
        Vector weights = fit.mostProbable();
        columns = fit.columns().stream()
                .filter(column -> fit.prior().precision(column).orElse(1) > 0)
                .sorted(Comparator.comparingDouble(column -> -Math.abs(scaled(column, weights.get(column)))))
                .toList();
    }

    /** Returns nothing unless A applies to some column: one that is forced in has a flat prior. */
    List<Figure> evidence() {
        return columns.isEmpty() ? List.of() : List.of(new EvidenceFigure(fit).figure());
    }

    List<Figure> intervals() {
        if (columns.isEmpty()) {
            return List.of();
        }
        RowChart<Integer> rows = RowChart.of(Series.first(MOST_ROWS, columns), this::name);
        List<Mark> marks = rows.intervals(this::style, fit::coefficient, this::scaled);
        Style likeliest = Style.series(1).hollow().named("Maximum likelihood");
        fit.maximumLikelihood().ifPresent(weights -> marks.add(rows.dots(likeliest, j -> scaled(j, weights.get(j)))));
        Axis across = Axis.linear("Change in " + fit.layout().target() + " per "
                + (fit.options().intercept() ? "standard deviation" : "root mean square") + " of the feature");
        String forced = columns.size() < fit.columns().size()
                ? " Features that are always in have no prior and are left out."
                : "";
        return List.of(Figure.of(
                "Weights",
                "The weights of the scaled features, largest first." + forced
                        + Series.leading(rows.items().size(), columns.size()),
                rows.plot(across, Mark.vertical(Style.GUIDE, 0)).with(marks)));
    }

    private Style style(int column) {
        return fit.coefficient(column).massAt(0) == 1
                ? Style.MUTED.named("Switched off")
                : Style.PRIMARY.named("Posterior mean and 95% interval");
    }

    private double scaled(int column, double weight) {
        return fit.prior().scale(column) * weight;
    }

    /** Returns whether {@link #paths} takes seconds at most. */
    boolean canTrace() {
        return Math.min(fit.rows(), fit.weights().columns().size()) <= LARGEST_RANK;
    }

    /** Returns nothing if no weight depends on α. */
    List<Figure> paths() {
        EvidenceSurface surface = fit.surface();
        LinearPredictor middle = surface.weights(1, 1);
        List<Integer> shown = columns.stream()
                .filter(column -> middle.coefficient(column).sd() > 0)
                .limit(MOST_PATHS)
                .toList();
        if (shown.isEmpty()) {
            return List.of();
        }
        double[] logFactors =
                Series.between(-2.5 * DECADE, decadesToCollapse(surface, middle, shown.get(0)) * DECADE, PATH_POINTS);
        List<List<Distribution>> steps = DoubleStream.of(logFactors)
                .mapToObj(log -> surface.weights(Math.exp(log), 1))
                .map(weights -> shown.stream().map(weights::coefficient).toList())
                .toList();
        AlphaScale alpha = new AlphaScale(fit);
        double[] x = DoubleStream.of(logFactors).map(alpha::at).toArray();
        List<Plot> plots = new ArrayList<>();
        for (int column : shown) {
            int place = plots.size();
            Trace trace =
                    new Trace(x, steps.stream().map(step -> step.get(place)).toList());
            Plot plot = Plot.of(alpha.axis(), Axis.linear(""))
                    .headed(name(column))
                    .with(
                            Mark.horizontal(Style.MUTED, 0),
                            trace.line(Style.PRIMARY.named("Posterior mean")),
                            trace.band(Style.PRIMARY.named("95% interval")));
            plots.add(
                    surface.passesThroughFit()
                            ? plot.with(Mark.vertical(Style.GUIDE.named("The fit"), alpha.at(0)))
                            : plot);
        }
        return List.of(new Figure(
                "Weights as alpha varies",
                "Each weight's posterior in the data's units, at the fitted β. A growing α pulls it from what the data"
                        + " say to its prior mean." + alpha.remark() + Series.leading(shown.size(), columns.size()),
                plots));
    }

    /** Returns how far α must grow for the prior to outweigh the data a hundredfold. */
    private static int decadesToCollapse(EvidenceSurface surface, LinearPredictor middle, int column) {
        double narrow = 0.1 * middle.coefficient(column).sd();
        int decades = 2;
        while (decades < MOST_DECADES
                && surface.weights(Math.pow(10, decades), 1).coefficient(column).sd() > narrow) {
            decades++;
        }
        return decades;
    }

    private String name(int column) {
        return fit.layout().columns().get(column);
    }
}
