package occam.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import occam.core.family.Family;
import occam.core.family.FamilyPredictor;
import occam.core.family.Response;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.core.stats.CrossProducts;
import occam.pipeline.model.Model;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;
import occam.report.text.FamilyText;

/** Draws odds or rate ratios, on a scale on which numbers and levels can be compared. */
final class RatioFigure {
    private static final int MOST_ROWS = 40;
    /** An interval that only the prior bounds would squeeze the others into a line, so it is cut off at this log ratio. */
    private static final double MOST_LOG = Math.log(1e4);

    private record Ratio(String name, boolean isLevel, double scale, Distribution coefficient) {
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
        ratios.sort(Comparator.comparingDouble(ratio -> -ratio.scale * Math.abs(ratio.coefficient.mean())));
        List<Ratio> shown = Series.first(MOST_ROWS, ratios);
        List<Mark> marks = new ArrayList<>(List.of(Mark.vertical(Style.GUIDE, 1)));
        for (int row = 0; row < shown.size(); row++) {
            Ratio ratio = shown.get(row);
            Style style = ratio.isLevel
                    ? Style.series(1).solid().named("Against the baseline level")
                    : Style.PRIMARY.named("Per standard deviation");
            Interval range = ratio.coefficient.interval(Trace.LEVEL);
            marks.add(Mark.segment(style, ratio.at(range.lower()), row, ratio.at(range.upper()), row));
            marks.add(Mark.point(style, ratio.at(ratio.coefficient.mean()), row));
        }
        String name = FamilyText.ratio(response);
        String what = response.family().hasTrials()
                ? "the odds of a success"
                : response.family() == Family.ORDINAL
                        ? "the odds of a higher label"
                        : response.family().hasOdds()
                                ? "the odds of "
                                        + (response.outputs() > 1
                                                ? "the class in brackets"
                                                : response.labels().get(1)) + " against "
                                        + response.labels().get(0)
                                : "the rate";
        return shown.isEmpty()
                ? List.of()
                : List.of(Figure.of(
                        name + "s",
                        "What each column multiplies " + what + " by in " + whose
                                + ", with 95% intervals, largest first. The dashed line is no effect, and the axis ends at 10,000-fold at most."
                                + Series.leading(shown.size(), ratios.size()),
                        Plot.of(
                                        Axis.log(name),
                                        Axis.categories(
                                                shown.stream().map(Ratio::name).toList()))
                                .with(marks)));
    }
}
