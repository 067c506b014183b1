package occam.core.predict;

import java.util.Collections;
import java.util.List;
import occam.core.Require;
import occam.core.Saved;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.probability.PointMass;
import occam.core.probability.StudentT;

/**
 * A normal posterior over more weights than there are rows. Its covariance, diag(diagonal) + directionsᵀ core
 * directions, is never formed.
 *
 * @param columns the k feature columns in the model, in increasing order
 * @param centre where each is centred
 * @param mean w₀, then the k weights
 * @param diagonal the k + 1 variances that hold where the data say nothing
 * @param directions r × (k + 1), the directions in which the data change them
 * @param core r × r, the change
 * @param noiseVariance the variance of a row's noise
 */
@Saved("low-rank")
public record LowRankPosterior(
        @Saved.Column @Saved.Increasing List<Integer> columns,
        Vector centre,
        Vector mean,
        Vector diagonal,
        Matrix directions,
        Matrix core,
        @Saved.Positive double noiseVariance)
        implements LinearPredictor {
    /** Checks that the sizes agree. */
    public LowRankPosterior {
        columns = List.copyOf(columns);
        int size = columns.size() + 1;
        centre.requireSize("centre", size - 1);
        mean.requireSize("mean", size);
        diagonal.requireSize("diagonal", size);
        directions.requireSize("directions", directions.rows(), size);
        core.requireSize("core", directions.rows(), directions.rows());
        Require.positive("The noise variance", noiseVariance);
    }

    @Override
    public Distribution coefficient(int column) {
        int at = Collections.binarySearch(columns, column) + 1;
        if (at <= 0) {
            return new PointMass(0);
        }
        double[] along = Dense.tabulate(core.rows(), r -> directions.get(r, at));
        return StudentT.orPoint(mean.get(at), diagonal.get(at) + core.quadraticForm(along), Double.POSITIVE_INFINITY);
    }

    @Override
    public Distribution combination(double[] basis, double addedVariance) {
        double location = 0;
        double variance = 0;
        for (int j = 0; j < basis.length; j++) {
            location += basis[j] * mean.get(j);
            variance += basis[j] * basis[j] * diagonal.get(j);
        }
        double[] along = new double[core.rows()];
        for (int r = 0; r < along.length; r++) {
            for (int j = 0; j < basis.length; j++) {
                along[r] += directions.get(r, j) * basis[j];
            }
        }
        return StudentT.orPoint(
                location, Math.max(0, variance + core.quadraticForm(along)) + addedVariance, Double.POSITIVE_INFINITY);
    }
}
