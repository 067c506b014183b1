package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.core.linalg.Matrix;
import occam.core.probability.Distribution;
import occam.core.stats.Statistics;
import occam.selection.RankedModel;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds selection under other hypotheses to one fit for each subset. Fits are held to the dense formulas in core. */
class SelectingTest {
    private static final int ROWS = 80;
    private static final Matrix GIVEN = Matrix.tabulate(4, 4, (i, j) -> i == j ? 2 + i : 0.8);

    /** x1 and x2 matter, every column drifts, and the noise is AR(1). */
    private static Dataset drifting(long seed, int features) {
        Random random = new Random(seed * 7919);
        double[][] x = new double[ROWS][features];
        double[] y = new double[ROWS];
        double noise = 0;
        for (int i = 0; i < ROWS; i++) {
            for (int j = 0; j < features; j++) {
                x[i][j] = (i == 0 ? 0 : 0.8 * x[i - 1][j]) + (j + 1) * random.nextGaussian();
            }
            noise = 0.85 * noise + random.nextGaussian();
            y[i] = x[i][0] - 0.4 * x[i][1] + noise;
        }
        return Dataset.of(x, y);
    }

    @ParameterizedTest
    @CsvSource({
        "scalar, scalar, min-g, 80",
        "scalar, scalar, min-g, 0",
        "scalar, ar1, alpha, 0.5",
        "scalar, ar1, always, x3",
        "diagonal, scalar, min-g, 0",
        "diagonal, ar1, min-g, 80",
        "full, scalar, no-intercept, true",
        "matrix, scalar, alpha, 1",
        "matrix, ar1, min-g, 80",
        "zellner, ar1, min-g, 80",
        "zellner, scalar, beta, 0.4",
        "zellner, ar1, prior-mean, x1=0.5"
    })
    void everySubsetHasTheEvidenceOfItsOwnFit(String form, String noise, String option, String text) {
        Dataset data = drifting(1, 4);
        WeightPrior prior = form.equals("matrix") ? WeightPrior.matrix(GIVEN) : WeightPrior.parse(form);
        SelectOptions options = SelectOptions.DEFAULTS
                .withWeightPrior(prior)
                .with("noise", noise)
                .with(option, text)
                .with("model-prior", "uniform")
                .withTop(16);
        Selection selection = Occam.select(Problem.of(data), options);
        FitOptions free = FitOptions.DEFAULTS
                .withWeightPrior(prior)
                .withMinG(ROWS)
                .with("noise", noise)
                .with(option, text);
        FitOptions each = selection
                .noise()
                .map(shape -> free.withFix("rho", shape.parameters().getOrDefault("rho", 0.0)))
                .orElse(free);

        double base = Fit.of(data, List.of(), each, Execution.SERIAL).logEvidence();
        double total = 0;
        double weighted = 0;
        for (RankedModel model : selection.topModels()) {
            Fit fit = Fit.of(data, model.features(), each, Execution.SERIAL);
            assertThat(model.logBayesFactor()).as("%s", model).isCloseTo(fit.logEvidence() - base, within(1e-8));
            total += Math.exp(fit.logEvidence() - base);
            weighted +=
                    Math.exp(fit.logEvidence() - base) * fit.coefficient("x3").mean();
        }
        assertThat(selection.average().pooled().coefficient("x3").mean()).isCloseTo(weighted / total, within(1e-7));
        assertThat(selection.noise().map(shape -> shape.parameters()).orElse(Map.of()))
                .isEqualTo(Fit.of(data, selection.selected(), free, Execution.SERIAL)
                        .noise()
                        .parameters());
    }

    @Test
    void theBestModelForecastsAsItsFitDoes() {
        Dataset data = drifting(2, 4);
        Selection selection = Occam.select(Problem.of(data), SelectOptions.DEFAULTS.withNoise(Noise.AR1));
        Regression alone = Occam.fit(
                Problem.of(data).withFeatures(selection.selected().toArray(String[]::new)),
                FitOptions.DEFAULTS
                        .withWeightPrior(WeightPrior.ZELLNER)
                        .withMinG(ROWS)
                        .withNoise(Noise.AR1));
        Map<String, Double> row = Map.of("x1", 1.0, "x2", 2.0, "x3", 3.0, "x4", 4.0);
        Distribution selected = selection.model().best().predict(row);
        Distribution fitted = alone.model().predict(row);
        assertThat(selected.mean()).isCloseTo(fitted.mean(), within(1e-9));
        // Integrating β out turns the normal into a Student-t on d = 79 degrees of freedom.
        assertThat(selected.variance()).isCloseTo(fitted.variance() * 79 / 77, within(1e-9));
    }

    @Test
    void modellingTheCorrelationStopsSpuriousFeatures() {
        assertThat(falseFeatures(Noise.AR1)).isLessThanOrEqualTo(3);
        assertThat(falseFeatures(Noise.SCALAR)).isGreaterThan(10);
    }

    private static long falseFeatures(Noise noise) {
        return IntStream.range(0, 10)
                .mapToObj(seed -> Occam.select(Problem.of(drifting(seed, 8)), SelectOptions.DEFAULTS.withNoise(noise)))
                .flatMap(selection -> selection.selected().stream())
                .filter(name -> !name.equals("x1") && !name.equals("x2"))
                .count();
    }

    @Test
    void sensitivityVariesOnlyWhatThePriorHas() {
        SelectOptions options =
                SelectOptions.DEFAULTS.withWeightPrior(WeightPrior.SCALAR).withNoise(Noise.ROBUST);
        Selection selection = Occam.select(Problem.of(drifting(1, 4)), options).withSensitivity();
        assertThat(selection.sensitivity().orElseThrow().cases()).hasSize(2);
    }

    @Test
    void statisticsCannotGiveAnEstimatedShape() {
        Statistics statistics = Statistics.of(drifting(1, 4), Execution.SERIAL);
        assertThatThrownBy(
                        () -> Occam.select(statistics, SelectOptions.DEFAULTS.withNoise(Noise.AR1), Execution.SERIAL))
                .hasMessageContaining("needs the rows");
    }
}
