package occam.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.linalg.Matrix;
import occam.pipeline.Sensitivity;
import occam.report.plot.Axis;
import occam.report.plot.Box;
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
        Plot whole = Plot.of(INCLUSION, Axis.categories(features));
        Plot close = Plot.of(Axis.linear("Difference from the reported value"), Axis.categories(features))
                .with(
                        Mark.boxes(
                                Style.CONTRAST.tint(0.5).named("±3 standard errors of their mean"),
                                errors(chains, features)),
                        Mark.vertical(Style.GUIDE.named("Tolerance"), -tolerance),
                        Mark.vertical(Style.GUIDE, tolerance));
        double[] rows = Series.indices(features.size());
        for (Map<String, Double> chain : chains) {
            whole = whole.with(Mark.smallPoints(dot, Series.of(features, name -> chain.getOrDefault(name, 0.0)), rows));
            close = close.with(Mark.smallPoints(dot, Series.of(features, name -> deviation(chain, name)), rows));
        }
        return List.of(Figure.of(
                "Chain agreement",
                "The features on which the " + chains.size()
                        + " independent chains differ most. Single chains may stray"
                        + " past the tolerance; the bars, which show the uncertainty of their mean, should not.",
                whole,
                close));
    }

    private List<Box> errors(List<Map<String, Double>> chains, List<String> features) {
        List<Box> boxes = new ArrayList<>();
        for (String feature : features) {
            double squares = chains.stream()
                    .mapToDouble(chain -> Math.pow(deviation(chain, feature), 2))
                    .sum();
            double reach = 3 * Math.sqrt(squares / chains.size() / (chains.size() - 1));
            boxes.add(Box.lying(boxes.size(), -reach, reach));
        }
        return boxes;
    }

    List<Figure> sensitivity(Sensitivity grid) {
        List<String> features = Series.first(MOST_ROWS, leading);
        if (features.isEmpty()) {
            return List.of();
        }
        List<GPrior> gs =
                grid.cases().stream().map(Sensitivity.Case::g).distinct().toList();
        Map<ModelPrior, List<Sensitivity.Case>> byModelPrior = grid.cases().stream()
                .collect(Collectors.groupingBy(Sensitivity.Case::modelPrior, LinkedHashMap::new, Collectors.toList()));
        List<Plot> plots = new ArrayList<>();
        byModelPrior.forEach((prior, cases) -> plots.add(Plot.of(INCLUSION, Axis.categories(features))
                .headed("Model prior " + prior)
                .with(ranges(grid, features))
                .with(cases.stream()
                        .map(each -> Mark.points(
                                Style.series(gs.indexOf(each.g())).hollow().named("g = " + each.g()),
                                Series.of(features, name -> each.inclusion().getOrDefault(name, 0.0)),
                                Series.indices(features.size())))
                        .toList())));
        return List.of(new Figure(
                "Inclusion under other priors",
                "A short grey bar is a finding of the data; a long one depends on the priors."
                        + Series.leading(features.size(), average.inclusion().size()),
                plots));
    }

    private static Mark ranges(Sensitivity grid, List<String> features) {
        List<Box> boxes = IntStream.range(0, features.size())
                .mapToObj(row -> Box.lying(
                        row,
                        grid.range(features.get(row)).getMin(),
                        grid.range(features.get(row)).getMax()))
                .toList();
        return Mark.boxes(Style.MUTED.tint(0.3).named("Range over all the priors"), boxes);
    }

    private double deviation(Map<String, Double> chain, String feature) {
        return chain.getOrDefault(feature, 0.0) - inclusion(feature);
    }

    private double inclusion(String feature) {
        return average.inclusion().getOrDefault(feature, 0.0);
    }
}
