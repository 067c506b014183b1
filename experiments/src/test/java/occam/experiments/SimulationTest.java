package occam.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.core.table.Table;
import occam.experiments.method.Fitted;
import occam.report.plot.Figure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulationTest {
    @TempDir
    Path folder;

    private Results run(String spec) throws IOException {
        Results results = Fixtures.spec(folder, spec).restart(folder.resolve("out"), Execution.DEFAULTS);
        assertThat(results.failures()).as("%s", results.warnings()).isZero();
        return results;
    }

    private record Given(List<String> selected, Map<String, Double> coefficients, List<Integer> blocks)
            implements Fitted {
        @Override
        public List<Distribution> predict(Table rows) {
            return List.of();
        }

        @Override
        public Optional<Interval> interval(String column) {
            return Optional.of(new Interval(0, 3));
        }
    }

    @Test
    void recoveryIsAsWorkedByHand() {
        Fitted fit =
                new Given(List.of("a", "b", "c"), Map.of("a", 1.0, "b", -0.5, "c", 2.0), List.of(5, 5, 7, 7, 9, 9));
        Recovery recovery =
                new Recovery(fit, Map.of("a", 2.0, "b", -1.0), List.of(0, 0, 0, 1, 1, 1), List.of("a", "b", "c", "d"));

        // Of 15 pairs, 3 share a block, 6 a regime and 2 both: (2 − 1.2) / (4.5 − 1.2).
        assertThat(Stream.of(
                                Metric.FDR,
                                Metric.BIAS,
                                Metric.COEFFICIENT_RMSE,
                                Metric.COEFFICIENT_COVERAGE,
                                Metric.ADJUSTED_RAND)
                        .mapToDouble(recovery::measure)
                        .toArray())
                .containsExactly(new double[] {1 / 3.0, -0.75, Math.sqrt(5.25 / 4), 0.5, 8 / 33.0}, within(1e-15));
    }

    @Test
    void leastSquaresHasItsTextbookErrorsOnAFixedTruth() throws IOException {
        Results results = run("""
                data: {name: d, generator: sparse, rows: 20, features: 3, correlation: 0, weights: [3, 0, -1], noise-sd: 2, test-rows: 50, samples: 300}
                methods: least-squares
                metrics: [rmse, coverage, bias, coefficient-rmse, coefficient-coverage]
                findings: coefficients
                """);

        // With m normal rows of n features, E(ŵ − w)² = σ² / (m − n − 2), and a forecast's is σ² (1 + 1/m)(m − 2) / (m
        // − n − 2).
        Map.of(Metric.RMSE, 4 * 1.05 * 18 / 15, Metric.COEFFICIENT_RMSE, 4 / 15.0)
                .forEach((metric, expected) -> {
                    Estimate square = Estimate.of(
                            results.outcomes.stream()
                                    .mapToDouble(fit -> Math.pow(fit.value(metric), 2))
                                    .toArray(),
                            0);
                    assertThat(square.mean()).isCloseTo(expected, within(3 * square.standardError()));
                });
        Map.of(Metric.BIAS, 0.0, Metric.COVERAGE, 0.95, Metric.COEFFICIENT_COVERAGE, 0.95)
                .forEach((metric, expected) -> {
                    Estimate estimate =
                            results.score("d", "least-squares", metric).estimate();
                    assertThat(estimate.mean()).isCloseTo(expected, within(3 * estimate.standardError()));
                });
        assertThat(results.cells()).isEqualTo(300);
        assertThat(results.data())
                .extracting(DataSummary::rows, DataSummary::features)
                .containsExactly(tuple(20, 3));
        assertThat(results.findings())
                .extracting(Found::item, Found::truth)
                .containsExactly(tuple("x1", 3.0), tuple("x2", 0.0), tuple("x3", -1.0));
    }

    @Test
    void aTruthThatEachSampleDrawsIsReportedByRoleWithNoSplits() throws IOException {
        Results results = run("""
                data: {name: d, generator: sparse, features: 6, true-features: 2, snr: 1000, samples: 8}
                methods: [select, least-squares]
                splits: none
                findings: [coefficients, inclusion, models]
                """);

        // Noise of sd 0.05 on 200 rows leaves errors of about 0.005.
        assertThat(results.findings())
                .filteredOn(found -> found.method().equals("select") && found.finding() != Finding.MODELS)
                .allSatisfy(found -> assertThat(found.mean())
                        .isCloseTo(found.truth(), within(found.finding() == Finding.INCLUSION ? 0.2 : 0.01)))
                .extracting(Found::item, Found::truth)
                .containsExactly(
                        tuple("negative weights", -1.0),
                        tuple("positive weights", 1.0),
                        tuple("unrelated features", 0.0),
                        tuple("true features", 1.0),
                        tuple("unrelated features", 0.0));
        assertThat(results.findings())
                .filteredOn(found -> found.wins() > 0.5)
                .extracting(Found::item)
                .containsExactly("0 missed, 0 false");
        assertThat(results.score("d", "least-squares", Metric.PRECISION)
                        .estimate()
                        .mean())
                .isCloseTo(1 / 3.0, within(1e-15));
        assertThat(results.score("d", "select", Metric.RECALL).estimate().mean())
                .isEqualTo(1);
        assertThat(folder.resolve("out/tables/coefficients.md"))
                .content()
                .contains("| Truth |", "| negative weights | -1 |");
    }

    @Test
    void yesNoAndCountsAreScoredOnTheScaleOfTheirLink() throws IOException {
        Results results = run("""
                data: {generator: sparse, rows: 4000, features: 3, weights: [0.8, 0, -0.5], grid: {family: [binomial, poisson, count]}}
                methods: [select, fit, compare, {method: select, name: best, use: best}, least-squares]
                splits: none
                metrics: [coefficient-rmse, coefficient-coverage]
                """);

        assertThat(results.scores())
                .hasSize(3 * 4 * 2)
                .noneMatch(score -> score.method().equals("least-squares"));
        // The largest standard error, the binomial's, is about 0.045.
        assertThat(results.scores())
                .filteredOn(score -> score.metric() == Metric.COEFFICIENT_RMSE)
                .allMatch(score -> score.estimate().mean() < 0.1);
    }

    @Test
    void aPartitionOfTheTrainingRowsIsScoredAgainstTheirRegimes() throws IOException {
        Results results = run("""
                data: {generator: breaks, rows: 80, regimes: 2, noise-sd: 0.01}
                methods: [{method: partition, by: "order:time"}, ridge]
                splits: {folds: 2}
                metrics: [adjusted-rand, log-score]
                """);

        assertThat(results.scores())
                .filteredOn(score -> score.metric() == Metric.ADJUSTED_RAND)
                .extracting(Score::method, score -> score.estimate().mean())
                .containsExactly(tuple("partition", 1.0));
    }

    @Test
    void replicatesAreSamplesInTheOrderOfTheirNumbers() throws IOException {
        for (int slope : new int[] {9, 10}) {
            Files.writeString(
                    folder.resolve("rep" + slope + ".csv"),
                    IntStream.range(0, slope)
                            .mapToObj(x -> x + "," + (slope * x + 1e-9 * (x % 2)) + "\n")
                            .collect(Collectors.joining("", "x,y\n", "")));
        }
        String spec = """
                data: {name: d, files: "rep*.csv", target: y, true-features: {x: 9}}
                methods: least-squares
                splits: {folds: 2}
                metrics: [bias, adjusted-rand]
                """;

        Results results = run(spec);

        assertThat(results.outcomes.stream()
                        .mapToDouble(fit -> fit.value(Metric.BIAS))
                        .toArray())
                .containsExactly(new double[] {0, 0, 1, 1}, within(1e-8));
        assertThat(results.score("d", "least-squares", Metric.BIAS).estimate().standardError())
                .isCloseTo(0.5, within(1e-8));
        assertThat(results.warnings()).anyMatch(warning -> warning.contains("No fit has a value of adjusted-rand"));
        assertThat(Files.readAllLines(folder.resolve("out/folds.csv"))).hasSize(1 + 9 + 10);
        Files.writeString(folder.resolve("rep11.csv"), Files.readString(folder.resolve("rep10.csv")) + "1,\n");
        assertThat(run(spec).warnings()).anyMatch(warning -> warning.contains("In sample 3: Dropped 1 of 11"));
        Files.writeString(folder.resolve("rep11.csv"), "z,y\n1,2\n");
        assertThatThrownBy(() -> run(spec)).hasMessageContaining("rep11.csv has other columns");
        assertThatThrownBy(() -> run(spec.replace("rep*", "none*"))).hasMessageContaining("line 1: There is no file");
    }

    @Test
    void aTestSetExcludesOtherSplitsAndNeedsItsMarks() {
        assertThatThrownBy(() -> run("{data: {generator: noise, test-rows: 5, splits: none}, methods: ridge}"))
                .hasMessageContaining("Remove one");
        assertThatThrownBy(() -> run("{data: longley, splits: test-set, methods: ridge}"))
                .hasMessageContaining("0 (train) and 1 (test)");
    }

    @Test
    void theReportOpensWithWhoWonAndDrawsAlongAMethodsOption() throws IOException {
        Results results = run("""
                data: {name: d, generator: sparse, rows: 40, features: 3, weights: [1, 1], snr: 100, test-rows: 40, samples: 6}
                methods: [{method: ridge, grid: {penalty: [1, 10, 100]}}, least-squares]
                metrics: [rmse, recall, size]
                """);

        assertThat(results.page().tables().get(0).toMarkdown())
                .contains(
                        "Who won", "| RMSE | least-squares (1) | least-squares (1) |", "| Recall | a tie (1) | none |")
                .doesNotContain("size");
        assertThat(results.tables().get(0).toText())
                .containsPattern("\\d\\* \\(")
                .doesNotContainPattern("\\*\\d");
        assertThat(results.page().figures())
                .filteredOn(figure -> figure.title().equals("RMSE along the methods' options"))
                .map(Figure::toSvg)
                .singleElement()
                .asString()
                .contains(">penalty<", ">ridge<", ">100<");
    }
}
