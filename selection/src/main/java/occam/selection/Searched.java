package occam.selection;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.data.LevelEffects;
import occam.core.family.Response;
import occam.core.fit.FittedNoise;
import occam.core.predict.Predictor;

/** A finished search of any family: the posterior over subsets, and what it forecasts with. */
public interface Searched {
    /** Returns the posterior over subsets. */
    ModelAverage average();

    /** Returns the target's family and labels, unless it is Gaussian. */
    default Optional<Response> response() {
        return Optional.empty();
    }

    /** Returns φ in a count's variance μ + φμ², and otherwise 0. */
    default double dispersion() {
        return 0;
    }

    /** Returns the hyperparameters of the noise's shape or of the rows' shared effects, by name. */
    Map<String, Double> parameters();

    /** Returns a named Gaussian B as it was fitted on the best model, unless it is scalar and absorbs nothing. */
    default Optional<FittedNoise> noise() {
        return Optional.empty();
    }

    /** Returns the effects of levels that forecasts use, in the order in which they fill or follow the layout's columns. */
    default List<LevelEffects> effects() {
        return List.of();
    }

    /** Returns what it predicts with. */
    Forecasts forecasts();

    /** Returns the average of the stored models that were ranked, for their coefficients. */
    default Predictor pooled() {
        return average().predictor();
    }

    /** Returns the best model alone. */
    default Predictor bestPredictor() {
        return forecasts().predictorOf(average().best().features());
    }

    /** Searches the same rows again with other priors, under the same form of the noise. */
    ModelAverage again(SelectOptions options);

    /** Returns what the user should know before trusting the answer. */
    List<String> warnings();
}
