package occam.core.glm;

import occam.core.linalg.Cholesky;

/** The most probable weights of one model, and the curvature H of the log posterior there. The intercept comes first. */
public final class Peak {
    final Point point;
    final Cholesky curvature;
    private final double logLikelihood;
    private final double penalty;
    private final boolean converged;

    Peak(Point point, Cholesky curvature, double logLikelihood, double penalty, boolean converged) {
        this.point = point;
        this.curvature = curvature;
        this.logLikelihood = logLikelihood;
        this.penalty = penalty;
        this.converged = converged;
    }

    /** Returns the columns. Leave the array unchanged. */
    public int[] columns() {
        return point.columns;
    }

    /** Returns the weights. Leave the array unchanged. */
    public double[] weights() {
        return point.weights;
    }

    /** Returns the log likelihood, without {@link Glm#constant}. */
    public double logLikelihood() {
        return logLikelihood;
    }

    /** Returns ½ wᵀAw. */
    public double penalty() {
        return penalty;
    }

    public boolean converged() {
        return converged;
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
