package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportOptionTest {
    private static final String DATA = "x,y\n1,2.1\n2,3.9\n3,6.2\n4,\n5,9.8\n6,12.1\n";

    @Test
    void thePageAndTheFolderHoldTheSameFiguresAndTheOutputIsUnchanged(@TempDir Path folder) throws IOException {
        Path data = Files.writeString(folder.resolve("data.csv"), DATA);
        Path page = folder.resolve("page.HTML");
        Run run = Run.of("select", data, "--target", "y", "--report", page, "--export", folder.resolve("new"));
        assertThat(run.lines())
                .isEqualTo(Run.of("select", data, "--target", "y").lines());
        assertThat(Files.readString(page))
                .contains(Files.readString(folder.resolve("new/fit-with-predictive-band.svg")))
                .contains("The intervals hold 5 of 5.", "after dropping 1 with missing cells");
    }

    @Test
    void theDataIsNeverOverwritten(@TempDir Path folder) throws IOException {
        Path data = Files.writeString(folder.resolve("coefficients.csv"), DATA);
        assertThat(Run.of("select", data, "--target", "y", "--report", data).refusal())
                .contains("ends in .html");
        assertThat(Run.of("select", data, "--target", "y", "--export", data).refusal())
                .contains("needs a folder");
        assertThat(Run.of("select", data, "--target", "y", "--export", folder).refusal())
                .contains("would overwrite the file given as DATA");
        assertThat(data).hasContent(DATA);
        assertThat(folder.toFile().list()).containsExactly("coefficients.csv");
    }

    @Test
    void aPlaceThatCannotBeWrittenIsRefusedBeforeTheDataIsRead(@TempDir Path folder) {
        assertThat(Run.of("select", "absent.csv", "--report", folder.resolve("no/page.html"))
                        .refusal())
                .contains("there is no folder");
        assertThat(Run.of("select", "absent.csv", "--export", folder.resolve("no/figures"))
                        .refusal())
                .contains("there is no folder");
    }
}
