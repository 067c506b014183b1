package occam.core.predict;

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

    /** Returns the posterior with the mean and covariance of a mixture of these, which have the same columns. */
    public static LinearPosterior matching(Vector shares, List<LinearPosterior> parts) {
        LinearPosterior first = parts.get(0);
        int size = first.mean.size();
        double[] mean = new double[size];
        double[][] scale = new double[size][size];
        double[][] means = new double[parts.size()][];
        double noise = 0;
        for (int p = 0; p < means.length; p++) {
            LinearPosterior part = parts.get(p);
            // The fitted value at the first one's centre.
            double[] basis = Dense.tabulate(size, j -> j == 0 ? 1 : first.centre.get(j - 1) - part.centre.get(j - 1));
            double[][] own = part.scale.toArrays();
            double[] moved = Dense.addCombination(new double[size], basis, own);
            moved[0] = Vector.dot(moved, basis, size);
            own[0] = moved;
            means[p] = part.mean.toArray();
            means[p][0] = Vector.dot(means[p], basis, size);
            for (int i = 0; i < size; i++) {
                own[i][0] = moved[i];
                Dense.addScaled(scale[i], shares.get(p), own[i], size);
            }
            Dense.addScaled(mean, shares.get(p), means[p], size);
            noise += shares.get(p) * part.noiseVariance;
        }
        for (int p = 0; p < means.length; p++) {
            Dense.addScaled(means[p], -1, mean, size);
            for (int i = 0; i < size; i++) {
                Dense.addScaled(
                        scale[i], shares.get(p) * (1 - 2 / first.degreesOfFreedom) * means[p][i], means[p], size);
            }
        }
        return new LinearPosterior(
                first.columns, first.centre, Vector.of(mean), Matrix.ofRows(scale), noise, first.degreesOfFreedom);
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
