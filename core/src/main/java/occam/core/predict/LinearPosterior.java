package occam.core.predict;

import java.util.List;
import occam.core.Require;
import occam.core.Saved;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.probability.PointMass;
import occam.core.probability.StudentT;

/**
 * The posterior of one regression y = w₀ + Σ wⱼ (xⱼ − centreⱼ) + noise, in the user's units: a multivariate Student-t,
 * or a normal if the degrees of freedom are infinite. Keeping the centre avoids cancellation when x is far from zero.
 * A model without an intercept has a zero centre, w₀ = 0 and a zero first row of {@code scale}.
 *
 * @param columns the k feature columns in the model
 * @param centre where each is centred
 * @param mean w₀, then the k weights
 * @param scale their (k + 1) × (k + 1) scale matrix, which in the normal case is their covariance
 * @param noiseVariance the squared scale of a row's noise
 * @param degreesOfFreedom of the weights and of predictions
 */
@Saved("linear")
public record LinearPosterior(
        @Saved.Column List<Integer> columns,
        Vector centre,
        Vector mean,
        @Saved.Variances Matrix scale,
        @Saved.Positive double noiseVariance,
        @Saved.Positive(orInfinite = true) double degreesOfFreedom)
        implements LinearPredictor {
    /** Checks that the sizes agree. */
    public LinearPosterior {
        columns = List.copyOf(columns);
        int size = columns.size() + 1;
        centre.requireSize("centre", size - 1);
        mean.requireSize("mean", size);
        scale.requireSize("scale", size, size);
        Require.positive("The noise variance", noiseVariance);
    }

    @Override
    public Distribution coefficient(int column) {
        int at = columns.indexOf(column) + 1;
        return at == 0 ? new PointMass(0) : StudentT.orPoint(mean.get(at), scale.get(at, at), degreesOfFreedom);
    }

    @Override
    public Distribution combination(double[] basis, double addedVariance) {
        double location = 0;
        for (int j = 0; j < basis.length; j++) {
            location += basis[j] * mean.get(j);
        }
        return StudentT.orPoint(location, Math.max(0, scale.quadraticForm(basis)) + addedVariance, degreesOfFreedom);
    }
}
