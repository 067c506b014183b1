package occam.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import occam.core.Execution;
import occam.datasets.Datasets;
import occam.pipeline.Occam;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OccamMethodsTest {
    private final Path folder;

    OccamMethodsTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @Test
    void findingsAreWhatTheAnalysesGiveOnAllTheRows() throws IOException {
        Results results = run("""
                data: longley
                methods: [select, {method: select, name: best, use: best}, fit]
                splits: none
                findings: [inclusion, coefficients]
                """);

        var selection = Occam.select(Datasets.load("longley"), "TOTEMP");
        assertThat(found(results, "select", Finding.INCLUSION)).isEqualTo(selection.inclusion());
        found(results, "best", Finding.INCLUSION)
                .forEach((name, p) ->
                        assertThat(p).isEqualTo(selection.selected().contains(name) ? 1 : 0));
        found(results, "best", Finding.COEFFICIENTS)
                .forEach((name, w) ->
                        assertThat(w != 0).isEqualTo(selection.selected().contains(name)));
        assertThat(found(results, "fit", Finding.COEFFICIENTS))
                .containsEntry(
                        "GNP",
                        Occam.fit(Datasets.load("longley"), "TOTEMP")
                                .coefficient("GNP")
                                .mean());
    }

    @Test
    void compareTakesNamedSetsAndListsOfNoises() throws IOException {
        Results results = run("""
                data: {generator: polynomial, features: 3, degree: 2, snr: 100, samples: 2}
                methods:
                  - {method: compare, name: sets, set: {flat: [], line: x, parabola: [x, x^2]}}
                  - {method: compare, name: noises, weight-prior: scalar, noise: [scalar, "variance:x,x^2"]}
                splits: none
                findings: models
                """);

        assertThat(found(results, "sets", Finding.MODELS)).containsOnlyKeys("flat", "line", "parabola");
        assertThat(found(results, "noises", Finding.MODELS)).hasSize(2);
        assertThat(results.findings())
                .filteredOn(found -> found.method().equals("sets") && found.wins() == 1)
                .extracting(Found::item)
                .containsExactly("parabola");
    }

    @Test
    void partitionCanBreakAlongTheColumnThatOrdersTheFolds() throws IOException {
        Results results = run("""
                data: {generator: breaks, rows: 90, regimes: 2, noise-sd: 0.1}
                methods: [{method: partition, by: "order:time"}, least-squares]
                splits: {kind: rolling, column: time, initial: 0.8, folds: 2}
                findings: models
                """);

        assertThat(results.findings())
                .filteredOn(found -> found.wins() == 1)
                .extracting(Found::item)
                .containsExactly("K = 2");
        assertThat(results.score("breaks", "partition", Metric.RMSE).estimate().mean())
                .isLessThan(0.2);
        assertThat(results.score("breaks", "least-squares", Metric.SIZE)
                        .estimate()
                        .mean())
                .isEqualTo(3);
    }

    @Test
    void aVarianceColumnStaysACandidate() throws IOException {
        Results results = run("""
                data: {generator: heteroscedastic, rows: 60, features: 3}
                methods: {method: fit, noise: "variance:x1", always: x1}
                """);

        assertThat(results.data().get(0).features()).isEqualTo(3);
    }

    @Test
    void aMatrixIsFoundBesideTheSpecAndCountsByItsContents() throws IOException {
        Path matrix = Files.writeString(folder.resolve("a.csv"), "1,0\n0,2\n");
        String spec = """
                data: {generator: sparse, rows: 30, features: 2}
                methods: {method: compare, noise: scalar, weight-prior: [scalar, "matrix:a.csv"]}
                """;
        assertThat(Fixtures.spec(folder, spec)
                        .run(folder.resolve("out"), Execution.SERIAL)
                        .failures())
                .isZero();
        Files.writeString(matrix, "1,0\n0,3\n");

        assertThatThrownBy(() -> Fixtures.spec(folder, spec).run(folder.resolve("out"), Execution.SERIAL))
                .hasMessageContaining("what differs: methods");
    }

    private Results run(String spec) throws IOException {
        Results results = Fixtures.spec(folder, spec).run(Execution.SERIAL);
        assertThat(results.failures()).as("%s", results.warnings()).isZero();
        return results;
    }

    private static Map<String, Double> found(Results results, String method, Finding finding) {
        List<Found> all = results.findings();
        return all.stream()
                .filter(found -> found.method().equals(method) && found.finding() == finding)
                .collect(Collectors.toMap(Found::item, Found::mean));
    }
}
