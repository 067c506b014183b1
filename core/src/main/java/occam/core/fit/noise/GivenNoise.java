package occam.core.fit.noise;

import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NoiseLaw;
import occam.core.stats.ColumnProducts.Shape;
import occam.core.stats.CrossProducts;

/** B = β times a given matrix. */
public final class GivenNoise implements NoiseForm {

    private final Dataset data;
    private final Cholesky factor;
    private final double typicalVariance;

    public GivenNoise(NoiseSetting setting) {
        data = setting.data();
        Matrix.Entries covariance = setting.givenCovariance().get();
        factor = Dense.factor(data.size(), covariance);
        typicalVariance = IntStream.range(0, data.size())
                        .mapToDouble(i -> covariance.get(i, i))
                        .sum()
                / data.size();
    }

    @Override
    public CrossProducts products(double[] theta, int[] columns, Execution execution) {
        return Whitening.products(data, columns, shape(theta), execution);
    }

    @Override
    public Shape shape(double[] theta) {
        return new Shape(-factor.logDeterminant(), factor::solveLower);
    }

    /** The matrix says nothing about new rows, so they are independent, with the mean variance of the rows seen. */
    @Override
    public NoiseLaw law(double[] theta, int[] columns, LinearPredictor leading) {
        return new NoiseLaw.Constant(typicalVariance);
    }
}
