package occam.multilevel;

import java.util.Arrays;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Vector;
import org.apache.commons.numbers.gamma.LogGamma;

/** A block's evidence by another route: the multivariate Student-t density of y, with scale (b/a)(I + ZA⁻¹Zᵀ). */
public final class DenseEvidence {
    private final Hyperparameters prior;
    private final double[][] columns;
    private final double[] y;
    private final double logScale;

    public DenseEvidence(Dataset data, Hyperparameters prior) {
        this.prior = prior;
        this.columns = IntStream.range(0, data.layout().width())
                .mapToObj(j -> standardised(data.column(j)))
                .toArray(double[][]::new);
        this.y = standardised(data.target());
        this.logScale = Math.log(sd(data.target()));
    }

    public double of(int[] rows) {
        int n = rows.length;
        Cholesky factor =
                Cholesky.of(n, (i, j) -> covariance(rows[i], rows[j]), 1e-15).orElseThrow();
        double[] white =
                factor.solveLower(Arrays.stream(rows).mapToDouble(row -> y[row]).toArray());
        double squares = Vector.dot(white, white, n) + n * prior.roundingVariance();
        double a = prior.shape();
        double b = prior.rate();
        return LogGamma.value(a + n / 2.0)
                - LogGamma.value(a)
                - n / 2.0 * Math.log(2 * Math.PI * b)
                - factor.logDeterminant() / 2
                - (a + n / 2.0) * Math.log1p(squares / (2 * b))
                - n * logScale;
    }

    /** Returns the sum over the blocks that the labels give. */
    public double ofLabels(int[] labels) {
        return Arrays.stream(labels)
                .distinct()
                .mapToDouble(block -> of(IntStream.range(0, labels.length)
                        .filter(row -> labels[row] == block)
                        .toArray()))
                .sum();
    }

    private double covariance(int i, int j) {
        double sum = (i == j ? 1 : 0) + 1 / prior.interceptPrecision();
        for (double[] column : columns) {
            sum += column[i] * column[j] / prior.slopePrecision();
        }
        return sum;
    }

    private static double[] standardised(double[] values) {
        double mean = Arrays.stream(values).average().orElseThrow();
        double sd = sd(values);
        return Arrays.stream(values).map(value -> (value - mean) / sd).toArray();
    }

    private static double sd(double[] values) {
        double mean = Arrays.stream(values).average().orElseThrow();
        return Math.sqrt(Arrays.stream(values)
                .map(value -> (value - mean) * (value - mean))
                .average()
                .orElseThrow());
    }
}
