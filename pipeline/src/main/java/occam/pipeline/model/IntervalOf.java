package occam.pipeline.model;

import occam.core.family.FamilyPredictor;
import occam.core.predict.ErrorLaw;
import occam.core.predict.NewRow;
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
        Range range = model.range();
        if (model.predictor() instanceof FamilyPredictor family) {
            return range.times(Math.exp(family.offset(row)))
                    .applied(
                            this == ROW ? family.predict(row, guessed.unknown()) : family.mean(row, guessed.unknown()));
        }
        Distribution own = linear(model, row, guessed);
        if (!model.encoding().logsTarget()) {
            // An interval keeps its width about a mean that had to move.

            double mean = range.equals(Range.ANY) ? 0 : own.mean();
            Distribution inside = range.nearest(mean) == mean ? own : Lines.moved(own, range.nearest(mean) - mean, 0);
            ErrorLaw errors = model.parts().errors();
            return range.applied(errors == null || this == MEAN ? inside : errors.applied(inside, row));
        }
        // Noise on the logarithm raises the mean by a factor.

        return range.applied(new Exponentiated(
                this == ROW
                        ? own
                        : Lines.moved(
                                own,
                                Math.log(new Exponentiated(ROW.linear(model, row, guessed)).mean()
                                        / new Exponentiated(own).mean()),
                                0)));
    }

    private Distribution linear(Model model, NewRow row, RowGuesses.Guess guessed) {
        return guessed.error()
                .apply(
                        this == ROW
                                ? model.predictor().predict(row)
                                : Lines.combination(model.predictor(), 1, row, true));
    }
}
