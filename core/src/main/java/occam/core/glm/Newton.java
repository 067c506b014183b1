package occam.core.glm;

import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/** Climbs a concave log posterior, ℓ(w) − ½ wᵀAw, shortening any step that does not rise. */
public final class Newton {
    /** An error in the log evidence that no result shows. */
    public static final double EXACT = 1e-7;

    private static final int MOST_PASSES = 300;

    /** Says how large an error in the log evidence will do. */
    @FunctionalInterface
    public interface Accuracy {
        /** Takes about the peak, and about twice what is left to gain. */
        double allowed(Peak near, double squaredDecrement);
    }

    private Newton() {}

    /**
     * Returns the peak. The last step is taken without a pass, so the error is that of log |H|, which is less than the step's length.
     *
     * @param precision the lower triangle of A
     * @param fallback weights to retreat toward if the start is worse than {@code least}, which is at most their value
     * @param reach how far a unit of each weight moves the rows that it bears on
     */
    static Peak climb(
            Observations rows,
            Point start,
            double[][] precision,
            double[] fallback,
            double least,
            double[] reach,
            Accuracy accuracy) {
        int size = start.weights.length;
        double[] weights = start.weights;
        double[] last = fallback;
        double height = least;
        Peak peak = null;
        Point near = start;
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            Derivatives at = rows.at(new Point(near.likelihood, start.columns, weights));
            boolean guess = at.origin() == Derivatives.Origin.GUESSED;
            double[] pull = times(precision, weights);
            double value = at.value() - Vector.dot(pull, weights, size) / 2;
            Cholesky curvature = (guess || value >= height - 1e-11 * (1 + Math.abs(height))) && Double.isFinite(value)
                    ? Cholesky.of(size, (i, j) -> at.curvature().get(i, j) + precision[i][j], 0)
                            .orElse(null)
                    : null;
            double[] next = weights.clone();
            if (curvature == null) {
                Dense.addScaled(Dense.scale(next, 0.25), 0.75, last, size);
            } else {
                double[] gradient = Dense.tabulate(size, i -> at.gradient(i) - pull[i]);
                double[] step = curvature.solve(gradient);
                double decrement = Math.max(0, Vector.dot(step, gradient, size));
                double moved = 0;
                for (int i = 0; i < size; i++) {
                    next[i] += step[i];
                    moved = Math.max(moved, Math.abs(step[i]) * reach[i]);
                }
                double penalty = Vector.dot(times(precision, next), next, size) / 2;
                near = at.settled().orElse(near);
                peak = new Peak(
                        new Point(near.likelihood, start.columns, next),
                        curvature,
                        value + decrement / 2 + penalty + at.logOccam(),
                        penalty,
                        true);
                // A rare level has so little curvature that a long step along it gains nothing,
                // and yet changes log |H|.
                if (guess
                        || decrement <= EXACT * EXACT
                        || Math.max(Math.sqrt(decrement), moved / 4) <= accuracy.allowed(peak, decrement)) {
                    return peak;
                }
                last = weights;
                height = value;
            }
            weights = next;
        }
        if (peak == null) {
            throw Dense.singular();
        }
        return new Peak(peak.point(), peak.curvature(), peak.logLikelihood(), peak.penalty(), false);
    }

    /** Multiplies by a symmetric matrix, given its lower triangle. */
    static double[] times(double[][] lower, double[] vector) {
        double[] product = new double[vector.length];
        for (int i = 0; i < vector.length; i++) {
            product[i] = Vector.dot(lower[i], vector, i + 1);
            Dense.addScaled(product, vector[i], lower[i], i);
        }
        return product;
    }
}
