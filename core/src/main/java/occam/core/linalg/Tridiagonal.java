package occam.core.linalg;

import java.util.Arrays;

/** A symmetric matrix M as QTQᵀ with T tridiagonal. In those coordinates I + τM is factored in linear time, for any τ. */
public final class Tridiagonal {
    /** Row i has the Householder vector of the first i coordinates, of squared length 2 or 0. */
    private final double[][] reflections;

    private final double[] diagonal;
    /** Entry i is T(i, i − 1). */
    private final double[] beside;

    /** Overwrites the lower triangle, whose row i has i + 1 entries. */
    public Tridiagonal(double[][] lower) {
        reflections = lower;
        diagonal = new double[lower.length];
        beside = new double[lower.length];
        for (int i = lower.length - 1; i >= 0; i--) {
            double[] v = lower[i];
            diagonal[i] = v[i];
            double length = Math.sqrt(Vector.dot(v, v, i));
            if (length > 0) {
                beside[i] = -Math.copySign(length, v[i - 1]);
                v[i - 1] -= beside[i];
                Dense.scale(v, 1 / (Math.sqrt(length) * Math.sqrt(Math.abs(v[i - 1]))));
                reflectBothSides(lower, v, i);
            }
        }
    }

    /** (I − vvᵀ) M (I − vvᵀ) = M − vqᵀ − qvᵀ, where q = Mv − ½ (vᵀMv) v. */
    private static void reflectBothSides(double[][] lower, double[] v, int size) {
        double[] q = new double[size];
        for (int k = 0; k < size; k++) {
            q[k] = Vector.dot(lower[k], v, k + 1);
            Dense.addScaled(q, v[k], lower[k], k);
        }
        Dense.addScaled(q, -Vector.dot(q, v, size) / 2, v, size);
        for (int k = 0; k < size; k++) {
            Dense.addScaled(lower[k], -v[k], q, k + 1);
            Dense.addScaled(lower[k], -q[k], v, k + 1);
        }
    }

    /** Overwrites x with Qᵀx. */
    public double[] rotate(double[] x) {
        for (int i = x.length - 1; i > 0; i--) {
            Dense.addScaled(x, -Vector.dot(reflections[i], x, i), reflections[i], i);
        }
        return x;
    }

    /** Overwrites x with Qx. */
    public double[] rotateBack(double[] x) {
        for (int i = 1; i < x.length; i++) {
            Dense.addScaled(x, -Vector.dot(reflections[i], x, i), reflections[i], i);
        }
        return x;
    }

    /** Returns the sum of M's diagonal. */
    public double trace() {
        return Arrays.stream(diagonal).sum();
    }

    /** Factors I + τT, which must be positive definite. */
    public Shifted shifted(double tau) {
        return new Shifted(this, tau);
    }

    /** I + τT as LLᵀ, with L bidiagonal. */
    public static final class Shifted {
        private final double[] inverses;
        private final double[] below;

        private Shifted(Tridiagonal matrix, double tau) {
            inverses = new double[matrix.diagonal.length];
            below = new double[inverses.length];
            for (int i = 0; i < inverses.length; i++) {
                below[i] = i == 0 ? 0 : tau * matrix.beside[i] * inverses[i - 1];
                inverses[i] = 1 / Math.sqrt(1 + tau * matrix.diagonal[i] - below[i] * below[i]);
            }
        }

        /** Returns log |I + τT|. */
        public double logDeterminant() {
            return -2 * Arrays.stream(inverses).map(Math::log).sum();
        }

        /** Returns L⁻¹x. */
        public double[] solveLower(double[] x) {
            double[] z = new double[x.length];
            double last = 0;
            for (int i = 0; i < z.length; i++) {
                last = (x[i] - below[i] * last) * inverses[i];
                z[i] = last;
            }
            return z;
        }

        /** Overwrites z with L⁻ᵀz. */
        public double[] solveUpper(double[] z) {
            double carried = 0;
            for (int i = z.length - 1; i >= 0; i--) {
                z[i] = (z[i] - carried) * inverses[i];
                carried = below[i] * z[i];
            }
            return z;
        }
    }
}
