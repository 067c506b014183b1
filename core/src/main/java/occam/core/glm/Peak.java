package occam.core.glm;

import occam.core.linalg.Cholesky;

/**
 * The most probable weights of one model, and the curvature H of the log posterior there. The intercept comes first.
 *
 * @param logLikelihood without {@link Glm#constant}
 * @param penalty ½ wᵀAw
 * @param passes how often the climb read the rows
 */
public record Peak(Point point, Cholesky curvature, double logLikelihood, double penalty, int passes) {
    /** Returns whether the climb ended before its limit. */
    public boolean converged() {
        return passes <= Newton.MOST_PASSES;
    }
    /** Returns the columns. Leave the array unchanged. */
    public int[] columns() {
        return point.columns;
    }

    /** Returns the weights. Leave the array unchanged. */
    public double[] weights() {
        return point.weights;
    }

    /** Returns Laplace's log evidence, without ½ log |A| and {@link Glm#constant}. */
    public double logVolume() {
        return logLikelihood
                - penalty
                + (point.likelihood.outputs() * Math.log(2 * Math.PI) - curvature.logDeterminant()) / 2;
    }

    /** Returns H⁻¹. */
    public double[][] covariance() {
        return curvature.inverse();
    }
}
