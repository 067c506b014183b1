package occam.core.predict;

import java.util.Collections;
import java.util.List;
import occam.core.Require;
import occam.core.Saved;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.probability.PointMass;
import occam.core.probability.StudentT;

/**
 * A Student-t posterior over many weights, small enough to save. Its scale matrix is diag(diagonal) + FᵀF, where F is
 * triangular and each of its entries is a whole number of its column's steps, which takes few digits.
 *
 * @param columns the k feature columns in the model, in increasing order
 * @param centre where each is centred
 * @param mean w₀, then the k weights
 * @param diagonal the k + 1 squared scales that are independent of each other
 * @param steps the unit of each of F's k + 1 columns
 * @param factor the rows of F, each without its trailing zeros
 * @param noiseVariance the squared scale of a row's noise
 * @param degreesOfFreedom of the weights and of predictions
 */
@Saved("compact")
public record CompactPosterior(
        @Saved.Column @Saved.Increasing List<Integer> columns,
        Vector centre,
        Vector mean,
        Vector diagonal,
        Vector steps,
        List<Vector> factor,
        @Saved.Positive double noiseVariance,
        @Saved.Positive(orInfinite = true) double degreesOfFreedom)
        implements LinearPredictor {
    /** Checks that the sizes agree. */
    public CompactPosterior {
        columns = List.copyOf(columns);
        factor = List.copyOf(factor);
        int size = columns.size() + 1;
        centre.requireSize("centre", size - 1);
        mean.requireSize("mean", size);
        diagonal.requireSize("diagonal", size);
        steps.requireSize("steps", size);
        factor.forEach(row -> row.requireSize("a row of factor", Math.min(size, row.size())));
        Require.positive("The noise variance", noiseVariance);
    }

    @Override
    public Distribution coefficient(int column) {
        int at = Collections.binarySearch(columns, column) + 1;
        if (at <= 0) {
            return new PointMass(0);
        }
        double variance = diagonal.get(at);
        for (Vector row : factor) {
            double along = at < row.size() ? row.get(at) * steps.get(at) : 0;
            variance += along * along;
        }
        return StudentT.orPoint(mean.get(at), variance, degreesOfFreedom);
    }

    @Override
    public Distribution combination(double[] basis, double addedVariance) {
        double location = 0;
        double variance = 0;
        for (int j = 0; j < basis.length; j++) {
            location += basis[j] * mean.get(j);
            variance += basis[j] * basis[j] * diagonal.get(j);
        }
        Vector inSteps = Vector.tabulate(basis.length, j -> basis[j] * steps.get(j));
        for (Vector row : factor) {
            double along = row.dot(inSteps);
            variance += along * along;
        }
        return StudentT.orPoint(location, Math.max(0, variance) + addedVariance, degreesOfFreedom);
    }
}
