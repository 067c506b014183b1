package occam.core.glm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/**
 * Climbs on from a Newton step by gradients alone, of which k/10 cost about as much as the curvature of k weights. The last curvature is mended
 * by their differences (BFGS). Where a class is nearly separated, Newton's steps move its rows by only 1 each, and these go many times as far.
 */
final class Secants {
    static final int LEAST_WEIGHTS = 48;

    private static final int WEIGHTS_A_STEP = 10;

    /** A step is lengthened while the slope along it keeps this share. */
    private static final double STEEP = 0.3;

    private final UnaryOperator<double[]> slopes;
    private final Cholesky curvature;
    private final List<double[]> steps = new ArrayList<>();
    private final List<double[]> falls = new ArrayList<>();

    /** Takes what gives the log posterior's gradient at some weights, and then its value. */
    Secants(UnaryOperator<double[]> slopes, Cholesky curvature) {
        this.slopes = slopes;
        this.curvature = curvature;
    }

    /** Returns weights no worse than the start, given its slopes and the share of the first step to try. It stops once twice the gain left is so small. */
    double[] climb(double[] start, double[] first, double share, double enough) {
        int size = start.length;
        double[] weights = start;
        double[] at = first;
        double length = share;
        for (int pass = 0; pass < size / WEIGHTS_A_STEP; pass++) {
            double[] step = direction(at);
            double slope = Vector.dot(step, at, size);
            if (!(slope > enough)) {
                break;
            }
            double[] next = weights.clone();
            Dense.addScaled(next, 1, Dense.scale(step, length), size);
            double[] there = slopes.apply(next);
            double left = Vector.dot(step, there, size) / (length * slope);
            if (there[size] > at[size] && left < 1) {
                steps.add(step);
                falls.add(Dense.minus(at, there));
                weights = next;
                at = there;
                length = left > STEEP ? Math.min(4, 2 * length) : Math.min(1, 2 * length);
            } else {
                length /= 4;
            }
        }
        return weights;
    }

    /** Nocedal's two loops. */
    private double[] direction(double[] gradient) {
        int size = curvature.size();
        double[] pull = gradient.clone();
        double[] shares = new double[steps.size()];
        for (int s = shares.length - 1; s >= 0; s--) {
            shares[s] = along(s, steps.get(s), pull);
            Dense.addScaled(pull, -shares[s], falls.get(s), size);
        }
        double[] step = curvature.solve(pull);
        for (int s = 0; s < shares.length; s++) {
            Dense.addScaled(step, shares[s] - along(s, falls.get(s), step), steps.get(s), size);
        }
        return step;
    }

    private double along(int s, double[] a, double[] b) {
        return Vector.dot(a, b, curvature.size()) / Vector.dot(steps.get(s), falls.get(s), curvature.size());
    }
}
