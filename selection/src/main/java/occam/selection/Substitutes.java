package occam.selection;

import java.util.List;

/**
 * Features that stand in for each other and so split their probability: copies, near-duplicates, or one-hot columns.
 *
 * @param features the set: those of the best model first, then the most probable
 * @param needed how many of them are needed
 * @param probability that a model holds at least so many
 */
public record Substitutes(List<String> features, int needed, double probability) {
    /** The probability from which members of a set are said to be needed. */
    public static final double NEEDED = 0.9;

    /** The probability with which each of {@link ModelAverage#sets} holds a feature that matters. */
    public static final double CREDIBLE = 0.95;

    /** Copies the list. */
    public Substitutes {
        features = List.copyOf(features);
    }
}
