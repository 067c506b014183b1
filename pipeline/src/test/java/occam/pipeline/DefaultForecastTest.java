package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.fit.FitOptions;
import occam.core.fit.WeightPrior;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.CompactPosterior;
import occam.core.predict.PooledPredictor;
import occam.core.table.MemoryTable;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import occam.selection.SelectOptions;
import org.apache.commons.math3.stat.regression.OLSMultipleLinearRegression;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefaultForecastTest {
    private final Random random = new Random(2);

    private double[][] normals(int rows, int columns) {
        return Dense.tabulate(rows, columns, (i, j) -> random.nextGaussian());
    }

    private Problem problem(double[][] x, ToDoubleFunction<double[]> signal, double sd) {
        return Problem.of(
                MemoryTable.of(
                        x,
                        Arrays.stream(x)
                                .mapToDouble(row -> signal.applyAsDouble(row) + sd * random.nextGaussian())
                                .toArray()),
                "y");
    }

    private static double weak(double[] row) {
        return 0.2 * Arrays.stream(row).sum();
    }

    private static double error(Model model, double[][] x, ToDoubleFunction<double[]> signal) {
        return Math.sqrt(Arrays.stream(x)
                        .mapToDouble(row -> Math.pow(model.mean(row) - signal.applyAsDouble(row), 2))
                        .sum()
                / x.length);
    }

    @Test
    void manyWeakEffectsAreForecastAsByRidgeAndTheBestModelIsSaidToFallShort() {
        Problem problem = problem(normals(120, 40), DefaultForecastTest::weak, 1);
        Selection selection = Occam.select(problem, SelectOptions.DEFAULTS);
        double[][] fresh = normals(300, 40);
        assertThat(selection.shortfall().orElseThrow()).isLessThan(0.85);
        assertThat(error(selection.model(), fresh, DefaultForecastTest::weak))
                .isLessThan(
                        1.05 * error(Occam.fit(problem, FitOptions.DEFAULTS).model(), fresh, DefaultForecastTest::weak))
                .isLessThan(0.8 * error(selection.model().best(), fresh, DefaultForecastTest::weak));
        assertThat(selection.bestModel().selected()).isEqualTo(selection.model().selected());
        assertThat(Occam.fit(problem, FitOptions.DEFAULTS.withWeightPrior(WeightPrior.MIXED))
                        .model()
                        .predictor())
                .isEqualTo(selection.model().predictor());
    }

    @ParameterizedTest
    @CsvSource({"0", "2"})
    void aBestModelThatMissesNothingGetsNoNote(double slope) {
        Selection selection = Occam.select(problem(normals(200, 12), row -> slope * row[3], 1), SelectOptions.DEFAULTS);
        assertThat(selection.model().predictor()).isInstanceOf(CompactPosterior.class);
        assertThat(selection.shortfall()).isEmpty();
    }

    @Test
    void keepingByTheForecastStopsAtTheFirstSetThatRetainsTheShare() {
        double[][] x = normals(120, 14);
        Arrays.stream(x).forEach(row -> row[13] = row[0]);
        Model saved = Model.fromJson(Occam.select(problem(x, DefaultForecastTest::weak, 0.5), SelectOptions.DEFAULTS)
                .model()
                .toJson());
        for (double share : new double[] {0.3, 0.9, 0.99}) {
            List<String> kept = saved.keep(Keep.parse("forecast:" + share)).selected();
            assertThat(retained(saved, x, kept)).isGreaterThanOrEqualTo(share);
            for (String name : kept) {
                assertThat(retained(
                                saved,
                                x,
                                kept.stream()
                                        .filter(other -> !other.equals(name))
                                        .toList()))
                        .isLessThan(share);
            }
        }
        assertThat(saved.keep(Keep.ALL.withForecast(1)).selected()).hasSize(13);
    }

    /** The R² of the forecasts' least-squares fit on these features. */
    private static double retained(Model model, double[][] x, List<String> features) {
        OLSMultipleLinearRegression projection = new OLSMultipleLinearRegression();
        projection.newSampleData(
                Arrays.stream(x).mapToDouble(model::mean).toArray(),
                Dense.tabulate(
                        x.length, features.size(), (i, j) -> x[i][model.inputs().indexOf(features.get(j))]));
        return projection.calculateRSquared();
    }

    @Test
    void nearCopiesAndExactFitsKeepTheirDigits() {
        double[][] x = normals(200, 12);
        for (double[] row : x) {
            row[0] = 1.7e9 + 1e6 * row[0];
            row[1] = row[0] + 10 * row[1];
        }
        ToDoubleFunction<double[]> duration = row -> row[1] - row[0];
        assertThat(error(
                        Occam.select(problem(x, duration, 1), SelectOptions.DEFAULTS)
                                .model(),
                        x,
                        duration))
                .isLessThan(0.3);
        ToDoubleFunction<double[]> exact = row -> row[4] - 2 * row[7];
        Model leak = Occam.select(problem(x, exact, 0), SelectOptions.DEFAULTS).model();
        assertThat(error(leak, x, exact)).isLessThan(1e-6);
        assertThat(leak.predict(x[0]).sd()).isLessThan(1e-4);
    }

    @ParameterizedTest
    @CsvSource({"g, n", "stored, 50", "max-size, 2", "weight-prior, scalar", "prior-inclusion, x1=0.9"})
    void optionsAboutTheSubsetsOrTheirPriorKeepTheAverageOfSubsets(String option, String value) {
        Model model = Occam.select(
                        problem(normals(40, 4), row -> row[0], 1), SelectOptions.DEFAULTS.with(option, value))
                .model();
        assertThat(model.predictor()).isInstanceOf(PooledPredictor.class);
        assertThat(model.keep(Keep.ALL.withForecast(0.5)).selected()).containsExactly("x1");
    }

    @Test
    void theMixedPriorRefusesWhatItWouldIgnore() {
        Problem problem = problem(normals(30, 3), row -> row[0], 1);
        assertThatThrownBy(() -> Occam.fit(
                        problem,
                        FitOptions.DEFAULTS.withWeightPrior(WeightPrior.MIXED).withBeta(2)))
                .hasMessageContaining("takes no");
        assertThatThrownBy(() -> Occam.select(problem, SelectOptions.DEFAULTS.withWeightPrior(WeightPrior.MIXED)))
                .hasMessageContaining("only fit takes");
    }

    private Model ofLevels(String[] labels, double[] x, double[] y) {
        return Occam.select(
                        MemoryTable.builder()
                                .labels("store", labels)
                                .numbers("x", x)
                                .numbers("y", y)
                                .build(),
                        "y")
                .model();
    }

    @Test
    void theBaselineIsALevelLikeAnyOtherAndAMeanMakesNoGarbage() {
        String[] labels = IntStream.range(0, 60).mapToObj(i -> "s" + i % 6).toArray(String[]::new);
        double[] x = normals(1, 60)[0];
        double[] y = Vector.tabulate(60, i -> x[i] + 0.4 * (i % 6) + random.nextGaussian())
                .toArray();
        Model model = ofLevels(labels, x, y);
        Model renamed = ofLevels(
                Arrays.stream(labels).map(label -> label.replace("s0", "z")).toArray(String[]::new), x, y);
        Map<String, Object> row = Map.of("store", "s0", "x", 1.5);
        assertThat(renamed.encoding().layout()).isNotEqualTo(model.encoding().layout());
        assertThat(renamed.mean(Map.of("store", "z", "x", 1.5)))
                .isCloseTo(model.predict(row).mean(), within(1e-9));
        for (Map<String, Object> other :
                List.<Map<String, Object>>of(row, Map.of("store", "new", "x", 1), Map.of("STORE", "s3", "x", "2"))) {
            assertThat(model.mean(other)).isCloseTo(model.predict(other).mean(), within(1e-12));
        }
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        double sum = 0;
        for (int i = 0; i < 10_000; i++) {
            sum += model.mean(row);
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(10_000);
        assertThat(sum / 10_000).isCloseTo(model.mean(row), within(1e-9));
    }
}
