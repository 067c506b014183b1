package occam.report.html;

import java.util.List;
import occam.core.fit.Fit;
import occam.pipeline.Regression;
import occam.report.Page;
import occam.report.format.Numbers;
import occam.report.text.FitText;

/** Sets out a regression's figures and tables. */
final class FitPage {
    private FitPage() {}

    static Page of(Regression regression) {
        Fit fit = regression.fit();
        WeightFigures weights = new WeightFigures(fit);
        Page page = Page.titled("A regression for " + fit.layout().target())
                .paragraph("The log evidence is "
                        + Numbers.fixed(fit.logEvidence(), 2).replace('-', '−') + ". The data determine "
                        + Numbers.fixed(fit.effectiveParameters(), 1) + " of "
                        + Numbers.count(fit.columns().size(), "weight") + ".")
                .paragraphs(FitText.summary(regression))
                .warnings(regression.summary().warnings())
                .heading("Coefficients")
                .withFigures(weights.any() ? List.of(weights.intervals()) : List.of())
                .withTables(List.of(FitText.coefficients(regression).titled("Coefficients")))
                .heading("Evidence")
                .withFigures(weights.any() ? List.of(new EvidenceFigure(fit).figure()) : List.of())
                .withTables(List.of(FitText.hyperparameters(fit), FitText.evidence(fit)));
        return weights.canTrace()
                ? page.withFigures(weights.paths())
                : page.paragraph(
                        "The weights are not traced over α, which takes minutes with this many rows and columns.");
    }
}
