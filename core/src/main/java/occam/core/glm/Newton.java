package occam.core.glm;

import java.util.Arrays;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/** Climbs a concave log posterior, ℓ(w) − ½ wᵀAw, shortening any step that does not rise. */
public final class Newton {
    /** An error in the log evidence that no result shows. */
    public static final double EXACT = 1e-7;

    static final int MOST_PASSES = 300;

    /** After so many, a start is as good as at its fallback. */
    private static final int RETREATS = 10;

    /** Where the likelihood is nearly straight a step has no natural length, so no weight moves the rows further than this at first. */
    private static final double LONGEST = 50;

    /** With twice as much as this left to gain, shared effects are near enough to their peak to climb on beside the weights. */
    static final double NEAR = 0.05;

    /** With under half of this left to gain, the next of Newton's own steps is the last or nearly so. */
    private static final double SECANTS_FROM = 1e-4;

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
     * @param fallback a point to retreat toward if the start is worse than {@code least}, which is at most its value
     * @param reach how far a unit of each weight moves the rows that it bears on
     */
    static Peak climb(
            Observations rows,
            Point start,
            double[][] precision,
            Point fallback,
            double least,
            double[] reach,
            Accuracy accuracy) {
        int size = start.weights.length;
        Point tried = start;
        Point last = fallback;
        double height = least;
        double slack = Double.POSITIVE_INFINITY;
        double radius = LONGEST;
        Peak peak = null;
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            double[] weights = tried.weights;
            Derivatives at = rows.at(tried.within(slack));
            boolean guess = at.origin() == Derivatives.Origin.GUESSED;
            double[] pull = times(precision, weights);
            double value = at.value() - Vector.dot(pull, weights, size) / 2;
            Cholesky curvature = (guess || value >= height - 1e-11 * (1 + Math.abs(height))) && Double.isFinite(value)
                    ? Cholesky.of(size, (i, j) -> at.curvature().get(i, j) + precision[i][j], 0)
                            .orElse(null)
                    : null;
            double[] next = weights.clone();
            if (curvature == null) {
                Dense.addScaled(Dense.scale(next, 0.25), 0.75, last.weights, size);
                tried = last.at(next);
                radius = Math.max(LONGEST, radius / 4);
                // Cuts and shared effects that stop short can leave even the fallback below the least.
                height = peak == null && pass >= RETREATS ? -Double.MAX_VALUE : height;
            } else {
                double[] gradient = Dense.tabulate(size, i -> at.gradient(i) - pull[i]);
                double[] step = curvature.solve(gradient);
                double decrement = Math.max(0, Vector.dot(step, gradient, size));
                double moved = 0;
                for (int i = 0; i < size; i++) {
                    moved = Math.max(moved, Math.abs(step[i]) * reach[i]);
                }
                double share = Math.min(1, radius / moved);
                radius *= share < 1 ? 2 : 1;
                Dense.addScaled(next, share, step, size);
                double penalty = Vector.dot(times(precision, next), next, size) / 2;
                Derivatives.Eliminated others = at.eliminated();
                last = tried;
                tried = others.following().apply(tried.at(next));
                peak = new Peak(
                        tried,
                        curvature,
                        value + share * (2 - share) * decrement / 2 + penalty + others.logOccam(),
                        penalty,
                        pass + 1);
                // A rare level has so little curvature that a long step along it gains nothing,
                // and yet changes log |H|.
                double error = decrement <= EXACT * EXACT ? 0 : Math.max(Math.sqrt(decrement), moved / 4);
                double allowed = accuracy.allowed(peak, decrement);
                if (guess || Math.max(error, others.error()) <= allowed) {
                    return peak;
                }
                if (size >= Secants.LEAST_WEIGHTS && decrement > SECANTS_FROM && rows instanceof HeldRows held) {
                    Point from = last;
                    double[] first = Arrays.copyOf(gradient, size + 1);
                    first[size] = value;
                    double[] further = new Secants(trial -> slopes(held, from.at(trial), precision), curvature)
                            .climb(weights, first, share, Math.max(1e-6, allowed * allowed / 100));
                    tried = Arrays.equals(further, weights) ? tried : from.at(further);
                }
                slack = Math.max(allowed, decrement);
                height = value - Math.min(NEAR, others.error());
            }
        }
        if (peak == null) {
            throw Dense.singular();
        }
        return new Peak(peak.point(), peak.curvature(), peak.logLikelihood(), peak.penalty(), MOST_PASSES + 1);
    }

    /** Returns the log posterior's gradient, and then its value. */
    private static double[] slopes(HeldRows rows, Point point, double[][] precision) {
        int size = precision.length;
        double[] slopes = rows.total(block -> block.slopes(point), 100 + 4.0 * size);
        double[] pull = times(precision, point.weights);
        Dense.addScaled(slopes, -1, pull, size);
        slopes[size] -= Vector.dot(pull, point.weights, size) / 2;
        return slopes;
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
