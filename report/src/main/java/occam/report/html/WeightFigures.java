package occam.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.fit.EvidenceSurface;
import occam.core.fit.Fit;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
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
                .sorted(Comparator.comparingDouble(
                        column -> -Math.abs(weights.get(column)) * fit.prior().scale(column)))
                .toList();
    }

    /** Returns whether A applies to any column: one that is forced in has a flat prior. */
    boolean any() {
        return !columns.isEmpty();
    }

    Figure intervals() {
        List<Integer> shown = Series.first(MOST_ROWS, columns);
        List<Mark> marks = new ArrayList<>(List.of(Mark.vertical(Style.GUIDE, 0)));
        for (int row = 0; row < shown.size(); row++) {
            Distribution weight = fit.coefficient(shown.get(row));
            Interval interval = weight.interval(Trace.LEVEL);
            double scale = fit.prior().scale(shown.get(row));
            Style style = weight.massAt(0) == 1
                    ? Style.MUTED.named("Switched off")
                    : Style.PRIMARY.named("Posterior mean and 95% interval");
            if (interval.upper() > interval.lower()) {
                marks.add(Mark.segment(style, scale * interval.lower(), row, scale * interval.upper(), row));
            }
            marks.add(Mark.point(style, scale * weight.mean(), row));
        }
        fit.maximumLikelihood()
                .map(weights -> Series.of(
                        shown, column -> weights.get(column) * fit.prior().scale(column)))
                .ifPresent(x -> marks.add(Mark.points(
                        Style.series(1).hollow().named("Maximum likelihood"), x, Series.indices(shown.size()))));
        Axis across = Axis.linear("Change in " + fit.layout().target() + " per "
                + (fit.options().intercept() ? "standard deviation" : "root mean square") + " of the feature");
        return Figure.of(
                "Weights",
                "The weights of the scaled features, largest first."
                        + (columns.size() < fit.columns().size()
                                ? " Features that are always in have no prior and are left out."
                                : "")
                        + Series.leading(shown.size(), columns.size()),
                Plot.of(across, Axis.categories(shown.stream().map(this::name).toList()))
                        .with(marks));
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
        List<Plot> plots = IntStream.range(0, shown.size())
                .mapToObj(i -> path(
                                alpha,
                                new Trace(
                                        x,
                                        steps.stream().map(step -> step.get(i)).toList()))
                        .headed(name(shown.get(i))))
                .map(plot -> surface.passesThroughFit()
                        ? plot.with(Mark.vertical(Style.GUIDE.named("The fit"), alpha.at(0)))
                        : plot)
                .toList();
        return List.of(new Figure(
                "Weights as alpha varies",
                "Each weight's posterior in the data's units, at the fitted β. A growing α pulls it from what the data"
                        + " say to its prior mean." + alpha.remark() + Series.leading(shown.size(), columns.size()),
                plots));
    }

    private static Plot path(AlphaScale alpha, Trace trace) {
        return Plot.of(alpha.axis(), Axis.linear(""))
                .with(
                        Mark.horizontal(Style.MUTED, 0),
                        trace.line(Style.PRIMARY.named("Posterior mean")),
                        trace.band(Style.PRIMARY.named("95% interval")));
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
