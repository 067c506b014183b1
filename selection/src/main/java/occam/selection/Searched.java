package occam.selection;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.data.LevelEffects;
import occam.core.family.Response;
import occam.core.fit.FittedNoise;
import occam.core.predict.ErrorLaw;
import occam.core.predict.Predictor;
import occam.core.stats.CrossProducts;
import occam.selection.forecast.MixedFit;

/** A finished search of any family: the posterior over subsets, and what it forecasts with. Forecasts are fitted when they are asked for. */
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

    /**
     * Returns the cross-products of the rows kept, under no shape that the user did not name. Forecasts come from them, since
     * whitening changes what a wrong linear model estimates, and such weights forecast worse.
     */
    CrossProducts plain();

    /** Returns the effects of levels that forecasts use, in the order in which they fill or follow the layout's columns. */
    default List<LevelEffects> effects() {
        return List.of();
    }

    /** Returns the posterior over subsets given the {@link #plain} products. */
    ModelAverage forecasting();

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

    /** Returns the average of the stored models that forecast. */
    Predictor predictor();

    /** Returns the average of the stored models that were ranked, for their coefficients. */
    default Predictor pooled() {
        return average().predictor();
    }

    /** Returns the best model alone. */
    default Predictor bestPredictor() {
        return predictorOf(average().best().features());
    }

    /** Returns the model of these features alone. */
    Predictor predictorOf(List<String> features);

    /** Searches the same rows again with other priors, under the same form of the noise. */
    ModelAverage again(SelectOptions options);

    /** Returns what the user should know before trusting the answer. */
    List<String> warnings();
}
