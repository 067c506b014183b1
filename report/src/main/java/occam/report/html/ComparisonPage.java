package occam.report.html;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.compare.Ranked;
import occam.core.fit.Fit;
import occam.core.glm.FamilyFit;
import occam.core.linalg.Dense;
import occam.pipeline.Comparison;
import occam.pipeline.Hypothesis;
import occam.report.Formulas;
import occam.report.Page;
import occam.report.plot.Axis;
import occam.report.plot.Box;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;
import occam.report.text.ComparisonText;

/** Sets out a comparison's figures and tables. */
final class ComparisonPage {
    private static final int MOST_ROWS = 40;

    private final Comparison comparison;
    private final List<Ranked<Hypothesis>> shown;
    private final Axis names;

    ComparisonPage(Comparison comparison) {
        this.comparison = comparison;
        shown = Series.first(MOST_ROWS, comparison.models());
        names = Axis.categories(shown.stream().map(Ranked::name).toList());
    }

    Page page() {

        return Page.titled("Hypotheses about " + comparison.encoding().targetColumn())
                .paragraphs(ComparisonText.summary(comparison))
                .warnings(comparison.summary().warnings())
                .heading("Ranking")
                .withFigures(List.of(ranking()))
                .withTables(List.of(ComparisonText.hypotheses(comparison).titled("Hypotheses")))
                .withFigures(List.of(tradeOff()))
                .heading("Pooled coefficients")
                .withFigures(DensityFigure.of(
                        ComparisonText.strongestFirst(comparison),
                        new Formulas(comparison.encoding()),
                        comparison::coefficient))
                .withTables(List.of(ComparisonText.coefficients(comparison).titled("Coefficients")))
                .heading("The best hypothesis")
                .withFigures(best());
    }

    private List<Figure> best() {
        if (comparison.best().model().solution() instanceof FamilyFit family) {
            return RatioFigure.of(comparison.model().best(), family.products(), "the best hypothesis");
        }
        Fit fit = comparison.best().model().fit();
        return new WeightFigures(fit).any() ? List.of(new EvidenceFigure(fit).figure()) : List.of();
    }

    private Figure ranking() {
        double[] rows = Series.indices(shown.size());
        Plot probabilities = Plot.of(Axis.linear("Probability").from(0).to(1), names)
                .with(
                        Mark.boxes(
                                Style.PALE.named("Posterior"),
                                bars(row -> shown.get(row).probability())),
                        Mark.points(Style.GUIDE.named("Prior"), Series.of(shown, Ranked::priorProbability), rows));
        double top = comparison.best().logEvidence();
        double[] scores = Series.of(shown, model -> model.logEvidence() - top);
        double[] raw = Series.of(shown, model -> model.model().logEvidence() - top);
        List<Integer> charged = IntStream.range(0, shown.size())
                .filter(row -> raw[row] != scores[row])
                .boxed()
                .toList();
        Plot evidences = Plot.of(Axis.linear("Nats from the first score"), names)
                .with(Mark.vertical(Style.GUIDE, 0))
                .with(charged.stream()
                        .map(row -> Mark.segment(Style.MUTED, scores[row], row, raw[row], row))
                        .toList())
                .with(
                        Mark.points(Style.PRIMARY.named("Score"), scores, rows),
                        Mark.points(
                                Style.series(1).hollow().named("Log evidence, before the charge"),
                                Series.of(charged, row -> raw[row]),
                                Series.of(charged, row -> row)));
        return Figure.of(
                "Ranking of the hypotheses",
                "The score is the log evidence less a charge for extra hyperparameters. A lead of 3 nats is a Bayes factor"
                        + " of 20, and one of 5 a factor of 150."
                        + Series.leading(shown.size(), comparison.models().size()),
                probabilities,
                evidences.widened(1.4));
    }

    private Figure tradeOff() {
        ToDoubleFunction<Ranked<Hypothesis>> likelihood =
                model -> (model.model().solution() instanceof FamilyFit family
                                ? family.logLikelihood()
                                : model.model().fit().logLikelihood())
                        + model.model().logJacobian();
        double[] fit = Series.of(
                shown, model -> likelihood.applyAsDouble(model) - likelihood.applyAsDouble(comparison.best()));
        double[] simplicity = Dense.tabulate(
                shown.size(),
                row -> shown.get(row).logEvidence() - comparison.best().logEvidence() - fit[row]);
        var range = DoubleStream.concat(DoubleStream.of(fit), DoubleStream.of(simplicity))
                .summaryStatistics();
        double margin = 0.04 * Math.max(1, range.getMax() - range.getMin());
        Axis nats = Axis.linear("Nats gained on the first")
                .from(range.getMin() - margin)
                .to(range.getMax() + margin);
        return Figure.of(
                "Fit against simplicity",
                "The score is the sum of two parts. The log likelihood rewards a close fit; the log Occam factor and the"
                        + " charge for hyperparameters are the price of the freedom that it took."
                        + Series.leading(shown.size(), comparison.models().size()),
                gains(nats, fit).headed("Fit"),
                gains(nats, simplicity).headed("Simplicity"));
    }

    private Plot gains(Axis across, double[] gains) {
        return Plot.of(across, names)
                .with(
                        Mark.boxes(Style.PRIMARY, bars(row -> Math.max(0, gains[row]))),
                        Mark.boxes(Style.CONTRAST, bars(row -> Math.min(0, gains[row]))),
                        Mark.vertical(Style.INK, 0));
    }

    private List<Box> bars(IntToDoubleFunction length) {
        return IntStream.range(0, shown.size())
                .mapToObj(row -> Box.lying(row, 0, length.applyAsDouble(row)))
                .toList();
    }
}
