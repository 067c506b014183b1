package occam.pipeline.model;

import occam.core.family.FamilyPredictor;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.Exponentiated;

/** What a forecast's distribution, and so its interval, describes. */
public enum IntervalOf {
    /** One new row's target, noise included. */
    ROW,
    /** The mean target of all rows with these features. */
    MEAN;

    /** Returns the forecast in the user's units, with an error for guessed cells added on the scale of the regression. */
    Distribution forecast(Model model, NewRow row, RowGuesses.Guess guessed) {
        Predictor predictor = model.predictor();
        if (predictor instanceof FamilyPredictor family) {
            return this == ROW ? family.predict(row, guessed.unknown()) : family.mean(row, guessed.unknown());
        }
        Distribution own = guessed.error()
                .apply(this == ROW ? predictor.predict(row) : Lines.combination(predictor, 1, row, true));
        if (!model.encoding().logsTarget()) {
            return own;
        }
        if (this == ROW) {
            return new Exponentiated(own);
        }
        // Noise on the logarithm raises the mean by a factor.
        double factor = ROW.forecast(model, row, guessed).mean() / new Exponentiated(own).mean();
        return new Exponentiated(Lines.moved(own, Math.log(factor), 0));
    }
}
