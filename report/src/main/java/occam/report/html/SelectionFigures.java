package occam.report.html;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.linalg.Vector;
import occam.pipeline.Selection;
import occam.report.format.Numbers;
import occam.report.plot.Axis;
import occam.report.plot.Box;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;
import occam.report.text.SelectionTables;
import occam.selection.ModelAverage;

/** Draws which features a selection found, how many, and with which coefficients. */
final class SelectionFigures {
    private static final int MOST_ROWS = 60;
    private static final int FEW_SIZES = 45;
    private static final double UNLIKELY_SIZE = 1e-4;
    private static final int FEW_COLUMNS = 4;

    private final Selection selection;
    private final ModelAverage average;

    /** Those that are drawn: as they were chosen, or else the most probable first. */
    final List<String> features;

    private final boolean chosen;

    SelectionFigures(Selection selection, List<String> shown) {
        this.selection = selection;
        average = selection.average();
        chosen = !shown.isEmpty();
        features = chosen ? shown : Series.first(MOST_ROWS, new SelectionTables(selection).leading());
    }

    List<Figure> inclusion() {
        if (features.isEmpty()) {
            return List.of();
        }
        Map<String, Double> posterior = average.inclusion();
        ToDoubleFunction<String> inclusion = name -> posterior.getOrDefault(name, 0.0);
        Predicate<String> inBest = average.best().features()::contains;
        RowChart<String> rows = RowChart.of(features, name -> name);
        Plot plot = rows.plot(
                Axis.linear("Posterior inclusion probability").from(0).to(1),
                rows.where(inBest).bars(Style.PRIMARY.named("In the best model"), name -> 0, inclusion),
                rows.where(inBest.negate()).bars(Style.PALE.named("Not in the best model"), name -> 0, inclusion),
                Mark.vertical(Style.GUIDE, 0.5));
        if (average.options().namesModelPrior()) {
            Map<String, Double> prior = average.priorInclusion().probabilities();
            plot = plot.with(rows.dots(Style.INK.named("Prior"), name -> prior.getOrDefault(name, 0.0)));
        }
        return List.of(Figure.of(
                "Inclusion probabilities",
                "The probability that each feature belongs in the model for "
                        + average.layout().target()
                        + ". Those that reach the dashed line make the median-probability model."
                        + (chosen ? "" : Series.leading(features.size(), posterior.size())),
                plot));
    }

    List<Figure> map() {
        return features.isEmpty() ? List.of() : List.of(new ModelMap(average).figure(features));
    }

    /** Returns nothing for a Gaussian target. */
    List<Figure> ratios() {
        return selection.response().isEmpty()
                ? List.of()
                : RatioFigure.of(selection.bestModel(), average.products(), "the best model");
    }

    Figure sizes() {
        Vector posterior = average.sizePosterior();
        int[] likely = IntStream.range(0, posterior.size())
                .filter(size -> posterior.size() <= FEW_SIZES || posterior.get(size) >= UNLIKELY_SIZE)
                .toArray();
        int from = Math.max(0, likely[0] - 10);
        int to = Math.min(posterior.size() - 1, likely[likely.length - 1] + 10);
        List<Integer> sizes = IntStream.rangeClosed(from, to).boxed().toList();
        Axis across = Axis.whole("Features in the model").from(from - 0.6).to(to + 0.6);
        List<Box> bars = sizes.stream()
                .map(size -> Box.standing(size, posterior.get(size)))
                .toList();
        Plot plot = Plot.of(across, Axis.linear("Probability").from(0))
                .with(Mark.boxes(Style.PALE.named("Posterior"), bars));
        String caption = "Given the data, a model has " + meanSize(posterior) + " features on average";
        Optional<Vector> prior = average.sizePrior();
        if (prior.isPresent()) {
            double[] x = Series.of(sizes, size -> size);
            double[] y = Series.of(sizes, prior.get()::get);
            Style style = Style.INK.named("Prior");
            plot = plot.with(Mark.line(style, x, y), Mark.smallPoints(style, x, y));
            caption += ", against " + meanSize(prior.get()) + " under the prior";
        }
        return Figure.of("Model size", caption + ".", plot);
    }

    private static String meanSize(Vector probabilities) {
        return Numbers.fixed(probabilities.dot(Vector.tabulate(probabilities.size(), size -> size)), 1);
    }

    List<Figure> densities() {
        // A curve is drawn whole, and not weight by weight.
        Set<String> curves = new SelectionTables(selection).curveNames();
        // A category's levels come last, and a forced one's last of all, so that they do not take every panel.
        List<String> columns = features.stream()
                .filter(feature -> !curves.contains(feature))
                .map(average.layout()::named)
                .sorted(Comparator.comparingInt(term -> term.columns().size() <= FEW_COLUMNS
                        ? 0
                        : average.forced().contains(term.name()) ? 2 : 1))
                .flatMap(term -> term.columns().stream())
                .toList();
        return DensityFigure.of(columns, selection.encoding(), average.pooled()::coefficient);
    }
}
