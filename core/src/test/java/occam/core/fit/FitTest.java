package occam.core.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.predict.NewRow;
import occam.core.probability.Distribution;
import org.apache.commons.math3.stat.regression.OLSMultipleLinearRegression;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FitTest {
    private static final int TARGET = 6;
    private static final int WEIGHT = 7;
    private static final Dataset DATA = Cases.draw(60, 6, Noise.Kind.AR1, 1);
    private static final FitOptions ARD = FitOptions.DEFAULTS.withWeightPrior(WeightPrior.DIAGONAL);

    @Test
    void thePartsOfTheEvidenceFollowTheirDefinitions() {
        Fit fit = Cases.fit(DATA, FitOptions.DEFAULTS.withAlpha(2).withBeta(0.7));
        double dataEnergy = 0.7 * fit.residuals(DATA).dot(fit.residuals(DATA)) / 2;
        double weightEnergy = 0;
        double gamma = 6;
        for (int j = 0; j < 6; j++) {
            weightEnergy += Math.pow(fit.mostProbable().get(j) * fit.prior().scale(j), 2);
            gamma -= 2 * fit.covariance(j, j) * Math.pow(fit.prior().scale(j), 2);
        }
        assertThat(fit.dataEnergy()).isCloseTo(dataEnergy, within(1e-10));
        assertThat(fit.weightEnergy()).isCloseTo(weightEnergy, within(1e-10));
        assertThat(fit.effectiveParameters()).isCloseTo(gamma, within(1e-10));
        assertThat(fit.logLikelihood()).isCloseTo(30 * Math.log(0.7 / (2 * Math.PI)) - dataEnergy, within(1e-10));
        assertThat(fit.logLikelihood() + fit.logOccamFactor()).isCloseTo(fit.logEvidence(), within(1e-12));
        assertThat(fit.surface().logEvidence(3, 0.5))
                .isCloseTo(
                        Cases.fit(DATA, FitOptions.DEFAULTS.withAlpha(6).withBeta(0.35))
                                .logEvidence(),
                        within(1e-10));
    }

    @Test
    void theLikeliestWeightsAreThoseOfLeastSquares() {
        OLSMultipleLinearRegression peer = new OLSMultipleLinearRegression();
        peer.newSampleData(
                DATA.target(), IntStream.range(0, 60).mapToObj(DATA::features).toArray(double[][]::new));
        double[] expected = Cases.array(6, j -> peer.estimateRegressionParameters()[j + 1]);
        FitOptions options = ARD.withAlways(List.of("x3")).with("prior-mean", "x1=4");
        assertThat(Cases.fit(DATA, options).maximumLikelihood().orElseThrow().toArray())
                .containsExactly(expected, within(1e-10));
        assertThat(Cases.fit(Cases.head(DATA, 5), ARD).maximumLikelihood()).isEmpty();
    }

    /** Fixing a value at its optimum must leave the others at theirs. */
    @ParameterizedTest
    @CsvSource({
        "AR1,rho",
        "CLUSTERS,rho",
        "ROBUST,nu",
        "KERNEL,range",
        "KERNEL,nugget",
        "GROUPS,ratio[2]",
        "VARIANCE,slope[east]"
    })
    void anyHyperparameterCanBeFixed(Noise.Kind kind, String name) {
        Dataset data = Cases.draw(60, 4, kind, 2);
        FitOptions options = FitOptions.DEFAULTS.withNoise(Cases.noise(kind, 60));
        Fit free = Cases.fit(data, options);
        double best = free.noise().parameters().getOrDefault(name, Double.NaN);
        for (FitOptions held : List.of(
                options.withFix(name, best),
                options.withBeta(free.noise().precision()),
                options.withAlpha(free.prior().alpha().orElseThrow()))) {
            assertThat(Cases.fit(data, held).logEvidence()).isCloseTo(free.logEvidence(), within(1e-6));
        }
        Fit moved = Cases.fit(data, options.withFix(name, 1.2 * best));
        assertThat(moved.noise().parameters().get(name)).isCloseTo(1.2 * best, withinPercentage(1e-10));
        assertThat(moved.logEvidence()).isLessThan(free.logEvidence());
        assertThat(moved.noise().freeParameters()).isEqualTo(free.noise().freeParameters() - 1);
    }

    @Test
    void someOfADiagonalCanBeFixed() {
        Fit free = Cases.fit(DATA, ARD);
        Fit held = Cases.fit(
                DATA,
                ARD.withAlpha(Values.NONE.with("x1", free.prior().precision(0).orElseThrow())));
        assertThat(held.logEvidence()).isCloseTo(free.logEvidence(), within(1e-8));
        assertThat(Cases.fit(DATA, ARD.with("alpha", "3,3,3,3,3,3")).logEvidence())
                .isCloseTo(Cases.fit(DATA, FitOptions.DEFAULTS.withAlpha(3)).logEvidence(), within(1e-8));
    }

    @ParameterizedTest
    @EnumSource(
            names = {"MATRIX", "MIXED"},
            mode = EnumSource.Mode.EXCLUDE)
    void unitsAndOriginsChangeNothing(WeightPrior.Kind prior) {
        Dataset small = Cases.with(DATA, 0, i -> DATA.column(0)[i] * 1e-6);
        Dataset far = Cases.with(small, 2, i -> DATA.column(2)[i] + 1e9);
        Dataset changed = Cases.with(far, TARGET, i -> DATA.target()[i] * 1e6);
        for (Noise noise : List.of(Noise.SCALAR, Noise.AR1, Noise.groups("group"), Noise.clusters("cluster"))) {
            FitOptions options =
                    FitOptions.DEFAULTS.withWeightPrior(Cases.prior(prior, 6)).withNoise(noise);
            Fit before = Cases.fit(DATA, options);
            Fit after = Cases.fit(changed, options);
            // Adding 10⁹ rounds the column to 1e-7, and a search leaves its optimum uncertain by about 1e-5.
            assertThat(after.logEvidence()).isCloseTo(before.logEvidence() - 59 * Math.log(1e6), within(1e-5));
            assertThat(after.predictor().usedColumns())
                    .isEqualTo(before.predictor().usedColumns());
            assertThat(after.coefficient(0).mean())
                    .isCloseTo(1e12 * before.coefficient(0).mean(), withinPercentage(1e-2));
        }
    }

    @Test
    void aForecastIsTheSameWhenAFeatureSitsNear500() {
        Dataset shifted = Cases.with(DATA, 1, i -> DATA.column(1)[i] + 500);
        Distribution near = Cases.fit(DATA, FitOptions.DEFAULTS).predictor().predict(Cases.newRow(DATA, 7, 0));
        Distribution far = Cases.fit(shifted, FitOptions.DEFAULTS).predictor().predict(Cases.newRow(shifted, 7, 0));
        assertThat(far.mean()).isCloseTo(near.mean(), within(1e-10));
        assertThat(far.variance()).isCloseTo(near.variance(), within(1e-10));
    }

    @ParameterizedTest
    @CsvSource({"6", "510"})
    void weightsThatAreAllTenAreWeightsThatAreAllOne(int features) {
        Dataset data = Cases.with(Cases.draw(30, features, Noise.Kind.SCALAR, 1), features + 1, i -> i == 29 ? 0 : 10);
        Fit weighted = Cases.fit(data, FitOptions.DEFAULTS.withNoise(Noise.weights("w")));
        Fit plain = Cases.fit(Cases.head(data, 29), FitOptions.DEFAULTS);
        assertThat(weighted.rows()).isEqualTo(29);
        assertThat(weighted.logEvidence()).isCloseTo(plain.logEvidence(), within(1e-9));
        assertThat(weighted.predictor().predict(Cases.newRow(data, 3, 0)).sd())
                .isCloseTo(plain.predictor().predict(Cases.newRow(data, 3, 0)).sd(), within(1e-9));
    }

    @ParameterizedTest
    @EnumSource(names = "MIXED", mode = EnumSource.Mode.EXCLUDE)
    void aTargetThatNoFeatureTouchesSwitchesThemAllOff(WeightPrior.Kind prior) {
        double[][] x = {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
        Fit fit = Cases.fit(
                Dataset.of(x, new double[] {4, 2, 2, 4}), FitOptions.DEFAULTS.withWeightPrior(Cases.prior(prior, 2)));
        Distribution forecast = fit.predictor().predict(NewRow.of(5, 5));
        assertThat(fit.mostProbable().toArray()).containsOnly(0);
        assertThat(forecast.mean()).isCloseTo(3, within(1e-12));
        assertThat(forecast.variance()).isCloseTo(4.0 / 3 * (1 + 1.0 / 4), within(1e-12));
    }

    @ParameterizedTest
    @EnumSource(
            names = {"MATRIX", "MIXED"},
            mode = EnumSource.Mode.EXCLUDE)
    void theNoisePrecisionDoesNotRunAwayOnWideData(WeightPrior.Kind prior) {
        Random random = new Random(11);
        double[][] x =
                Matrix.tabulate(200, 2000, (i, j) -> random.nextGaussian()).toArrays();
        double[] y = Cases.array(
                200,
                i -> IntStream.range(0, 10).mapToDouble(j -> x[i][j]).sum() + random.nextGaussian() / Math.sqrt(0.3));
        Fit fit = Cases.fit(Dataset.of(x, y), FitOptions.DEFAULTS.withWeightPrior(Cases.prior(prior, 1)));
        assertThat(fit.noise().precision()).isBetween(0.05, 1.5);
        assertThat(fit.noise().identified()).isFalse();
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("unidentified"));
    }

    /** With few features these forms sum fixed parts, and a given matrix whitens the rows. */
    @Test
    void theLinearTimeFormsEqualTheirMatrices() {
        Dataset data = Cases.draw(140, 3, Noise.Kind.AR1, 4)
                .rows(IntStream.range(0, 140)
                        .filter(i -> i % 17 != 3 && i != 55)
                        .toArray());
        double[] cluster = data.role("cluster");
        assertSame(data, Noise.AR1, (i, j) -> Math.pow(0.9, (double) Math.abs(data.sourceRow(i) - data.sourceRow(j))));
        assertSame(data, Noise.clusters("cluster"), (i, j) -> i == j ? 1 : cluster[i] == cluster[j] ? 0.9 : 0);
    }

    private static void assertSame(Dataset data, Noise form, Matrix.Entries covariance) {
        Fit quick = Cases.fit(data, FitOptions.DEFAULTS.withNoise(form).withFix("rho", 0.9));
        Noise given =
                Noise.matrix(Matrix.ofRows(Dense.factor(data.size(), covariance).inverse()));
        Fit dense = Cases.fit(data, FitOptions.DEFAULTS.withNoise(given));
        assertThat(quick.logEvidence()).isCloseTo(dense.logEvidence(), within(1e-9));
        assertThat(quick.intercept().mean()).isCloseTo(dense.intercept().mean(), within(1e-9));
    }

    @ParameterizedTest
    @EnumSource(names = {"WEIGHTS", "GROUPS", "AR1", "CLUSTERS"})
    void threadsChangeNoDigit(Noise.Kind kind) {
        Dataset data = Cases.draw(20_000, 10, kind, 1);
        FitOptions options = FitOptions.DEFAULTS.withNoise(Cases.noise(kind, 0));
        assertThat(Fit.of(data, options, Execution.DEFAULTS.withThreads(3)).predictor())
                .isEqualTo(Cases.fit(data, options).predictor());
    }

    @Test
    void anUnfinishedSearchSaysSo() {
        Fit fit = Cases.fit(
                Cases.draw(60, 4, Noise.Kind.ROBUST, 1),
                FitOptions.DEFAULTS.withNoise(Noise.ROBUST).withMaxIterations(1));
        assertThat(fit.converged()).isFalse();
        assertThat(fit.warnings()).singleElement().asString().contains("--max-iterations");
    }

    @ParameterizedTest
    // Known variances are not estimated, and these rows have no batches.
    @EnumSource(
            names = {"KNOWN", "BATCHES"},
            mode = EnumSource.Mode.EXCLUDE)
    void anExactFitIsReportedAsALeak(Noise.Kind kind) {
        Dataset exact = Cases.with(DATA, TARGET, i -> 3 * DATA.column(1)[i] + 1);
        for (WeightPrior.Kind prior : Cases.PRIORS) {
            Fit fit = Cases.fit(
                    exact,
                    FitOptions.DEFAULTS.withWeightPrior(Cases.prior(prior, 6)).withNoise(Cases.noise(kind, 60)));
            assertThat(fit.coefficient(1).mean()).as("%s", prior).isCloseTo(3, within(1e-6));
            assertThat(fit.logEvidence()).isFinite();
            assertThat(fit.warnings()).as("%s", prior).anyMatch(warning -> warning.contains("leak"));
        }
    }

    @Test
    void aBadMatrixOrWeightIsNamed() {
        for (int size : new int[] {6, 60}) {
            assertRefused(size, Cases.banded(size - 1), "wrong size");
            assertRefused(
                    size, Matrix.tabulate(size, size, (i, j) -> i == j ? 2 : i == j + 1 ? 0.5 : 0), "not symmetric");
            assertRefused(size, Matrix.tabulate(size, size, (i, j) -> i == j ? 1 : 2), "not positive definite");
        }
        assertThatThrownBy(() -> Cases.fit(
                        Cases.with(DATA, WEIGHT, i -> i == 4 ? -1 : 1),
                        FitOptions.DEFAULTS.withNoise(Noise.weights("w"))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("row 5", "negative");
    }

    private static void assertRefused(int size, Matrix matrix, String reason) {
        FitOptions options = size == 6
                ? FitOptions.DEFAULTS.withWeightPrior(WeightPrior.matrix(matrix))
                : FitOptions.DEFAULTS.withNoise(Noise.matrix(matrix));
        assertThatThrownBy(() -> Cases.fit(DATA, options))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aDenseFormRefusesTooManyRows() {
        Dataset data = Cases.draw(GivenMatrix.MAX_SIZE + 1, 1, Noise.Kind.SCALAR, 1);
        assertThatThrownBy(() -> Cases.fit(data, FitOptions.DEFAULTS.withNoise(Noise.kernel("east"))))
                .hasMessageContaining("at most 3,000 rows");
    }

    @ParameterizedTest
    @CsvSource({
        "fix,rho=0.5,nothing for it to fix",
        "g,10,has no g",
        "alpha,x1=2,takes one withAlpha",
        "prior-mean,x9=1,no feature column"
    })
    void aValueThatWouldBeIgnoredIsRefused(String option, String text, String reason) {
        assertThatThrownBy(() -> Cases.fit(
                        DATA,
                        FitOptions.DEFAULTS.withWeightPrior(WeightPrior.SCALAR).with(option, text)))
                .hasMessageContaining(reason);
    }
}
