package occam.selection;

import java.util.List;
import java.util.Optional;
import occam.core.predict.ErrorLaw;
import occam.core.predict.Predictor;
import occam.core.stats.CrossProducts;
import occam.selection.forecast.MixedFit;

/** What a selection predicts with. Each is fitted when it is asked for. */
public interface Forecasts {
    /** Returns the cross-products of the rows kept, under no shape that the user did not name. Whitening changes what a wrong linear model estimates, and such weights forecast worse. */
    CrossProducts plain();

    /** Returns the posterior over subsets given those products. */
    ModelAverage subsets();

    /** Returns a few large effects over a background of small ones, unless the options or the size leave the average of subsets. */
    Optional<Predictor> forecast();

    /** Returns how the errors of that forecast vary, if they do and no noise was named. */
    default Optional<ErrorLaw> errors() {
        return Optional.empty();
    }

    /** Returns that forecast of a Gaussian target with its evidence. */
    default Optional<MixedFit> mixed() {
        return Optional.empty();
    }

    /** Returns the average of the stored subsets. */
    Predictor pooled();

    /** Returns the model of these features alone. */
    Predictor predictorOf(List<String> features);
}
