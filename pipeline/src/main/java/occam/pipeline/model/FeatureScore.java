package occam.pipeline.model;

import java.util.List;

/**
 * What a selection found about one feature, which is all that a {@link Keep} rule needs.
 *
 * @param name the feature
 * @param inclusion its inclusion probability
 * @param inBest whether the best model has it
 * @param forced whether the user put it in every model, so that every rule keeps it
 * @param gain the R² that the best model loses without it or, if it is not in that model, gains with it
 * @param needs the features that it is never kept without: the rest of its group, and the parents that heredity asks for
 */
public record FeatureScore(
        String name, double inclusion, boolean inBest, boolean forced, double gain, List<String> needs) {
    /** Copies the list. */
    public FeatureScore {
        needs = List.copyOf(needs);
    }
}
