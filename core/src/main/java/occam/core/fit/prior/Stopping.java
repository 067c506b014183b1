package occam.core.fit.prior;

import occam.core.Execution;

/**
 * When an iteration ends.
 *
 * @param tolerance the gain in nats below which it has converged
 */
public record Stopping(int maxIterations, double tolerance, Execution execution) {
    /** A search over A runs inside one over B, which needs a smooth objective. */
    private static final double INNER_SHARE = 1e-3;

    /** Returns whether another step may follow this many. */
    public boolean allows(int done) {
        execution.checkCancelled();
        return done < maxIterations;
    }

    /** Returns whether a gain is within the tolerance, or within rounding. */
    public boolean settled(double gain, Reduced data, double beta) {
        return gain < tolerance + data.resolution(beta);
    }

    /** The same for a search over A. */
    boolean settledInside(double gain, Reduced data, double beta) {
        return gain < INNER_SHARE * tolerance + data.resolution(beta);
    }
}
