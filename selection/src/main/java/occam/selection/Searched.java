package occam.selection;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.fit.FittedNoise;
import occam.core.predict.Predictor;
import occam.core.stats.CrossProducts;

/** A finished search of any family: the posterior over subsets, and what it forecasts with. */
public interface Searched {
    /** Returns the posterior over subsets. */
    ModelAverage average();

    /** Returns what {@code --noise auto} chose, if it was left to and had rows to look at. */
    default Optional<NoiseChoice> choice() {
        return Optional.empty();
    }

    /** Returns the far rows that were set aside, as data rows counted from 1. */
    default List<Long> setAside() {
        return List.of();
    }

    /** Returns how many rows were left out as copies of others. */
    default long copies() {
        return 0;
    }

    /** Returns a named B as it was fitted on the best model, unless it is scalar. */
    default Optional<FittedNoise> noise() {
        return Optional.empty();
    }

    /** Returns the cross-products of the rows kept, under no shape that the user did not name. */
    CrossProducts plain();

    /** Returns the posterior over subsets given the {@link #plain} products. */
    ModelAverage forecasting();

    /** Returns the options as they describe themselves, and what the search decided. */
    Map<String, String> provenance();

    /** Returns the average of the stored models. */
    Predictor predictor();

    /** Returns the best model alone. */
    default Predictor bestPredictor() {
        return predictorOf(average().best().features());
    }

    /** Returns the model of these features alone. */
    Predictor predictorOf(List<String> features);

    /** Searches the same rows again with other priors. */
    ModelAverage again(SelectOptions options);

    /** Returns what the user should know before trusting the answer. */
    List<String> warnings();
}
