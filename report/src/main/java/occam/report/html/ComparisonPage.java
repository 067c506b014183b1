package occam.report.html;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import occam.core.compare.Ranked;
import occam.core.glm.FamilyFit;
import occam.pipeline.Comparison;
import occam.pipeline.Hypothesis;
import occam.report.Page;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;
import occam.report.text.ComparisonText;

/** Sets out a comparison's figures and tables. */
final class ComparisonPage {
    private static final int MOST_ROWS = 40;

    private final Comparison comparison;
    private final RowChart<Ranked<Hypothesis>> rows;
    private final String leading;

    ComparisonPage(Comparison comparison) {
        this.comparison = comparison;
        rows = RowChart.of(Series.first(MOST_ROWS, comparison.models()), Ranked::name);
        leading = Series.leading(rows.items().size(), comparison.models().size());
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
                        ComparisonText.strongestFirst(comparison), comparison.encoding(), comparison::coefficient))
                .withTables(List.of(ComparisonText.coefficients(comparison).titled("Coefficients")))
                .heading("The best hypothesis")
                .withFigures(best());
    }

    private List<Figure> best() {
        if (comparison.best().model().solution() instanceof FamilyFit family) {
            return RatioFigure.of(comparison.model().best(), family.products(), "the best hypothesis");
        }
        return new WeightFigures(comparison.best().model().fit()).evidence();
    }

    private Figure ranking() {
        Plot probabilities = rows.plot(
                Axis.linear("Probability").from(0).to(1),
                rows.bars(Style.PALE.named("Posterior"), model -> 0, Ranked::probability),
                rows.dots(Style.GUIDE.named("Prior"), Ranked::priorProbability));
        RowChart<Ranked<Hypothesis>> charged = rows.where(model -> evidence(model) != score(model));
        Plot evidences = rows.plot(Axis.linear("Nats from the first score"), Mark.vertical(Style.GUIDE, 0))
                .with(charged.each((model, row) -> Mark.segment(Style.MUTED, score(model), row, evidence(model), row)))
                .with(rows.dots(Style.PRIMARY.named("Score"), this::score))
                .with(charged.dots(Style.series(1).hollow().named("Log evidence, before the charge"), this::evidence));
        return Figure.of(
                "Ranking of the hypotheses",
                "The score is the log evidence less a charge for extra hyperparameters. A lead of 3 nats is a Bayes factor"
                        + " of 20, and one of 5 a factor of 150."
                        + leading,
                probabilities,
                evidences.widened(1.4));
    }

    private Figure tradeOff() {
        var range = rows.items().stream()
                .flatMapToDouble(model -> DoubleStream.of(fit(model), simplicity(model)))
                .summaryStatistics();
        double margin = 0.04 * Math.max(1, range.getMax() - range.getMin());
        Axis nats = Axis.linear("Nats gained on the first")
                .from(range.getMin() - margin)
                .to(range.getMax() + margin);
        return Figure.of(
                "Fit against simplicity",
                "The score is the sum of two parts. The log likelihood rewards a close fit; the log Occam factor and the"
                        + " charge for hyperparameters are the price of the freedom that it took."
                        + leading,
                gains(nats, this::fit).headed("Fit"),
                gains(nats, this::simplicity).headed("Simplicity"));
    }

    private Plot gains(Axis across, ToDoubleFunction<Ranked<Hypothesis>> gain) {
        return rows.plot(
                across,
                rows.bars(Style.PRIMARY, model -> 0, model -> Math.max(0, gain.applyAsDouble(model))),
                rows.bars(Style.CONTRAST, model -> 0, model -> Math.min(0, gain.applyAsDouble(model))),
                Mark.vertical(Style.INK, 0));
    }

    /** This and the three below are in nats from the first hypothesis. */
    private double score(Ranked<Hypothesis> model) {
        return model.logEvidence() - comparison.best().logEvidence();
    }

    private double evidence(Ranked<Hypothesis> model) {
        return model.model().logEvidence() - comparison.best().logEvidence();
    }

    private double fit(Ranked<Hypothesis> model) {
        return logLikelihood(model.model()) - logLikelihood(comparison.best().model());
    }

    private double simplicity(Ranked<Hypothesis> model) {
        return score(model) - fit(model);
    }

    private static double logLikelihood(Hypothesis model) {
        double own = model.solution() instanceof FamilyFit family
                ? family.logLikelihood()
                : model.fit().logLikelihood();
        return own + model.logJacobian();
    }
}
