package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import occam.datasets.Datasets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectCommandTest {
    private static final Path REFERENCE =
            Path.of("../selection/src/test/resources/occam/selection/uscrime-enumeration.json");

    @TempDir
    private Path folder;

    @Test
    void jsonHasTheFixedKeysAndTheNumbersOfEnumerationInR() throws IOException {
        JsonNode expected = new ObjectMapper().readTree(REFERENCE.toFile()).at("/cases/gnUniform");

        JsonNode json = Run.of("select", "uscrime", "--g", "n", "--model-prior", "uniform", "--top", 3, "--json")
                .json();

        assertThat(json.get("rows").asInt()).isEqualTo(47);
        assertThat(json.get("warnings")).isEmpty();
        assertThat(json.get("seconds").fieldNames()).toIterable().containsExactly("read", "compute");
        assertThat(json.at("/search/method").asText()).isEqualTo("exhaustive");
        assertThat(json.at("/search/models").asLong()).isEqualTo(1 << 15);
        assertThat(json.at("/search/error").asDouble(1)).isZero();
        assertThat(json.get("topModels")).hasSize(3);
        assertThat(json.at("/topModels/0/features")).isEqualTo(json.get("selected"));
        assertThat(expected.get("inclusion")).hasSize(15);
        expected.get("inclusion")
                .properties()
                .forEach(feature -> assertThat(
                                json.get("inclusion").get(feature.getKey()).asDouble())
                        .isCloseTo(feature.getValue().asDouble(), within(1e-9)));
    }

    @ParameterizedTest
    @CsvSource({"exhaustive, exact", "bounded, guaranteed", "sample, standard error"})
    void theTextSaysWhatKindOfAnswerItIs(String search, String words) throws IOException {
        Path file =
                Files.write(folder.resolve("growth.csv"), Datasets.named("fls").csv());
        String features = String.join(",", Datasets.load("fls").names().subList(1, 25));

        Run run = Run.of(
                "select", file, "--target", "Y", "--features", features, "--search", search, "--tolerance", 0.05);

        assertThat(run.succeeded().out()).containsIgnoringCase(words).doesNotContain("NaN");
    }

    @Test
    void theOutputIsTheSameOnAnyNumberOfThreads() {
        Run one = Run.of("select", "uscrime", "--search", "sample", "--details", "--threads", 1);
        Run three = Run.of("select", "uscrime", "--search", "sample", "--details", "--threads", 3);

        assertThat(three.lines()).isEqualTo(one.lines());
    }

    @Test
    void forcedFeaturesAreInEveryModelAndNoModelPassesTheCap() {
        JsonNode json = Run.of("select", "uscrime", "--always", "so", "--max-size", 3, "--top", 1000, "--json")
                .json();

        assertThat(json.get("topModels"))
                .hasSize(1 + 14 + 91)
                .allSatisfy(model -> assertThat(model.get("features"))
                        .hasSizeLessThanOrEqualTo(3)
                        .anyMatch(name -> name.asText().equals("So")));
        assertThat(json.get("topModels")
                        .valueStream()
                        .mapToDouble(model -> model.get("probability").asDouble())
                        .sum())
                .isCloseTo(1, within(1e-12));
    }

    @Test
    void aCategoryIsOneFeatureWithACoefficientForEachColumn() throws IOException {
        StringBuilder csv = new StringBuilder("colour,size,y\n");
        Random random = new Random(1);
        for (int row = 0; row < 60; row++) {
            csv.append(List.of("blue", "green", "red").get(row % 3) + "," + random.nextDouble() + ",");
            csv.append(5 * (row % 3) + random.nextGaussian()).append('\n');
        }

        JsonNode json = Run.of("select", Files.writeString(folder.resolve("t.csv"), csv), "--target", "y", "--json")
                .json();

        assertThat(json.get("inclusion").fieldNames()).toIterable().containsExactly("colour", "size");
        assertThat(json.get("selected").toString()).isEqualTo("[\"colour\"]");
        assertThat(json.at("/coefMean/colour=red").asDouble()).isCloseTo(10, within(1.0));
    }

    @Test
    void aStrayWordIsAnErrorThatNamesItsCell() throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "x,y\n1,2\n2,3\n3,5\noops,7\n5,11\n6,13\n7,17\n");

        assertThat(Run.of("select", file, "--target", "y").refusal())
                .contains("\"x\"", "oops")
                .containsPattern("(row 4|line 5)");
    }

    @Test
    void theGridTabulatesWhatSeparateRunsGive() {
        JsonNode grid = Run.of("select", "uscrime", "--grid-g", "n,bric", "--grid-model-prior", "uniform", "--json")
                .json();

        assertThat(grid.get("sensitivity"))
                .hasSize(2)
                .allSatisfy(cell -> assertThat(cell.get("inclusion"))
                        .isEqualTo(Run.of(
                                        "select",
                                        "uscrime",
                                        "--g",
                                        cell.get("g").asText(),
                                        "--model-prior",
                                        "uniform",
                                        "--json")
                                .json()
                                .get("inclusion")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fls --search exhaustive | --search bounded",
                "uscrime --g -1 | --g",
                "uscrime --g n --min-g 0 | --min-g bounds only --g auto",
                "uscrime --model-prior bernoulli:2 | above 0 and below 1",
                "uscrime --always Edd | Did you mean \"Ed\"?",
                "uscrime --always Ed,So --max-size 1 | --max-size",
                "uscrime --tolerance 0 | --tolerance",
                "uscrime --search smple | Did you mean \"sample\"?"
            })
    void aBadOptionIsRefusedWithAdvice(String arguments, String advice) {
        assertThat(Run.of((Object[]) ("select " + arguments).split(" ", -1)).refusal())
                .contains(advice)
                .doesNotContain("\tat ");
    }
}
