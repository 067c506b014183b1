package occam.pipeline;

import java.util.List;
import occam.core.fit.Fit;

/**
 * One fitted hypothesis of a comparison.
 *
 * @param features its features, forced ones included, in the table's order
 * @param fit its regression, whose options name its forms of A and B
 * @param logJacobian what turns the evidence for the target's logarithm into that for the target; otherwise 0
 */
public record Hypothesis(List<String> features, Fit fit, double logJacobian) {
    /** Copies the list. */
    public Hypothesis {
        features = List.copyOf(features);
    }

    /** Returns the log evidence in the user's units, which compares across scales. */
    public double logEvidence() {
        return fit.logEvidence() + logJacobian;
    }

    /** Returns what it explains: the target, or its logarithm. */
    public String target() {
        return fit.layout().target();
    }
}
