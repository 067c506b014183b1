package occam.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import occam.core.family.Family;
import occam.core.family.FamilyPredictor;
import occam.core.family.Response;
import occam.core.probability.Distribution;
import occam.core.stats.CrossProducts;
import occam.pipeline.model.Model;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Style;
import occam.report.text.FamilyText;

/** Draws odds or rate ratios, on a scale on which numbers and levels can be compared. */
final class RatioFigure {
    private static final int MOST_ROWS = 40;
    /** An interval that only the prior bounds would squeeze the others into a line, so it is cut off at this log ratio. */
    private static final double MOST_LOG = Math.log(1e4);

    private record Ratio(String name, boolean isLevel, double scale, Distribution coefficient) {
        Style style() {
            return isLevel
                    ? Style.series(1).named("Against the baseline level")
                    : Style.PRIMARY.named("Per standard deviation");
        }

        double at(double log) {
            return Math.exp(Math.max(-MOST_LOG, Math.min(MOST_LOG, scale * log)));
        }
    }

    private RatioFigure() {}

    /** Returns nothing if the model, which {@code whose} names, has no feature. */
    static List<Figure> of(Model model, CrossProducts products, String whose) {
        FamilyPredictor family = (FamilyPredictor) model.predictor();
        Response response = family.response();
        List<Ratio> ratios = new ArrayList<>();
        for (int column : family.usedColumns()) {
            double mean = products.mean(column);
            double variance = products.centred(column, column) / products.totalWeight();
            boolean isLevel = Math.abs(mean * (1 - mean) - variance) < 1e-9;
            for (int c = 0; c < response.outputs(); c++) {
                ratios.add(new Ratio(
                        response.coefficient(products.layout().columns().get(column), c),
                        isLevel,
                        isLevel ? 1 : Math.sqrt(variance),
                        family.models().get(0).output(c).coefficient(column)));
            }
        }
        if (ratios.isEmpty()) {
            return List.of();
        }
        ratios.sort(Comparator.comparingDouble(ratio -> -ratio.scale * Math.abs(ratio.coefficient.mean())));
        RowChart<Ratio> rows = RowChart.of(Series.first(MOST_ROWS, ratios), Ratio::name);
        String name = FamilyText.ratio(response.family());
        return List.of(Figure.of(
                name + "s",
                "What each column multiplies " + multiplied(response) + " by in " + whose
                        + ", with 95% intervals, largest first. The dashed line is no effect, and the axis ends at 10,000-fold at most."
                        + Series.leading(rows.items().size(), ratios.size()),
                rows.plot(Axis.log(name), Mark.vertical(Style.GUIDE, 1))
                        .with(rows.intervals(Ratio::style, Ratio::coefficient, Ratio::at))));
    }

    private static String multiplied(Response response) {
        List<String> labels = response.labels();
        if (!response.family().hasClasses()) {
            return response.family().hasTrials() ? "the odds of a success" : "the rate";
        }
        return response.family() == Family.ORDINAL
                ? "the odds of a higher label"
                : "the odds of " + (response.outputs() > 1 ? "the class in brackets" : labels.get(1)) + " against "
                        + labels.get(0);
    }
}
