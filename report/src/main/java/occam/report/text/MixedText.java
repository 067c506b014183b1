package occam.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.predict.LinearPredictor;
import occam.pipeline.MixedRegression;
import occam.pipeline.Regression;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.selection.forecast.MixedFit;

/** A fit of a few large effects over many small ones, at a glance. */
public final class MixedText {
    private MixedText() {}

    /** Returns the posterior of each coefficient. */
    public static ResultTable coefficients(Regression regression, MixedRegression mixed) {
        Layout layout = regression.encoding().layout();
        LinearPredictor weights = regression.weights();
        return CoefficientTable.of(
                        "Coefficients for " + layout.target(),
                        regression.encoding(),
                        mixed.options().intercept() ? Optional.of(weights.intercept()) : Optional.empty(),
                        IntStream.range(0, layout.width()).boxed().toList(),
                        weights::coefficient)
                .build();
    }

    /** Returns the hyperparameters and the evidence in sentences. */
    public static List<String> summary(Regression regression, MixedRegression mixed) {
        MixedFit fit = mixed.fit();
        List<String> sentences = new ArrayList<>();
        sentences.add(
                "On average " + Numbers.fixed(fit.largeEffects(), 1) + " effects are large, and the small ones hold "
                        + Math.round(100 * fit.backgroundShare())
                        + "% of the variance that those leave. The noise has a scale of "
                        + Numbers.significant(Math.sqrt(fit.posterior().noiseVariance())) + ".");
        if (fit.posterior().factor().isEmpty() && !fit.posterior().columns().isEmpty()) {
            sentences.add(
                    "With so many columns the coefficients' spreads are rough: they are scaled to give forecasts the right width.");
        }
        sentences.add("Weight prior mixed, noise " + mixed.options().noise() + ", "
                + SelectionText.absorbing(mixed.options().noise()) + Numbers.count(regression.rows(), "row")
                + "; " + (fit.isExact() ? "exact, with log evidence " : "sampled, with log evidence at least ")
                + Numbers.fixed(mixed.logEvidence(), 2) + ".");
        return sentences;
    }
}
