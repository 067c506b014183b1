package occam.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import occam.selection.linear.IntegratedG;
import occam.selection.linear.ZellnerEvidence;
import org.apache.commons.math3.analysis.integration.IterativeLegendreGaussIntegrator;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Zellner's evidence against its definition. */
class DensityTest {
    @Test
    void bayesFactorsAreRatiosOfDenseGaussianDensities() {
        Random random = new Random(3);
        double[][] x = Problems.gaussian(14, 5, random);
        double[] y = Problems.target(x, row -> 3 + row[0] - row[2] + random.nextGaussian());
        RealMatrix features = MatrixUtils.createRealMatrix(x);
        // The flat terms, the intercept and x1, integrate out to leave the density in their orthogonal complement.
        RealMatrix flat = MatrixUtils.createRealMatrix(14, 14);
        flat.setColumn(0, IntStream.range(0, 14).mapToDouble(i -> 1).toArray());
        flat.setColumn(1, features.getColumn(0));
        RealMatrix complement = new SingularValueDecomposition(flat)
                .getU()
                .getSubMatrix(0, 13, 2, 13)
                .transpose();
        RealVector z = complement.operate(MatrixUtils.createRealVector(y));

        ModelAverage average = Problems.select(
                x, y, SelectOptions.DEFAULTS.withG(GPrior.fixed(7)).withAlways(List.of("x1")));

        assertThat(average.topModels(100)).hasSize(16).allSatisfy(model -> {
            int[] columns = model.features().stream()
                    .skip(1)
                    .mapToInt(average.layout()::term)
                    .toArray();
            RealMatrix covariance = MatrixUtils.createRealIdentityMatrix(12);
            if (columns.length > 0) {
                RealMatrix own = complement.multiply(
                        features.getSubMatrix(IntStream.range(0, 14).toArray(), columns));
                RealMatrix prior =
                        MatrixUtils.inverse(own.transpose().multiply(own)).scalarMultiply(7);
                covariance = covariance.add(own.multiply(prior).multiply(own.transpose()));
            }
            LUDecomposition factor = new LUDecomposition(covariance);
            double misfit = z.dotProduct(factor.getSolver().solve(z)) / z.dotProduct(z);
            assertThat(model.logBayesFactor())
                    .isCloseTo(-0.5 * Math.log(factor.getDeterminant()) - 6 * Math.log(misfit), within(1e-10));
        });
    }

    @ParameterizedTest
    @CsvSource({"1, 0.999, 20", "3, 0.5, 46", "12, 0.001, 60", "5, 0.9, 5000", "2, 1e-9, 30", "40, 0.2, 100000"})
    void integratedAndOptimisedEvidenceMatchQuadratureAndAGrid(int rank, double r, long freedom) {
        DoubleUnaryOperator fixed = t -> new ZellnerEvidence.Fixed(Math.exp(t), freedom).logBayesFactor(rank, r);
        double[] grid = IntStream.range(0, 100_000)
                .mapToDouble(i -> -30 + i * 1e-3)
                .map(fixed)
                .toArray();
        double peak = Arrays.stream(grid).max().orElseThrow();
        double half = (freedom + 1) / 2.0;
        DoubleUnaryOperator hyperG = t -> t - Math.log(2) - 1.5 * Math.log1p(Math.exp(t));
        DoubleUnaryOperator zellnerSiow = t -> 0.5 * Math.log(half / Math.PI) - t / 2 - half * Math.exp(-t);

        // The grid's step of 1e-3 leaves its peak low by at most rank × 1e-7.
        assertThat(new ZellnerEvidence.Optimised(new ZellnerEvidence.Fixed(0, freedom)).logBayesFactor(rank, r))
                .isCloseTo(peak, within(1e-5));
        assertThat(IntegratedG.hyperG(freedom).logBayesFactor(rank, r))
                .isCloseTo(
                        peak + logIntegral(t -> fixed.applyAsDouble(t) - peak + hyperG.applyAsDouble(t)), within(1e-8));
        assertThat(IntegratedG.zellnerSiow(freedom, freedom + 1).logBayesFactor(rank, r))
                .isCloseTo(
                        peak + logIntegral(t -> fixed.applyAsDouble(t) - peak + zellnerSiow.applyAsDouble(t)),
                        within(1e-8));
    }

    private static double logIntegral(DoubleUnaryOperator logIntegrand) {
        return Math.log(new IterativeLegendreGaussIntegrator(16, 1e-10, 0, 4, 100)
                .integrate(1_000_000, t -> Math.exp(logIntegrand.applyAsDouble(t)), -30, 70));
    }
}
