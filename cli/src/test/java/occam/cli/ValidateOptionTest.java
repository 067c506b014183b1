package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidateOptionTest {
    @Test
    void scoresJoinTheJsonAndTheReportOfALoggedAnalysis(@TempDir Path folder) throws IOException {
        Path page = folder.resolve("page.html");
        JsonNode scores = Run.of(
                        "select", "nodata", "--log", "NO,Equivalence", "--validate", 3, "--json", "--report", page)
                .json()
                .get("validation");

        assertThat(scores.get("rows").asInt()).isEqualTo(88);
        assertThat(scores.get("kept").has("NO")).isTrue();
        assertThat(Files.readString(page)).contains("Out of sample", "log(Equivalence)");
    }

    @Test
    void aLoggedCurveIsDrawn(@TempDir Path folder) throws IOException {
        Path page = folder.resolve("page.html");
        Run.of("fit", "nodata", "--log", "NO,Equivalence", "--powers", 2, "--report", page)
                .succeeded();

        assertThat(Files.readString(page)).contains("Fit with predictive band", "log(NO)");
    }

    @Test
    void theSeedDealsTheFolds() {
        String first = Run.of("fit", "diabetes", "--validate", 3, "--seed", 2)
                .succeeded()
                .out();

        assertThat(Run.of("fit", "diabetes", "--validate", 3, "--seed", 2, "--threads", 1)
                        .out())
                .isEqualTo(first);
        assertThat(Run.of("fit", "diabetes", "--validate", 3, "--seed", 3).out())
                .isNotEqualTo(first);
    }
}
