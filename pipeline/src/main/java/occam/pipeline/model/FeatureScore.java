package occam.pipeline.model;

import java.util.List;
import occam.core.Saved;
import org.jspecify.annotations.Nullable;

/**
 * What a selection found about one feature, which is all that a {@link Keep} rule needs.
 *
 * @param name the feature
 * @param inclusion its inclusion probability
 * @param inBest whether the best model has it
 * @param forced whether the user put it in every model, so that every rule keeps it
 * @param gain the R² that the best model loses without it or, if it is not in that model, gains with it
 * @param needs the features that it is never kept without: the rest of its group, and the parents that heredity asks for
 * @param credit the probability that the rules go by: its inclusion or, for the j-th of a set of substitutes, that a
 *     model holds j of them
 * @param redundant whether it adds nothing to the features that rank before it
 * @param retainedBefore the share of the forecast that the features which add more to it retain, if that is known
 * @param logBayesFactorAlone the evidence that on its own it is related to the target in any way, if that is known
 */
public record FeatureScore(
        String name,
        @Saved.Share double inclusion,
        boolean inBest,
        boolean forced,
        double gain,
        List<String> needs,
        @Saved.Share double credit,
        boolean redundant,
        @Saved.Share @Nullable Double retainedBefore,
        @Nullable Double logBayesFactorAlone) {
    /** Copies the list. */
    public FeatureScore {
        needs = List.copyOf(needs);
    }

    /** Scores a feature that has no known substitutes. */
    public FeatureScore(
            String name, double inclusion, boolean inBest, boolean forced, double gain, List<String> needs) {
        this(name, inclusion, inBest, forced, gain, needs, inclusion, false, null, null);
    }

    /** Returns a copy with this {@link #logBayesFactorAlone}. */
    public FeatureScore withAlone(@Nullable Double evidence) {
        return new FeatureScore(
                name, inclusion, inBest, forced, gain, needs, credit, redundant, retainedBefore, evidence);
    }
}
