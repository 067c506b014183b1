package occam.core.glm;

import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;

/**
 * A log likelihood to second order. Along the a-th of its columns, output c has the index a × outputs + c.
 *
 * @param value the log likelihood, without the terms that are free of the weights
 * @param curvature minus the second derivatives
 */
public record Derivatives(
        double value, IntToDoubleFunction slopes, Matrix.Entries curvature, Origin origin, Eliminated eliminated) {
    /**
     * Parameters that were put near their peak: the cuts of ordered classes, or the effects that rows share.
     *
     * @param logOccam what integrating over them adds to the value. The derivatives leave it out, as Laplace's do log |H|.
     * @param error how far the log evidence may be off because they stopped short
     * @param following gives a point at other weights with them moved to suit
     */
    public record Eliminated(double logOccam, double error, UnaryOperator<Point> following) {
        static final Eliminated NONE = new Eliminated(0, 0, UnaryOperator.identity());
    }

    /** Where the entries come from. */
    public enum Origin {
        /** They were worked out at once. */
        HELD,
        /** Each is worked out when it is asked for. */
        LAZY,
        /** They only stand in for those that a later pass will bring. */
        GUESSED
    }

    Derivatives(double value, IntToDoubleFunction slopes, Matrix.Entries curvature, Origin origin) {
        this(value, slopes, curvature, origin, Eliminated.NONE);
    }

    /** Returns how many sums hold the value, the gradient and the lower triangle of the curvature along so many weights. */
    static int length(int size) {
        return 1 + size + Dense.pair(size, 0);
    }

    /** Takes those sums. */
    static Derivatives packed(double[] sums, int size) {
        return new Derivatives(sums[0], i -> sums[1 + i], (i, j) -> sums[1 + size + Dense.pair(i, j)], Origin.HELD);
    }

    /** Returns a first derivative. */
    public double gradient(int index) {
        return slopes.applyAsDouble(index);
    }

    /** Returns those along so many weights, worked out at once. */
    Derivatives held(int size) {
        double[] gradient = Dense.tabulate(size, slopes);
        double[][] lower = Dense.triangle(size, curvature);
        return new Derivatives(
                value, i -> gradient[i], (i, j) -> lower[Math.max(i, j)][Math.min(i, j)], Origin.HELD, eliminated);
    }

    /**
     * Returns them once other parameters are put at their peak. That takes BᵀS⁻¹B from the curvature, where S is their own and B is that
     * between them and the weights.
     *
     * @param loadings the columns of B
     * @param step the Newton step that the parameters have left to take
     * @param taken BᵀS⁻¹B
     */
    Derivatives eliminating(double peak, double[][] loadings, double[] step, Matrix.Entries taken, Eliminated others) {
        return new Derivatives(
                peak,
                i -> gradient(i) - Vector.dot(loadings[i], step, step.length),
                (i, j) -> curvature.get(i, j) - taken.get(i, j),
                Origin.LAZY,
                others);
    }
}
