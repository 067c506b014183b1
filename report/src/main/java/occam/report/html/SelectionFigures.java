package occam.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.encoding.feature.CurveFeature;
import occam.core.encoding.feature.Feature;
import occam.core.linalg.Vector;
import occam.pipeline.Selection;
import occam.report.Formulas;
import occam.report.format.Numbers;
import occam.report.plot.Axis;
import occam.report.plot.Box;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;
import occam.report.text.SelectionText;
import occam.selection.ModelAverage;

/** Draws which features a selection found, how many, and with which coefficients. */
final class SelectionFigures {
    private static final int MOST_ROWS = 60;
    private static final int FEW_SIZES = 45;
    private static final double UNLIKELY_SIZE = 1e-4;
    private static final int FEW_COLUMNS = 4;

    private final ModelAverage average;

    /** A curve is drawn whole, and not weight by weight. */
    private final List<String> curves;

    /** Those that are drawn: as they were chosen, or else the most probable first. */
    final List<String> features;

    private final boolean chosen;

    SelectionFigures(Selection selection, List<String> shown) {
        average = selection.average();
        curves = selection.encoding().features().stream()
                .filter(CurveFeature.class::isInstance)
                .map(Feature::name)
                .toList();
        chosen = !shown.isEmpty();
        features = chosen ? shown : Series.first(MOST_ROWS, SelectionText.leadingFeatures(selection));
    }

    Figure inclusion() {
        List<String> best = average.best().features();
        List<Box> in = new ArrayList<>();
        List<Box> out = new ArrayList<>();
        for (int row = 0; row < features.size(); row++) {
            String feature = features.get(row);
            (best.contains(feature) ? in : out)
                    .add(Box.lying(row, 0, average.inclusion().getOrDefault(feature, 0.0)));
        }
        Plot plot = Plot.of(
                        Axis.linear("Posterior inclusion probability").from(0).to(1), Axis.categories(features))
                .with(
                        Mark.boxes(Style.PRIMARY.named("In the best model"), in),
                        Mark.boxes(Style.PALE.named("Not in the best model"), out),
                        Mark.vertical(Style.GUIDE, 0.5));
        if (average.options().namesModelPrior()) {
            Map<String, Double> prior = average.priorInclusion().probabilities();
            plot = plot.with(Mark.points(
                    Style.INK.named("Prior"),
                    Series.of(features, feature -> prior.getOrDefault(feature, 0.0)),
                    Series.indices(features.size())));
        }
        return Figure.of(
                "Inclusion probabilities",
                "The probability that each feature belongs in the model for "
                        + average.layout().target()
                        + ". Those that reach the dashed line make the median-probability model."
                        + (chosen
                                ? ""
                                : Series.leading(
                                        features.size(), average.inclusion().size())),
                plot);
    }

    Figure sizes() {
        Vector posterior = average.sizePosterior();
        int[] likely = IntStream.range(0, posterior.size())
                .filter(size -> posterior.size() <= FEW_SIZES || posterior.get(size) >= UNLIKELY_SIZE)
                .toArray();
        int from = Math.max(0, likely[0] - 10);
        int to = Math.min(posterior.size() - 1, likely[likely.length - 1] + 10);
        List<Integer> sizes = IntStream.rangeClosed(from, to).boxed().toList();
        Plot plot = Plot.of(
                        Axis.whole("Features in the model").from(from - 0.6).to(to + 0.6),
                        Axis.linear("Probability").from(0))
                .with(Mark.boxes(
                        Style.PALE.named("Posterior"),
                        sizes.stream()
                                .map(size -> Box.standing(size, posterior.get(size)))
                                .toList()));
        Optional<Vector> prior = average.sizePrior();
        if (prior.isPresent()) {
            double[] x = Series.of(sizes, size -> size);
            double[] y = Series.of(sizes, prior.get()::get);
            plot = plot.with(
                    Mark.line(Style.INK.named("Prior"), x, y), Mark.smallPoints(Style.INK.named("Prior"), x, y));
        }
        return Figure.of(
                "Model size",
                "Given the data, a model has " + meanSize(posterior) + " features on average"
                        + prior.map(known -> ", against " + meanSize(known) + " under the prior")
                                .orElse("") + ".",
                plot);
    }

    private static String meanSize(Vector probabilities) {
        return Numbers.fixed(probabilities.dot(Vector.of(Series.indices(probabilities.size()))), 1);
    }

    List<Figure> densities(Formulas formulas) {
        Layout layout = average.layout();
        // A category's levels come last, and a forced one's last of all, so that they do not take every panel.
        List<String> columns = features.stream()
                .filter(feature -> !curves.contains(feature))
                .map(layout::named)
                .sorted(Comparator.comparingInt(term -> term.columns().size() <= FEW_COLUMNS
                        ? 0
                        : average.forced().contains(term.name()) ? 2 : 1))
                .flatMap(term -> term.columns().stream())
                .toList();
        return DensityFigure.of(columns, formulas, average.pooled()::coefficient);
    }
}
