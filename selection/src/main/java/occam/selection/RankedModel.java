package occam.selection;

import java.util.List;

/**
 * One subset of the features.
 *
 * @param features its features, forced ones included, in the table's order
 * @param logBayesFactor against the base model, which has the intercept and the forced features
 * @param probability its share of the posterior over all allowed models, visited or not
 */
public record RankedModel(List<String> features, double logBayesFactor, double probability) {
    /** Copies the list. */
    public RankedModel {
        features = List.copyOf(features);
    }
}
