package occam.core.glm;

import java.util.Optional;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;

/**
 * Derivatives once other parameters are put at their peak. That takes BᵀS⁻¹B from the curvature, where S is their own and B is that between them and the weights.
 *
 * @param loadings the columns of B
 * @param step the Newton step that the parameters have left to take
 * @param taken BᵀS⁻¹B
 * @param peak the point at which their likelihood is settled, if that has changed
 */
@SuppressWarnings("ArrayRecordComponent")
record Eliminated(
        Derivatives given,
        double value,
        double logOccam,
        double[][] loadings,
        double[] step,
        Matrix.Entries taken,
        Optional<Point> peak)
        implements Derivatives {
    @Override
    public double gradient(int index) {
        return given.gradient(index) - Vector.dot(loadings[index], step, step.length);
    }

    @Override
    public double curvature(int first, int second) {
        return given.curvature(first, second) - taken.get(first, second);
    }

    @Override
    public Point settled(Point asked) {
        return peak.orElse(asked);
    }
}
