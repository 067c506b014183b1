package occam.report.html;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Layout;
import occam.core.probability.Distribution;
import occam.report.format.Numbers;
import occam.report.plot.Axis;
import occam.report.plot.Box;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;
import occam.selection.ModelAverage;
import occam.selection.RankedModel;

/** Draws which features the top models hold and with which sign, beside the same over all models. */
final class ModelMap {
    private static final int MOST_MODELS = 100;

    /** A model gets a border only if it fills this share of the map. */
    private static final double BORDERED = 0.005;

    /** Below this, the top models are set out by rank, since their probabilities say nothing. */
    private static final double NEGLIGIBLE = 1e-9;

    private static final Style POSITIVE = Style.PRIMARY.named("Positive coefficient");
    private static final Style NEGATIVE = Style.CONTRAST.named("Negative coefficient");
    private static final Style SEVERAL = Style.INK.named("Several coefficients");
    private static final Style ABSENT = Style.MUTED.tint(0.2).named("Left out");

    private final ModelAverage average;
    private final Layout layout;
    private final List<RankedModel> models;
    private final List<IntFunction<Distribution>> posteriors;
    private final double held;
    private final double[] edges;

    ModelMap(ModelAverage average) {
        this.average = average;
        layout = average.layout();
        models = average.topModels(MOST_MODELS);
        posteriors = models.stream()
                .map(model -> average.coefficientsIn(model.features()))
                .toList();
        held = models.stream().mapToDouble(RankedModel::probability).sum();
        edges = new double[models.size() + 1];
        for (int i = 0; i < models.size(); i++) {
            edges[i + 1] = edges[i] + (held < NEGLIGIBLE ? 1 : models.get(i).probability());
        }
    }

    Figure figure(List<String> features) {
        return Figure.of(
                "Top models by sign",
                "Left: each column is a model, the best first"
                        + (held < NEGLIGIBLE ? "" : ", as wide as it is probable")
                        + "; together they hold " + Numbers.percent(held) + " of the probability. Right: each"
                        + " feature's inclusion probability, split by sign. A row of one colour is a feature whose"
                        + " sign does not depend on the others.",
                map(features)
                        .headed(models.size() == 1 ? "The best model" : "The " + models.size() + " best models")
                        .widened(3),
                totals(features).headed("All models"));
    }

    private Plot map(List<String> features) {
        Map<Style, List<Box>> boxes = new HashMap<>();
        for (int row = 0; row < features.size(); row++) {
            int[] columns = layout.columnsOf(features.get(row));
            // Neighbouring models that agree share one box.
            int start = 0;
            for (int end = 1; end <= models.size(); end++) {
                Style sign = sign(start, features.get(row), columns);
                if (end == models.size()
                        || !sign(end, features.get(row), columns).equals(sign)) {
                    add(boxes, sign, row, edges[start], edges[end]);
                    start = end;
                }
            }
        }
        double[] borders = IntStream.range(1, models.size())
                .filter(i -> edges[i] - edges[i - 1] >= BORDERED * edges[models.size()])
                .mapToDouble(i -> edges[i])
                .toArray();
        Axis across = held < NEGLIGIBLE ? Axis.whole("Rank") : Axis.linear("Cumulative probability");
        return plot(across.from(0).to(edges[models.size()]), features, boxes)
                .with(Mark.hairlines(Style.WHITE, borders));
    }

    private Plot totals(List<String> features) {
        Map<Style, List<Box>> boxes = new HashMap<>();
        for (int row = 0; row < features.size(); row++) {
            double inclusion = average.inclusion().getOrDefault(features.get(row), 0.0);
            List<String> columns = layout.named(features.get(row)).columns();
            if (columns.size() == 1) {
                double positive = inclusion * average.pooled().probabilityPositive(columns.get(0));
                add(boxes, POSITIVE, row, 0, positive);
                add(boxes, NEGATIVE, row, positive, inclusion);
            } else {
                add(boxes, SEVERAL, row, 0, inclusion);
            }
            add(boxes, ABSENT, row, inclusion, 1);
        }
        return plot(Axis.linear("Inclusion").from(0).to(1), features, boxes);
    }

    private static void add(Map<Style, List<Box>> boxes, Style sign, int row, double from, double to) {
        boxes.computeIfAbsent(sign, key -> new ArrayList<>()).add(Box.lying(row, from, to));
    }

    private static Plot plot(Axis across, List<String> features, Map<Style, List<Box>> boxes) {
        return Plot.of(across, Axis.categories(features))
                .with(Stream.of(POSITIVE, NEGATIVE, SEVERAL, ABSENT)
                        .map(sign -> Mark.boxes(sign, boxes.getOrDefault(sign, List.of())))
                        .toList());
    }

    private Style sign(int model, String feature, int[] columns) {
        if (!models.get(model).features().contains(feature)) {
            return ABSENT;
        }
        if (columns.length != 1) {
            return SEVERAL;
        }
        return posteriors.get(model).apply(columns[0]).mode() < 0 ? NEGATIVE : POSITIVE;
    }
}
