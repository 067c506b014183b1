package occam.report.html;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.pipeline.Sensitivity;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.HeatMap;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;
import occam.selection.GPrior;
import occam.selection.ModelAverage;
import occam.selection.ModelPrior;
import occam.selection.PooledPosterior;

/** Draws what a feature's inclusion depends on: the other features, the sampler's chance and the priors. */
record StabilityFigures(ModelAverage average, List<String> leading) {
    private static final int MOST_ROWS = 20;
    private static final Axis INCLUSION =
            Axis.linear("Inclusion probability").from(-0.03).to(1.03);

    /** A feature that is surer than this to be in, or out, correlates with nothing. */
    private static final double SURE = 0.99;

    /** Returns nothing unless two features are in doubt. */
    List<Figure> jointness() {
        List<String> doubtful = leading.stream()
                .filter(feature -> Math.max(inclusion(feature), 1 - inclusion(feature)) <= SURE)
                .limit(MOST_ROWS)
                .toList();
        if (doubtful.size() < 2) {
            return List.of();
        }
        PooledPosterior pooled = average.pooled();
        Matrix.Entries correlations =
                (i, j) -> pooled.jointness(doubtful.get(i), doubtful.get(j)).correlation();
        return List.of(Figure.of(
                "Jointness",
                "The correlation between two features' inclusions, among those in doubt. Substitutes, of which a model"
                        + " needs one, are negative; complements, which enter together, are positive.",
                HeatMap.correlations(doubtful, correlations)));
    }

    /** Returns nothing unless the search sampled. */
    List<Figure> chains() {
        List<Map<String, Double>> chains = average.search().chains();
        if (chains.size() < 2 || leading.isEmpty()) {
            return List.of();
        }
        ToDoubleFunction<String> spread = feature -> chains.stream()
                .mapToDouble(chain -> Math.abs(deviation(chain, feature)))
                .max()
                .orElse(0);
        List<String> features = average.inclusion().keySet().stream()
                .sorted(Comparator.comparingDouble(spread).reversed())
                .limit(MOST_ROWS)
                .toList();
        double tolerance = average.options().tolerance();
        Style dot = Style.PRIMARY.hollow().named("One chain");
        RowChart<String> rows = RowChart.of(features, name -> name);
        Style bar = Style.CONTRAST.tint(0.5).named("±3 standard errors of their mean");
        Plot whole = rows.plot(INCLUSION);
        Plot close = rows.plot(
                Axis.linear("Difference from the reported value"),
                rows.bars(bar, name -> -3 * error(chains, name), name -> 3 * error(chains, name)),
                Mark.vertical(Style.GUIDE.named("Tolerance"), -tolerance),
                Mark.vertical(Style.GUIDE, tolerance));
        for (Map<String, Double> chain : chains) {
            whole = whole.with(rows.smallDots(dot, name -> chain.getOrDefault(name, 0.0)));
            close = close.with(rows.smallDots(dot, name -> deviation(chain, name)));
        }
        return List.of(Figure.of(
                "Chain agreement",
                "The features on which the " + chains.size()
                        + " independent chains differ most. Single chains may stray"
                        + " past the tolerance; the bars, which show the uncertainty of their mean, should not.",
                whole,
                close));
    }

    private double error(List<Map<String, Double>> chains, String feature) {
        double squares = Dense.squares(Series.of(chains, chain -> deviation(chain, feature)));
        return Math.sqrt(squares / chains.size() / (chains.size() - 1));
    }

    List<Figure> sensitivity(Sensitivity grid) {
        if (leading.isEmpty()) {
            return List.of();
        }
        RowChart<String> rows = RowChart.of(Series.first(MOST_ROWS, leading), name -> name);
        Mark ranges = rows.bars(
                Style.MUTED.tint(0.3).named("Range over all the priors"),
                name -> grid.range(name).getMin(),
                name -> grid.range(name).getMax());
        List<GPrior> gs =
                grid.cases().stream().map(Sensitivity.Case::g).distinct().toList();
        Map<ModelPrior, Plot> plots = new LinkedHashMap<>();
        for (Sensitivity.Case each : grid.cases()) {
            Plot empty = rows.plot(INCLUSION, ranges).headed("Model prior " + each.modelPrior());
            Style style = Style.series(gs.indexOf(each.g())).hollow().named("g = " + each.g());
            Mark dots = rows.dots(style, name -> each.inclusion().getOrDefault(name, 0.0));
            plots.put(
                    each.modelPrior(),
                    plots.getOrDefault(each.modelPrior(), empty).with(dots));
        }
        return List.of(new Figure(
                "Inclusion under other priors",
                "A short grey bar is a finding of the data; a long one depends on the priors."
                        + Series.leading(
                                rows.items().size(), average.inclusion().size()),
                List.copyOf(plots.values())));
    }

    private double deviation(Map<String, Double> chain, String feature) {
        return chain.getOrDefault(feature, 0.0) - inclusion(feature);
    }

    private double inclusion(String feature) {
        return average.inclusion().getOrDefault(feature, 0.0);
    }
}
