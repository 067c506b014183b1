package occam.report.html;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.Decision;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;
import occam.pipeline.Analysis;
import occam.pipeline.Problem;
import occam.pipeline.model.Model;
import occam.report.format.Numbers;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;
import org.apache.commons.statistics.distribution.NormalDistribution;

/** Sets a model's predictions beside the rows that it was fitted to. */
final class RowFigures {
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);
    private static final double SMALLEST_TAIL = 1e-15;
    private static final Style BAND = Style.PRIMARY.named("95% predictive interval");

    private final FreshRows predictor;
    private final Optional<PredictionCurve> curve;
    private final Dataset data;
    private final List<PredictedRow> rows;
    private final String whose;
    private final String remark;

    /** Reads the table once more. {@code whose} names the model, as in "the best model". */
    RowFigures(Problem problem, Analysis analysis, String whose) {
        Model model = analysis.model().best();
        Set<Long> setAside = Set.copyOf(Decision.SetAside.among(analysis.decisions()));
        RowSample sample = new RowSample(
                model.encoding().design(problem.table(), problem.encoding().missing()),
                model.provenance().rows(),
                setAside,
                model.predictor().usedColumns().size(),
                problem.execution());
        this.whose = whose;
        data = sample.data;
        predictor = new FreshRows(model.predictor(), data.layout());
        curve = PredictionCurve.of(model, predictor.usedColumns());
        rows = IntStream.range(0, data.size())
                .filter(row -> predictor.counts(FreshRows.of(data, row)))
                .mapToObj(row -> new PredictedRow(data, row, predictor.predict(FreshRows.of(data, row))))
                .toList();
        remark = (predictor.isCorrelated() ? " Predictions use the features alone, not the noise of other rows." : "")
                + (setAside.isEmpty() ? "" : " The rows that were set aside are not drawn.")
                + sample.remark();
    }

    List<Figure> figures() {
        return List.of(fit(), residuals(rows, whose, remark));
    }

    private Figure fit() {
        String target = data.layout().target();
        RowMeasure otherwise = predictor.usedColumns().isEmpty()
                ? RowMeasure.PLACE
                : RowMeasure.of("Predicted " + target, PredictedRow::predicted);
        RowMeasure across = curve.map(PredictionCurve::measure).orElse(otherwise);
        List<PredictedRow> sorted = across.sorted(rows);
        double[] x = across.over(sorted);
        Optional<Trace> smooth = curve.filter(
                        along -> predictor.noiseFollowsOnly(along.feature().column()))
                .map(along -> along.over(x, predictor));
        Trace trace = smooth.orElseGet(() -> across.forecasts(sorted));
        Plot plot = Plot.of(across.axis(), Axis.linear(target))
                .with(
                        smooth.isPresent() ? trace.band(BAND) : trace.intervals(BAND),
                        Mark.points(Style.INK.named("Observed"), x, Series.of(sorted, PredictedRow::observed)),
                        trace.line(Style.PRIMARY.named("Predicted")));
        long inside = rows.stream()
                .filter(row -> row.forecast().interval(Trace.LEVEL).contains(row.observed()))
                .count();
        return Figure.of(
                "Fit with predictive band",
                "Predictions of " + whose + " for the rows that it was fitted to. The intervals hold "
                        + Numbers.count(inside) + " of " + Numbers.count(rows.size()) + "." + remark,
                plot);
    }

    /** Draws what a model leaves unexplained. */
    static Figure residuals(List<PredictedRow> rows, String whose, String remark) {
        return Figure.of(
                "Residuals",
                "Observed minus predicted by " + whose + ". A curve suggests a missing term, a funnel unequal noise and"
                        + " a drift along the rows correlated noise. On the right, each row's place in its predictive"
                        + " distribution follows the line if the noise has the assumed shape." + remark,
                against(RowMeasure.of("Predicted", PredictedRow::predicted), rows),
                against(RowMeasure.PLACE, rows),
                quantiles(rows));
    }

    private static Plot against(RowMeasure across, List<PredictedRow> rows) {
        Mark points = Mark.smallPoints(Style.PRIMARY, across.over(rows), Series.of(rows, PredictedRow::residual));
        return Plot.of(across.axis(), Axis.linear("Residual")).with(Mark.horizontal(Style.GUIDE, 0), points);
    }

    private static Plot quantiles(List<PredictedRow> rows) {
        double[] scores = Series.of(rows, row -> normalScore(row.forecast().cumulative(row.observed())));
        Arrays.sort(scores);
        double[] expected = Dense.tabulate(scores.length, i -> normalScore((i + 0.5) / scores.length));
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
