package occam.core.fit.prior;

import java.util.List;
import java.util.OptionalDouble;

/**
 * The best A and β for one shape of the noise.
 *
 * @param ridge the regression in the coordinates where that A is αI
 * @param ratio t = β/α, which is 0 when the evidence switches every feature off
 * @param misfit 2S(w_MP)/β
 * @param penalty what the form subtracts from the log evidence to get its objective
 */
public record Optimum(
        Ridge ridge, double ratio, double beta, double logEvidence, double misfit, double penalty, Search search) {
    /**
     * How the search went.
     *
     * @param trace the objective after each step
     * @param identified whether the evidence rules out that there is no noise at all
     * @param restraint a β to hold instead, if the evidence rises without limit in β
     */
    public record Search(List<Double> trace, boolean converged, boolean identified, OptionalDouble restraint) {
        static Search of(List<Double> trace, boolean converged) {
            return new Search(trace, converged, true, OptionalDouble.empty());
        }
    }

    public double objective() {
        return logEvidence - penalty;
    }

    public double alpha() {
        return beta / ratio;
    }

    public Ridge.Posterior posterior() {
        return ridge.posterior(ratio, beta);
    }
}
