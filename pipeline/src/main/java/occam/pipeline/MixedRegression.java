package occam.pipeline;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import occam.core.InvalidInputException;
import occam.core.fit.FitOptions;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.core.option.Option;
import occam.selection.Outliers;
import occam.selection.SelectOptions;
import occam.selection.forecast.MixedFit;

/**
 * A fit under {@link WeightPrior#MIXED}, which is the forecast of {@code select} for the rows as they are.
 *
 * @param options the hypothesis
 * @param fit the weights and the hyperparameters
 * @param noise the shape of the noise as it was fitted on the best subset, unless it is scalar
 * @param logEvidence a lower bound, unless the fit {@link MixedFit#isExact}
 */
public record MixedRegression(FitOptions options, MixedFit fit, Optional<FittedNoise> noise, double logEvidence) {
    /** Returns the options of the selection that gives this fit, if the weight prior asks for one. */
    static Optional<SelectOptions> selecting(FitOptions options) {
        if (!options.weightPrior().equals(WeightPrior.MIXED)) {
            return Optional.empty();
        }
        for (Option<?> fixed :
                List.of(FitOptions.ALPHA, FitOptions.BETA, FitOptions.G, FitOptions.MIN_G, FitOptions.PRIOR_MEAN)) {
            if (options.isGiven(fixed)
                    && !Objects.equals(
                            options.describe().get(fixed.name()),
                            FitOptions.DEFAULTS.describe().get(fixed.name()))) {
                throw new InvalidInputException(
                        "--weight-prior mixed averages over its hyperparameters, so it takes no %s. Leave one of them out.",
                        fixed.flag());
            }
        }
        return Optional.of(like(options).with(FitOptions.FIX, options.fixed().others()));
    }

    /** Returns the options of a selection that takes the rows and the target as a fit does. */
    static SelectOptions like(FitOptions options) {
        SelectOptions like = SelectOptions.DEFAULTS
                .withNoise(options.noise().and(Noise.SCALAR))
                .withOutliers(Outliers.KEEP)
                .withLinear(true)
                .withAlways(options.always())
                .withIntercept(options.intercept());
        Map<String, String> target = new LinkedHashMap<>(options.describeGiven());
        target.keySet().retainAll(Set.of("family", "offset", "positive"));
        return like.with(target);
    }
}
