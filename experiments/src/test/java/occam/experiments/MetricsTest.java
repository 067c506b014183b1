package occam.experiments;

import static occam.experiments.Fixtures.always;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.probability.PointMass;
import occam.core.table.MemoryTable;
import occam.datasets.Datasets;
import occam.datasets.synthetic.Generator;
import org.junit.jupiter.api.Test;

class MetricsTest {
    @Test
    void leaveOneOutLeastSquaresEqualsTheClosedFormsInR() {
        Results results = Experiment.titled("")
                .withData(Data.bundled("uscrime"))
                .withMethod("least-squares")
                .withSplits(Splits.DEFAULTS.withFolds(47))
                .run(Execution.SERIAL);

        // f <- lm(y ~ ., uscrime); e <- resid(f) / (1 - hatvalues(f)); r <- rstudent(f)
        // sqrt(mean(e^2)); mean(dt(r, 30, log = TRUE) - log(e / r)); mean(abs(r) < qt(.975, 30))
        assertThat(List.of(Metric.RMSE, Metric.LOG_SCORE, Metric.COVERAGE, Metric.SIZE).stream()
                        .mapToDouble(metric -> results.score("uscrime", "least-squares", metric)
                                .estimate()
                                .mean())
                        .toArray())
                .containsExactly(new double[] {0.2420023468857604, 0.006499428119654632, 44 / 47.0, 15}, within(1e-10));
    }

    @Test
    void theConditionNumberEqualsKappaInR() {
        MemoryTable longley = MemoryTable.copyOf(Datasets.load("longley"));
        double[][] columns = List.of("GNPDEFL", "GNP", "UNEMP", "ARMED", "POP", "YEAR").stream()
                .map(longley::numbers)
                .toArray(double[][]::new);

        // log10(kappa(scale(x), exact = TRUE))
        assertThat(Conditioning.of(columns)).isCloseTo(2.04353577816859, within(1e-10));
        assertThat(Conditioning.of(new double[][] {columns[0], columns[0]})).isEqualTo(Conditioning.SINGULAR);
    }

    @Test
    void selectionsAreScoredAgainstTheTruthAndEachOther() {
        Iterator<String> picks = List.of("x1 x2", "x1 x3", "x1 x2", "x1 x2 x3").iterator();
        Data data = Data.of(
                "d", Generator.of(Generator.Kind.NOISE, 20, 5).generate(1).table(), "y", List.of("x1", "x2", "x5"));

        Results results = Experiment.titled("")
                .withData(data)
                .withMethod(
                        "m",
                        (training, seed) ->
                                always(new PointMass(0), picks.next().split(" ", -1)))
                .withSplits(Splits.DEFAULTS.withFolds(4))
                .run(Execution.SERIAL);

        assertThat(mean(results, Metric.PRECISION)).isCloseTo((1 + 0.5 + 1 + 2 / 3.0) / 4, within(1e-15));
        assertThat(mean(results, Metric.RECALL)).isCloseTo(7 / 12.0, within(1e-15));
        // With Z the 4 × 5 matrix of selections and k = 9/4, in R: 1 - mean(apply(Z, 2, var)) / (k/5 * (1 - k/5))
        assertThat(mean(results, Metric.STABILITY)).isCloseTo(0.5286195286195287, within(1e-15));
        assertThat(results.scores()).extracting(Score::metric).doesNotContain(Metric.LOG_SCORE, Metric.COVERAGE);
    }

    @Test
    void differencesArePairedCorrectedAndAdjusted() {
        Iterator<Integer> sizes = List.of(1, 2, 2, 3, 4, 0, 1, 0, 0, 1).iterator();
        Experiment experiment = Experiment.titled("")
                .withData(Data.generated("d", Generator.of(Generator.Kind.NOISE, 20, 5), 1))
                .withMethod("none", (training, seed) -> always(new PointMass(0)))
                .withMetrics(Metric.SIZE);
        for (String name : List.of("many", "few")) {
            experiment = experiment.withMethod(
                    name,
                    (training, seed) -> always(
                            new PointMass(0),
                            IntStream.rangeClosed(1, sizes.next())
                                    .mapToObj(j -> "x" + j)
                                    .toArray(String[]::new)));
        }

        Results results = experiment.run(Execution.SERIAL);

        Score many = results.score("d", "many", Metric.SIZE);
        Estimate expected = Estimate.of(new double[] {1, 2, 2, 3, 4}, 4 / 16.0);
        assertThat(many.difference()).contains(expected);
        assertThat(many.adjustedP()).isEqualTo(2 * expected.p());
        assertThat(results.score("d", "none", Metric.SIZE).difference()).isEmpty();
    }

    @Test
    void theDifferenceInRmseIsTheDifferenceOfTheRmses() {
        for (int samples : new int[] {1, 3}) {
            Results results = Experiment.titled("")
                    .withData(Data.generated("d", Generator.of(Generator.Kind.SPARSE, 40, 4), samples))
                    .withMethod("ridge")
                    .withMethod("m", (training, seed) -> always(new PointMass(0)))
                    .run(Execution.SERIAL);

            assertThat(results.score("d", "m", Metric.RMSE)
                            .difference()
                            .orElseThrow()
                            .mean())
                    .isCloseTo(
                            mean(results, Metric.RMSE)
                                    - results.score("d", "ridge", Metric.RMSE)
                                            .estimate()
                                            .mean(),
                            within(1e-12));
        }
    }

    @Test
    void rowsThatOneMethodCannotUseAreLeftOutForAll() {
        double[] x = IntStream.range(0, 30).mapToDouble(Math::sin).toArray();
        double[] gaps = IntStream.range(0, 30)
                .mapToDouble(i -> i < 3 ? Double.NaN : Math.cos(i))
                .toArray();
        MemoryTable table = MemoryTable.builder()
                .numbers("x", x)
                .numbers("z", gaps)
                .numbers("y", Arrays.stream(x).map(Math::exp).toArray())
                .build();
        Contender plain = Contender.of("plain", Methods.DEFAULTS.named("ridge"));

        Results results = Experiment.titled("")
                .withData(Data.of("d", table, "y"))
                .withMethod(Contender.of("imputing", plain.method()).with("missing", "impute"))
                .withMethod(plain.with("missing", "drop"))
                .run(Execution.SERIAL);
        assertThat(results.warnings())
                .allMatch(warning -> warning.startsWith("Data \"d\": "))
                .anyMatch(warning -> warning.contains("the same 27 of 30 rows"));
        assertThat(results.score("d", "plain", Metric.RMSE)
                        .difference()
                        .orElseThrow()
                        .mean())
                .isZero();
    }

    private static double mean(Results results, Metric metric) {
        return results.score("d", "m", metric).estimate().mean();
    }
}
