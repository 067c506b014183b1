package occam.pipeline.model;

/**
 * What a selection found about one feature, which is all that a {@link Keep} rule needs.
 *
 * @param name the feature
 * @param inclusion its inclusion probability
 * @param inBest whether the best model has it
 * @param forced whether the user put it in every model, so that every rule keeps it
 * @param gain the R² that the best model loses without it or, if it is not in that model, gains with it
 */
public record FeatureScore(String name, double inclusion, boolean inBest, boolean forced, double gain) {}
