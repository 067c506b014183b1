package occam.core.fit;

import java.util.Map;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.predict.NoiseLaw;
import occam.core.stats.ColumnProducts.Shape;
import occam.core.stats.CrossProducts;

/** B = β times a given matrix. Rows that were dropped from the table are taken out through its covariance. */
final class GivenNoise implements NoiseForm {
    private final Dataset data;
    private final Cholesky factor;
    private final double typicalVariance;

    GivenNoise(Dataset data, GivenMatrix given) {
        this.data = data;
        int rows = data.size();
        boolean asUsed = given.size() == rows;
        long tableRows =
                IntStream.range(0, rows).mapToLong(data::sourceRow).max().orElse(0) + 1;
        if (!asUsed && given.size() != tableRows) {
            throw given.wrongSize(rows, "usable rows");
        }
        int[] at = IntStream.range(0, rows)
                .map(i -> asUsed ? i : (int) data.sourceRow(i))
                .toArray();
        double[][] covariance = given.covariance();
        factor = Dense.factor(rows, (i, j) -> covariance[at[i]][at[j]]);
        typicalVariance = IntStream.of(at).mapToDouble(i -> covariance[i][i]).sum() / rows;
    }

    @Override
    public double[] start() {
        return new double[0];
    }

    @Override
    public int freeParameters() {
        return 0;
    }

    @Override
    public CrossProducts products(double[] theta, int[] columns, Execution execution) {
        return Whitening.products(data, columns, new Shape(-factor.logDeterminant(), factor::solveLower), execution);
    }

    @Override
    public boolean maximise(Climb climb) {
        return true;
    }

    @Override
    public Map<String, Double> describe(double[] theta, double beta) {
        return Map.of();
    }

    /** The matrix says nothing about new rows, so they are independent, with the mean variance of the rows seen. */
    @Override
    public NoiseLaw law(double[] theta, int[] columns) {
        return new NoiseLaw.Constant(typicalVariance);
    }
}
