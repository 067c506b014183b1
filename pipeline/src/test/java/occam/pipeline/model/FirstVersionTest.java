package occam.pipeline.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occam.core.probability.Distribution;
import occam.core.table.Table;
import occam.datasets.Tables;
import occam.multilevel.gate.Gate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files that release 0.1.0 saved must predict the same in every later one. Never regenerate them. */
class FirstVersionTest {
    static final Path FOLDER = Path.of("src/test/resources/occam/pipeline/model/version-1");
    static final Table NEW_ROWS = Tables.read(FOLDER.resolve("new-rows.csv"));

    static List<String> kinds() throws IOException {
        return json("expected").properties().stream().map(Map.Entry::getKey).toList();
    }

    static JsonNode json(String name) throws IOException {
        return new ObjectMapper().readTree(FOLDER.resolve(name + ".json").toFile());
    }

    /** The expected values come from expected.py, which follows docs/model-format.md and shares no code with Occam. */
    @ParameterizedTest
    @MethodSource("kinds")
    void aFilePredictsAsTheFormatIsDocumented(String kind) throws IOException {
        JsonNode expected = json("expected").get(kind);

        List<Optional<Distribution>> forecasts =
                Model.load(FOLDER.resolve(kind + ".json")).predict(NEW_ROWS);

        assertThat(forecasts).hasSameSizeAs(expected);
        for (int i = 0; i < forecasts.size(); i++) {
            JsonNode row = expected.get(i);
            assertThat(forecasts.get(i).isEmpty()).as("row %d is empty", i).isEqualTo(row.isNull());
            // The values are near 300 and rounded to eight decimals.
            forecasts
                    .get(i)
                    .ifPresent(forecast -> assertThat(
                                    new double[] {forecast.mean(), forecast.quantile(0.025), forecast.quantile(0.975)})
                            .containsExactly(
                                    new double[] {
                                        row.get(0).asDouble(),
                                        row.get(1).asDouble(),
                                        row.get(2).asDouble()
                                    },
                                    within(1e-6)));
        }
    }

    @Test
    void everyNoiseAndGateHasAFile() throws IOException {
        Set<String> noises = new HashSet<>();
        Set<String> gates = new HashSet<>();
        Set<String> types = new HashSet<>();
        for (String kind : kinds()) {
            JsonNode predictor = json(kind).get("predictor");
            predictor
                    .findValues("noise")
                    .forEach(noise -> noises.add(noise.get("type").asText()));
            predictor
                    .findValues("gate")
                    .forEach(gate -> gates.add(gate.get("type").asText()));
            types.addAll(predictor.findValuesAsText("type"));
        }

        assertThat(noises)
                .containsExactlyInAnyOrder(
                        "constant", "weights", "groups", "variance", "robust", "ar1", "clusters", "kernel");
        assertThat(gates).hasSize(Gate.class.getPermittedSubclasses().length);
        assertThat(types).contains("linear", "low-rank", "average", "structured-noise", "blocks");
    }
}
