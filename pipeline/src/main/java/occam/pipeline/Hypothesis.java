package occam.pipeline;

import java.util.List;
import occam.core.fit.Fit;
import occam.core.fit.Solution;
import occam.core.glm.FamilyFit;

/**
 * One fitted hypothesis of a comparison.
 *
 * @param features its features, forced ones included, in the table's order
 * @param solution its model, whose options name its forms of A and B
 * @param logJacobian what turns the evidence for the target's logarithm into that for the target; otherwise 0
 */
public record Hypothesis(List<String> features, Solution solution, double logJacobian) {
    /** Copies the list. */
    public Hypothesis {
        features = List.copyOf(features);
    }

    /** Returns the log evidence in the user's units, which compares across scales. */
    public double logEvidence() {
        return solution.logEvidence() + logJacobian;
    }

    /** Returns what it explains: the target, or its logarithm. */
    public String target() {
        return solution.layout().target();
    }

    /** Returns its regression, for a Gaussian target. Under a family the solution is a {@link FamilyFit}. */
    public Fit fit() {
        if (solution instanceof Fit fit) {
            return fit;
        }
        throw new IllegalStateException("The target is not Gaussian. Ask for solution().");
    }
}
