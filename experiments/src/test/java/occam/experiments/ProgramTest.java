package occam.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.datasets.synthetic.Generator;
import occam.experiments.method.Method;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class ProgramTest {
    private static final String ROWS = """
            x,"a, b",secret,y,sick,kind,held
            1,p,5,1,no,u,0
            2,q,3,3,yes,v,0
            3,p,8,2,no,w,0
            4,q,1,5,yes,u,0
            5,p,9,4,no,v,0
            6,q,2,7,yes,w,0
            7,p,4,2,yes,u,1
            8,q,7,4,no,w,1
            """;

    @TempDir
    Path folder;

    /** Runs a script on the last two rows, trained on the others. */
    private Results run(String data, String method, String script) throws IOException {
        Files.writeString(folder.resolve("d.csv"), ROWS);
        Files.writeString(folder.resolve("m.sh"), script);
        Path spec = Files.writeString(folder.resolve("spec.yaml"), """
                data: {name: d, file: d.csv, features: [x, 'a\\, b'], %s}
                methods: {name: m, command: [sh, m.sh, "$HOME; *"], %s}
                splits: {kind: test-set, column: held}
                metrics: [rmse, log-score, coverage, log-loss, auc, size, precision, recall, stability, time, bias, coefficient-coverage]
                """.formatted(data, method));
        return Experiment.read(spec, Methods.DEFAULTS.withRunCommands(true))
                .restart(folder.resolve("out"), Execution.SERIAL);
    }

    private static double mean(Results results, Metric metric) {
        return results.score("d", "m", metric).estimate().mean();
    }

    @Test
    void aProgramSeesOnlyItsFeaturesAndIsScoredByItsAnswer() throws IOException {
        Results results = run("target: y, true-features: {x: -2}", "", """
                cat "$2" "$3" > seen; printf '%s\\n' "$1" "$4" "$OCCAM_SEED" "$2" > arguments
                echo '{"mean": [3, 1], "sd": 1, "coefficients": {"(Intercept)": 9, "x": -1.5, "a, bq": 1},
                       "intervals": {"x": [-2.5, -1]}}'
                """);

        assertThat(folder.resolve("seen")).hasContent("""
                x,"a, b",y
                1,p,1
                2,q,3
                3,p,2
                4,q,5
                5,p,4
                6,q,7
                x,"a, b"
                7,p
                8,q
                """);
        List<String> arguments = Files.readAllLines(folder.resolve("arguments"));
        assertThat(arguments).startsWith("$HOME; *", "y");
        assertThat(Integer.parseInt(arguments.get(2))).isNotNegative();
        assertThat(Path.of(arguments.get(3)).getParent()).doesNotExist();
        // The errors are −1 and 3.
        assertThat(mean(results, Metric.RMSE)).isCloseTo(Math.sqrt(5), within(1e-14));
        assertThat(mean(results, Metric.LOG_SCORE)).isCloseTo(-2.5 - Math.log(2 * Math.PI) / 2, within(1e-14));
        assertThat(Stream.of(Metric.COVERAGE, Metric.SIZE, Metric.PRECISION, Metric.BIAS, Metric.COEFFICIENT_COVERAGE))
                .map(metric -> mean(results, metric))
                .containsExactly(0.5, 2.0, 0.5, -0.5, 1.0);
    }

    /** The last is Poisson's: e⁻² 2²/2! and e⁻⁴ 4⁴/4!. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            target: sick               | {"probability": [0.8, 0.4]}                       | 0.8       | 0.6
            target: sick               | {"mean": [0.8, 0.4], "selected": "x"}             | 0.8       | 0.6
            target: kind               | {"probability": [[0.5, 0.3, 0.2], [0, 0.9, 0.1]]} | 0.5       | 0.1
            target: y, family: poisson | {"mean": [2, 4], "selected": []}                  | 0.2706706 | 0.1953668
            """)
    void classesAndCountsHaveALogLoss(String data, String answer, double first, double second) throws IOException {
        assertThat(mean(run(data, "", "echo '" + answer + "'"), Metric.LOG_LOSS))
                .isCloseTo(-Math.log(first * second) / 2, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            y    | echo "no $2" >&2; exit 3                       | ended with status 3: no train.csv
            y    | true                                           | something else, or nothing
            y    | echo 'Loading {"mean": [1, 2]}'                | just one JSON object
            y    | echo '{"mean": [1, 2]} {}'                     | just one JSON object
            y    | echo '{"mean": [1]}'                           | must be 2 finite numbers, not [1]
            y    | echo '{"mean": [1, "NA"]}'                     | must be 2 finite numbers
            y    | echo '{"mean": [1, 2], "sd": [1, -1]}'         | 0 or more, not -1
            y    | echo '{"mean": [1, 2], "selected": ["x1"]}'    | no training column "x1"
            y    | echo '{"mean": [1, 2], "coefficients": [1]}'   | must be 2 finite numbers
            sick | echo '{"probability": [1.5, 0]}'               | are no probabilities
            kind | echo '{"probability": [[1, 1, 1], [1, 0, 0]]}' | are no probabilities
            """)
    void aBadAnswerIsAFailedFitWithItsReason(String target, String script, String reason) throws IOException {
        Results results = run("target: " + target, "", script);

        assertThat(results.failures()).isEqualTo(1);
        assertThat(Files.readString(folder.resolve("out/failures.csv")).replace("\"\"", "\""))
                .contains(reason);
    }

    @Test
    void aSlowProgramIsStoppedWithItsChildren() throws IOException {
        Results results = run("target: y", "time-limit: 1", "sleep 100 & echo $! > child; echo busy >&2; wait");

        assertThat(results.warnings()).anyMatch(warning -> warning.endsWith("time-limit of 1 s: busy"));
        long child = Long.parseLong(Files.readString(folder.resolve("child")).strip());
        // A process that has ended has no command, even if nothing has reaped it yet.
        assertThat(ProcessHandle.of(child)
                        .map(process -> process.onExit()
                                .completeOnTimeout(process, 1, TimeUnit.SECONDS)
                                .join())
                        .flatMap(process -> process.info().command()))
                .isEmpty();
    }

    @Test
    void aProgramNeedsPermissionAndAMissingOneStopsNoOtherMethod() throws IOException {
        Path spec = Files.writeString(
                folder.resolve("spec.yaml"), "data: longley\nmethods: [ridge, {command: [./absent]}]");

        assertThatThrownBy(() -> Experiment.read(spec))
                .hasMessageContainingAll("line 2", "./absent", "withRunCommands");
        Results results =
                Experiment.read(spec, Methods.DEFAULTS.withRunCommands(true)).run(Execution.SERIAL);
        assertThat(results.failures()).isEqualTo(results.cells() / 2);
        assertThat(results.warnings()).anyMatch(warning -> warning.contains("Cannot run program \"./absent\""));
    }

    @Test
    void theExampleInRAgreesWithLeastSquaresWhereItKeepsEveryFeature() {
        assumeTrue(Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(bin -> Files.exists(Path.of(bin, "Rscript"))));
        Generator design = Generator.of(Generator.Kind.SPARSE, 60, 3)
                .with("weights", "3,-2,2")
                .with("test-rows", "30");

        Results results = Experiment.titled("")
                .withData(Data.generated("d", design, 2))
                .withMethod("least-squares")
                .withMethod(
                        "m",
                        Method.ofProgram(
                                List.of("Rscript", "backward.R", "gaussian"), Path.of("../examples/experiments")))
                .withMetrics(Metric.RMSE, Metric.BIAS, Metric.COEFFICIENT_RMSE, Metric.COEFFICIENT_COVERAGE)
                .run(Execution.DEFAULTS);

        assertThat(results.scores())
                .flatMap(
                        score -> score.difference().stream().map(Estimate::mean).toList())
                .hasSize(4)
                .allSatisfy(difference -> assertThat((Double) difference).isCloseTo(0, within(1e-10)));
    }
}
