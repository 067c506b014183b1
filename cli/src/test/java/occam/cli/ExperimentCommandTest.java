package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExperimentCommandTest {
    private static final Path STUDIES = Path.of("../examples/experiments");

    @Test
    void theQuickStudyRunsAndThenResumes(@TempDir Path out) {
        Path spec = STUDIES.resolve("quick.yaml");

        Run first = Run.of("experiment", spec, "--out", out).succeeded();
        Run second = Run.of("experiment", spec, "--out", out, "--threads", 1).succeeded();

        assertThat(first.out()).contains("RMSE", "Recall", "report.html").doesNotContain("failed", "earlier run");
        assertThat(second.out()).containsPattern("(\\d+) fits, \\1 from an earlier run");
        assertThat(out.resolve("report.html")).content().contains("<svg");
    }

    static List<Path> studies() throws IOException {
        try (Stream<Path> files = Files.list(STUDIES)) {
            return files.filter(file -> file.toString().endsWith(".yaml"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("studies")
    void everyShippedStudyIsSound(Path spec) {
        assertThat(Run.of("experiment", spec, "--check").succeeded().out()).contains("are sound");
    }

    @Test
    void aUsersClassIsLoadedFromTheClassPath(@TempDir Path folder) throws IOException {
        String source = STUDIES.resolve("own-method/Strongest.java").toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", folder.toString(), source))
                .isZero();
        Path spec = STUDIES.resolve("own-method/strongest.yaml");
        Path out = folder.resolve("out");

        assertThat(Run.of("experiment", spec, "--out", out).refusal()).contains("--classpath");
        Run.of("experiment", spec, "--out", out, "--classpath", folder).succeeded();

        assertThat(Files.readAllLines(out.resolve("results.csv")))
                .contains("diabetes,1,Strongest count=2,1,1,size,2", "diabetes,1,Strongest count=5,1,1,size,5");
    }

    @Test
    void anOutsideProgramRunsOnlyWithItsFlag(@TempDir Path folder) throws IOException {
        Path spec = Files.writeString(folder.resolve("spec.yaml"), "data: longley\nmethods: {command: [./absent]}\n");
        Path out = folder.resolve("out");

        assertThat(Run.of("experiment", spec, "--out", out).refusal()).contains("./absent", "--run-commands");
        assertThat(out).doesNotExist();
        assertThat(Run.of("experiment", spec, "--out", out, "--run-commands").err())
                .contains("Cannot run program");
    }

    @Test
    void aRunInWhichEveryFitFailsIsAFailure(@TempDir Path folder) throws IOException {
        Path spec = Files.writeString(
                folder.resolve("spec.yaml"), "data: {generator: noise, rows: 10}\nmethods: least-squares\n");

        Run run = Run.of("experiment", spec, "--out", folder.resolve("out"));

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("failed in 5 of 5 fits", "cannot fit 50 columns to 8 rows");
    }

    @Test
    void aFolderIsNeededAndMustNotBeAFile() {
        Path spec = STUDIES.resolve("quick.yaml");

        assertThat(Run.of("experiment", spec).refusal()).contains("--out");
        assertThat(Run.of("experiment", spec, "--out", spec).refusal()).contains("it is a file");
    }
}
