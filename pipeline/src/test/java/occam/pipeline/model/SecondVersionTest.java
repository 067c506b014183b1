package occam.pipeline.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import occam.core.Saved;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.LookupFeature;
import occam.core.fit.Noise;
import occam.datasets.Tables;
import occam.multilevel.gate.Gate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Files of format 2 must open whole, and predict as they did when they were saved. Never regenerate them. */
class SecondVersionTest {
    private static final Path FOLDER = Path.of("src/test/resources/occam/pipeline/model/version-2");
    private static final CsvExport NEW_ROWS = CsvExport.of(Tables.read(FOLDER.resolve("new-rows.csv")));

    static List<String> kinds() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".json"))
                    .map(name -> name.replace(".json", ""))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void aFilePredictsAsItDid(String kind) throws IOException {
        Model model = Model.load(FOLDER.resolve(kind + ".json"));
        StringBuilder written = new StringBuilder();
        NEW_ROWS.predictions(model, 0.95, written);
        NEW_ROWS.predictions(model.best(), 0.95, written);
        NEW_ROWS.encodedFeatures(model, written);

        String[] expected = Files.readString(FOLDER.resolve(kind + ".txt")).split("[,\n]", -1);
        String[] cells = written.toString().split("[,\n]", -1);
        assertThat(cells).hasSameSizeAs(expected);
        for (int i = 0; i < cells.length; i++) {
            if (!cells[i].equals(expected[i])) {
                // Quantiles come from a search, whose last digits may change.
                double value = Double.parseDouble(expected[i]);
                assertThat(Double.parseDouble(cells[i])).isCloseTo(value, within(1e-8 * (1 + Math.abs(value))));
            }
        }
    }

    /** The keys are the names of record components, so renaming one would lose it from users' files. */
    @ParameterizedTest
    @MethodSource("kinds")
    void aFileOpensWhole(String kind) throws IOException {
        Path file = FOLDER.resolve(kind + ".json");

        JsonNode saved = new ObjectMapper().readTree(file.toFile());
        ObjectNode again =
                (ObjectNode) new ObjectMapper().readTree(Model.load(file).toJson());

        again.set("formatVersion", saved.get("formatVersion"));
        assertThat(((ObjectNode) again.get("encoding")).remove("codes")).isEmpty();
        assertThat(((ObjectNode) again.get("encoding")).remove("fills")).isEmpty();
        for (JsonNode notation : again.at("/encoding/notations")) {
            assertThat(((ObjectNode) notation).remove("strays")).hasToString("false");
        }
        assertThat(again.remove("range")).hasToString("{\"lower\":null,\"upper\":null}");
        assertThat(again.remove("errors")).hasToString("null");
        for (JsonNode score : again.get("scores")) {
            assertThat(((ObjectNode) score).remove("logBayesFactorAlone")).hasToString("null");
        }
        assertThat(again).isEqualTo(saved);
    }

    @Test
    void everyNoiseGateAndFeatureOfThatVersionHasAFile() throws IOException {
        Set<String> types = new HashSet<>();
        for (String kind : kinds()) {
            types.addAll(new ObjectMapper()
                    .readTree(FOLDER.resolve(kind + ".json").toFile())
                    .findValuesAsText("type"));
        }

        assertThat(types).contains("linear", "low-rank", "compact", "average", "structured-noise", "blocks", "family");
        assertThat(types)
                .containsAll(Stream.of(
                                Stream.of(Noise.Kind.values())
                                        .filter(kind -> kind != Noise.Kind.KNOWN)
                                        .<Class<?>>map(Noise.Kind::law),
                                Stream.of(Gate.class.getPermittedSubclasses()),
                                Stream.of(Feature.class.getPermittedSubclasses())
                                        .filter(kind -> kind != LookupFeature.class))
                        .flatMap(kinds -> kinds)
                        .map(kind -> kind.getAnnotation(Saved.class).value())
                        .toList());
    }
}
