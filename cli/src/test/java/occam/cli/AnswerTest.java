package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnswerTest {
    @Test
    void theAnswerComesFirstAndFitsAScreen() {
        List<String> lines = Run.of("select", "fls").lines();

        assertThat(lines.get(0)).matches("Keep \\d+ of 41 features for y: .*");
        assertThat(lines).hasSizeLessThanOrEqualTo(45);
        assertThat(String.join(" ", lines)).contains("R² = 0.", "left out here");
    }

    /** glm(type ~ npreg + glu + bmi + ped, binomial) has an AUC of 0.858. */
    @Test
    void aYesNoTargetHasItsAucAndItsOwnPrior() {
        assertThat(String.join(" ", Run.of("select", "pima").lines()))
                .contains("AUC = 0.858", "g = n, by Laplace's approximation");
    }

    @Test
    void theMethodsNameWhatWasDoneAndNoOption() {
        String all = String.join(
                " ",
                Run.of("select", "guns", "--log", "violent", "--always", "law", "--details")
                        .lines());

        assertThat(all.substring(all.indexOf("We modelled")))
                .contains("log(violent)", "levels of state", "variance of their own", "Hahn")
                .doesNotContain("--");
        assertThat(all).contains("Effects on log(violent)");
    }

    @Test
    void otherToolsOptionsAreTranslated() {
        assertThat(Run.of("select", "pima", "--weights", "age").refusal()).contains("--noise weights:COL");
        assertThat(Run.of("select", "pima", "--class-weight", "balanced").refusal())
                .contains("no balancing");
    }

    @Test
    void aTableWithNoUsableFeatureIsRefused(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("flat.csv"), "c,y\n1,2.3\n1,3.1\n1,1.2\n1,5\n1,4\n1,3\n");

        assertThat(Run.of("select", file, "--target", "y").refusal())
                .contains("No column can be a feature", "constant");
    }
}
