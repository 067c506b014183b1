package occam.selection;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import occam.core.data.LevelEffects;
import occam.core.family.Response;
import occam.core.fit.FittedNoise;
import occam.core.predict.Predictor;
import occam.selection.glm.SlotPosterior;

/**
 * A finished search of any family: the posterior over subsets, and what it forecasts with.
 *
 * @param response the target's family and labels, unless it is Gaussian
 * @param dispersion φ in a count's variance μ + φμ², and otherwise 0
 * @param parameters the hyperparameters of the noise's shape or of the rows' shared effects, by name
 * @param noise a named Gaussian B as it was fitted on the best model, unless it is scalar and absorbs nothing
 * @param warnings what the user should know before trusting the answer
 */
public record Searched(
        ModelAverage average,
        Optional<Response> response,
        double dispersion,
        Map<String, Double> parameters,
        Optional<FittedNoise> noise,
        List<String> warnings,
        Later later) {
    /** What is made only when it is asked for. */
    public record Later(
            Supplier<List<LevelEffects>> effects,
            Supplier<Forecasts> forecasts,
            Function<SelectOptions, ModelAverage> again) {}

    /** Returns the effects of levels that forecasts use, in the order in which they fill or follow the layout's columns. */
    public List<LevelEffects> effects() {
        return later.effects.get();
    }

    /** Returns what it predicts with. */
    public Forecasts forecasts() {
        return later.forecasts.get();
    }

    /** Returns the average of the stored models that were ranked, for their coefficients. */
    public Predictor pooled() {
        return response.isEmpty() ? average.predictor() : SlotPosterior.pooled(average.predictor());
    }

    /** Returns the best model alone. */
    public Predictor bestPredictor() {
        return forecasts().predictorOf(average.best().features());
    }

    /** Searches the same rows again with other priors, under the same form of the noise. */
    public ModelAverage again(SelectOptions options) {
        return later.again.apply(options);
    }
}
