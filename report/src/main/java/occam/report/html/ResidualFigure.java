package occam.report.html;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;
import org.apache.commons.statistics.distribution.NormalDistribution;

/** Draws what a model leaves unexplained. */
final class ResidualFigure {
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);
    private static final double SMALLEST_TAIL = 1e-15;

    private ResidualFigure() {}

    static Figure of(List<PredictedRow> rows, String whose, String remark) {
        return Figure.of(
                "Residuals",
                "Observed minus predicted by " + whose + ". A curve suggests a missing term, a funnel unequal noise and"
                        + " a drift along the rows correlated noise. On the right, each row's place in its predictive"
                        + " distribution follows the line if the noise has the assumed shape." + remark,
                against(Axis.linear("Predicted"), rows, PredictedRow::predicted),
                against(Axis.whole("Data row"), rows, PredictedRow::number),
                quantiles(rows));
    }

    private static Plot against(Axis axis, List<PredictedRow> rows, ToDoubleFunction<PredictedRow> across) {
        return Plot.of(axis, Axis.linear("Residual"))
                .with(
                        Mark.horizontal(Style.GUIDE, 0),
                        Mark.smallPoints(
                                Style.PRIMARY, Series.of(rows, across), Series.of(rows, PredictedRow::residual)));
    }

    private static Plot quantiles(List<PredictedRow> rows) {
        double[] scores = Series.of(rows, row -> normalScore(row.forecast().cumulative(row.observed())));
        Arrays.sort(scores);
        double[] expected = new double[scores.length];
        Arrays.setAll(expected, i -> normalScore((i + 0.5) / scores.length));
        double end = expected[expected.length - 1];
        return Plot.of(Axis.linear("Normal quantile"), Axis.linear("Quantile residual"))
                .with(
                        Mark.segment(Style.GUIDE, -end, -end, end, end),
                        Mark.smallPoints(Style.PRIMARY, expected, scores));
    }

    private static double normalScore(double p) {
        return NORMAL.inverseCumulativeProbability(Math.max(SMALLEST_TAIL, Math.min(1 - SMALLEST_TAIL, p)));
    }
}
