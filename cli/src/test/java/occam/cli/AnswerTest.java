package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
                .contains("log(violent)", "those of state", "variance of their own", "Hahn")
                .doesNotContain("--");
        assertThat(all).contains("Effects on log(violent)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--family=ordinal", "--trials=age"})
    void orderedAndCountedTargetsWorkInEveryCommand(String option, @TempDir Path folder) throws IOException {
        Random random = new Random(1);
        Path file = Files.writeString(
                folder.resolve("rows.csv"),
                IntStream.range(0, 200)
                        .mapToObj(i -> i % 7 + "," + (4 + i % 3) + ","
                                + random.doubles(4)
                                        .filter(u -> u < 0.2 + 0.1 * (i % 7))
                                        .count())
                        .collect(Collectors.joining("\n", "dose,age,y\n", "\n")));
        Path model = folder.resolve("model.json");
        Path page = folder.resolve("page.html");
        for (String command : List.of("select", "fit", "compare")) {
            Run.of(command, file, "--target", "y", option, "--save", model, "--report", page, "--validate", 2)
                    .succeeded();

            assertThat(Run.of("predict", model, file, "--explain").lines().get(0))
                    .contains("probability", "effect:dose");
            assertThat(page).content().contains("Calibration");
        }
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
