package occam.pipeline;

import java.util.List;
import occam.core.fit.Fit;

/**
 * One fitted hypothesis of a comparison.
 *
 * @param features its features, forced ones included, in the table's order
 * @param fit its regression, whose options name its forms of A and B
 */
public record Hypothesis(List<String> features, Fit fit) {
    /** Copies the list. */
    public Hypothesis {
        features = List.copyOf(features);
    }
}
