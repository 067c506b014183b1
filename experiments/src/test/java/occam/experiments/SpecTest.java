package occam.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecTest {
    private static final String SPEC = """
            seed: 1
            data:
              - uscrime
              - generator: sparse
                rows: 50
            methods:
              - method: select
                model-prior: uniform
              - method: lasso
                grid:
                  rule: [min, one-se]
            splits:
              kind: k-fold
              folds: 5
            metrics: [rmse, size]
            reference: select
            """;

    private final Path folder;

    SpecTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @ParameterizedTest
    @CsvSource({
        "seed, sead, 1", "uscrime, uscrim, 3", "generator, generater, 4", "sparse, spares, 4", "rows, row, 5",
        "methods, metods, 6", "model-prior, model_prior, 8", "uniform, unifrom, 8", "lasso, laso, 9", "grid, gird, 10",
        "rule, rules, 11", "one-se, onese, 11", "k-fold, kfold, 13", "folds, fold, 14", "rmse, rsme, 15"
    })
    void aMisspeltWordIsRefusedWithItsLineAndTheNearestValidOne(String right, String wrong, int line) {
        assertThatThrownBy(() -> Fixtures.spec(folder, SPEC.replace(right, wrong)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(
                        "spec.yaml, line " + line + ":", '"' + wrong + '"', "Did you mean \"" + right + '"');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            folds: 5             | folds: five              | line 14: folds needs a whole number
            folds: 5             | folds: 1                 | line 14: folds must be at least 2
            folds: 5             | folds:                   | line 14: The value is missing
            folds: 5             | kind: rolling            | line 14: The key "kind" is given twice
            folds: 5             | folds: 48                | 48 folds need at least as many rows
            folds: 5             | repeats: 1000000         | the limit is 1,000,000
            k-fold               | grouped                  | Grouped splits need a column
            rows: 50             | rows: [50, 60]           | put it under "grid:"
            rows: 50             | ignore: x99              | There is no column "x99"
            rows: 50             | name: uscrime            | line 4: Two data sets are both called "uscrime"
            - uscrime            | - houses.csv             | line 3: A file needs its target too
            - uscrime            | - {file: a.csv, target: y} | line 3: There is no file
            model-prior: uniform | always: Pop2             | With method "select"
            model-prior: uniform | data: crime              | line 8: There is no data set "crime"
            model-prior: uniform | name: lasso rule=min     | line 9: Two methods are both called "lasso rule=min"
            method: lasso        | method: my.Own           | line 9: Cannot load the class "my.Own"
            method: lasso        | method: java.lang.Object | line 9: The class java.lang.Object is no method
            reference: select    | reference: ridge         | line 16: There is no method "ridge"
            seed: 1              | title: a: b              | line 1: This is not valid YAML
            """)
    void aMistakeIsRefusedBeforeAnythingIsWritten(String right, String wrong, String message) {
        Path out = folder.resolve("out");

        assertThatThrownBy(
                        () -> Fixtures.spec(folder, SPEC.replace(right, wrong)).run(out, Execution.SERIAL))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
        assertThat(out).doesNotExist();
    }

    @Test
    void gridsMultiplyAndAMethodCanBeLimitedToSomeData() throws IOException {
        Experiment experiment = Fixtures.spec(folder, """
                data:
                  - longley
                  - {generator: sparse, samples: 2, grid: {snr: [1, 3], rows: [30, 60]}}
                methods:
                  - {method: elastic-net, name: net, data: sparse, grid: {l1-ratio: [0.1, 0.9]}}
                  - ridge
                """);

        assertThat(experiment.data())
                .extracting(Data::name)
                .containsExactly(
                        "longley",
                        "sparse snr=1 rows=30",
                        "sparse snr=1 rows=60",
                        "sparse snr=3 rows=30",
                        "sparse snr=3 rows=60");
        assertThat(experiment.methods())
                .extracting(Contender::name)
                .containsExactly("net l1-ratio=0.1", "net l1-ratio=0.9", "ridge");
        assertThat(experiment.methods().get(1).method().describe()).containsEntry("l1-ratio", "0.9");
        assertThat(experiment.check(Execution.SERIAL)).isEqualTo(5 * (1 + 4 * 2 * 3));
    }

    @Test
    void methodsForDifferentDataMayShareAName() throws IOException {
        Results results = Fixtures.spec(folder, """
                data: [longley, uscrime]
                methods:
                  - {method: stepwise, max-size: 1, data: longley}
                  - {method: stepwise, max-size: 2, data: uscrime}
                metrics: size
                """).run(Execution.SERIAL);

        assertThat(results.tables().get(0).toMarkdown())
                .contains("| Data | stepwise |\n", "| longley | 1.0 ", "| uscrime | 2.0 ");
    }

    @Test
    void aGroupStaysWholeHoweverItIsSpelt() throws IOException {
        List<String> spellings = List.of("P 1", "p1", "P 2", "p2", "P 3", "p3");
        Files.writeString(
                folder.resolve("d.csv"),
                IntStream.range(0, 12)
                        .mapToObj(i -> spellings.get(i / 2) + "," + Math.sin(i) + "," + Math.cos(3 * i) + "\n")
                        .collect(Collectors.joining("", "patient,x,y\n", "")));
        Experiment experiment = Fixtures.spec(folder, """
                data: {file: d.csv, target: y}
                methods: ridge
                splits: {kind: grouped, column: patient, folds: 4}
                """);

        assertThatThrownBy(() -> experiment.check(Execution.SERIAL)).hasMessageContaining("groups, but there are 3");
    }

    @Test
    void aSpecFromWindowsInCapitalsMeansTheSame() throws IOException {
        Experiment plain = Fixtures.spec(folder, SPEC);

        Experiment typed = Fixtures.spec(
                folder,
                "\uFEFF"
                        + SPEC.replace("\n", "\r\n")
                                .replace("methods", "Methods")
                                .replace("rmse", "RMSE"));

        assertThat(typed.methods()).isEqualTo(plain.methods());
        assertThat(typed.metrics()).isEqualTo(plain.metrics());
    }

    @Test
    void rollingSplitsSortByDateAndTheFoldsFileCountsTheFilesRows() throws IOException {
        Files.writeString(
                folder.resolve("d.csv"),
                IntStream.range(0, 12)
                        .mapToObj(i -> "2024-01-" + (28 - i) + "," + Math.sin(i) + "," + Math.cos(3 * i) + "\n")
                        .collect(Collectors.joining("", "day,no,y\n", "")));

        Fixtures.spec(folder, """
                data: {file: d.csv, target: Y}
                methods: least-squares
                splits: {kind: rolling, column: day, folds: 2, initial: 0.65}
                """).run(folder.resolve("out"), Execution.SERIAL);

        assertThat(Files.readAllLines(folder.resolve("out/folds.csv")))
                .hasSize(13)
                .contains("d.csv,1,1,0,12")
                .endsWith("d.csv,1,1,1,4", "d.csv,1,1,1,3", "d.csv,1,1,2,2", "d.csv,1,1,2,1");
        List<String> selected = Files.readAllLines(folder.resolve("out/selected.csv"));
        assertThat(selected.subList(1, selected.size())).hasSize(2).allMatch(line -> line.endsWith(",no"));
    }
}
