package occam.pipeline.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.fit.FitOptions;
import occam.core.predict.LowRankPosterior;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelFileTest {
    private static final String SAVED = Homes.model().best().toJson();
    private static final Table NEW_ROWS = MemoryTable.copyOf(FirstVersionTest.NEW_ROWS);

    static Set<String> kinds() {
        return Kinds.all().keySet();
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void everyKindReloadsToIdenticalPredictions(String kind, @TempDir Path folder) {
        Model fitted = Objects.requireNonNull(Kinds.all().get(kind)).get();
        fitted.save(folder.resolve("model.json"));

        Model loaded = Model.load(folder.resolve("model.json"));

        assertThat(loaded.predictor()).isEqualTo(fitted.predictor());
        assertThat(loaded.encoding()).isEqualTo(fitted.encoding());
        assertThat(loaded.toJson()).isEqualTo(fitted.toJson());
        assertThat(applied(loaded)).isEqualTo(applied(fitted));
    }

    @Test
    void savingReplacesOnlyAModelOrAnEmptyFile(@TempDir Path folder) throws IOException {
        Model model = Model.fromJson(SAVED);
        Path data = Files.writeString(folder.resolve("train.csv"), "x,y\n1,2\n");

        assertThatThrownBy(() -> model.save(data)).hasMessageContainingAll("train.csv", "not a saved model");
        assertThat(data).hasContent("x,y\n1,2\n");
        for (String earlier : List.of("", SAVED.substring(0, 60))) {
            Path file = Files.writeString(folder.resolve("model.json"), earlier);
            model.save(file);
            assertThat(file).hasContent(SAVED);
        }
    }

    @Test
    void aFitOfMoreFeaturesThanRowsIsSavedWithoutItsCovariance() {
        Random random = new Random(1);
        double[][] x = new double[10][];
        Arrays.setAll(x, i -> random.doubles(600, i, i + 1).toArray());
        double[] y = Arrays.stream(x).mapToDouble(row -> row[0]).toArray();
        Model fitted = Occam.fit(Problem.of(x, y), FitOptions.DEFAULTS).model();

        assertThat(fitted.predictor()).isInstanceOf(LowRankPosterior.class);
        assertThat(Model.fromJson(fitted.toJson()).predict(x)).isEqualTo(fitted.predict(x));
    }

    @Test
    void awkwardNamesAndLabelsSurvive() {
        String name = "Weight, \"kg\"\n体重 \\ 🙂";
        MemoryTable homes = Homes.table(60, 1);
        String[] labels = Arrays.stream(homes.labels("district"))
                .map(label -> label + name)
                .toArray(String[]::new);
        Table table = MemoryTable.builder()
                .numbers(name, homes.numbers("area"))
                .labels("a,b", labels)
                .numbers("y", homes.numbers("price"))
                .build();
        Model fitted = Occam.select(table, "y").model();

        Model loaded = Model.fromJson(fitted.toJson());

        assertThat(loaded.selected()).containsExactly(name, "a,b");
        assertThat(loaded.encoding()).isEqualTo(fitted.encoding());
    }

    @Test
    void aFileCutAnywhereIsCalledTruncated() {
        for (int end = 1; end < SAVED.strip().length(); end += 7) {
            String cut = SAVED.substring(0, end);
            assertThatThrownBy(() -> Model.fromJson(cut))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("truncated");
        }
        assertThatThrownBy(() -> Model.fromJson("")).hasMessageContaining("is empty");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "[1]",
                "a,b\n1,2\n",
                "{\"format\": \"onnx\"}",
                "{\"rows\": 3}\n{\"rows\": 4}",
                "PK\3\4\0\0",
                "\0\0\0\1",
                "<html>"
            })
    void otherFilesAreCalledForeign(String text, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("other"), text);

        assertThatThrownBy(() -> Model.load(file))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("other\" is not a saved Occam model");
    }

    @Test
    void nestingWithoutEndIsRefused() {
        assertThatThrownBy(() -> Model.fromJson("{\"a\":" + "[".repeat(100_000)))
                .isInstanceOf(InvalidInputException.class);
    }

    @Test
    void aNewerFileAsksForAnUpgradeWhateverElseItHolds() {
        assertThatThrownBy(() -> Model.fromJson("{\"format\": \"occam-model\", \"formatVersion\": 4}"))
                .hasMessageContainingAll("newer Occam, in format version 4", "Upgrade");
    }

    @Test
    void anEditorsMarksAndUnknownKeysDoNoHarm() {
        String edited =
                "\uFEFF" + SAVED.replaceFirst("\\{", "{\"owner\": \"pricing\",").replace("\n", "\r\n");

        assertThat(Model.fromJson(edited).toJson()).isEqualTo(SAVED);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"type\": \"linear\" | \"type\": \"forest\" | predictor.type is \"forest\"",
                "\"noiseVariance\": | \"noise\": | predictor.noiseVariance is missing",
                "\"mean\": [ | \"mean\": [ 1, | predictor.mean has 6 entries but should have 5",
                "\"columns\": [ \"area\" | \"columns\": [ \"size\" | which the encoding does not give"
            })
    void damageIsPointedOut(String good, String bad, String message) {
        assertThatThrownBy(() -> Model.fromJson(SAVED.replace(good, bad)))
                .hasMessageContainingAll("is damaged", message);
    }

    @ParameterizedTest
    @MethodSource("occam.pipeline.model.FirstVersionTest#kinds")
    void noChangeToOneValueGivesACrashOrANaN(String kind) throws IOException {
        JsonNode original = FirstVersionTest.json(kind);
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 40; trial++) {
            JsonNode damaged = original.deepCopy();
            damage(damaged, random);
            try {
                assertThat(applied(Model.fromJson(damaged.toString()))).doesNotContain("NaN", "Infinity");
            } catch (InvalidInputException e) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    private static void damage(JsonNode root, Random random) {
        JsonNodeFactory make = JsonNodeFactory.instance;
        List<JsonNode> values = List.of(
                make.nullNode(),
                make.numberNode(-1),
                make.numberNode(0),
                make.numberNode(99),
                make.numberNode(1e300),
                make.textNode("area"),
                make.arrayNode());
        List<JsonNode> containers = new ArrayList<>(List.of(root));
        for (int i = 0; i < containers.size(); i++) {
            containers
                    .get(i)
                    .valueStream()
                    .filter(child -> !child.isEmpty())
                    .limit(12)
                    .forEach(containers::add);
        }
        JsonNode parent = containers.get(random.nextInt(containers.size()));
        int child = random.nextInt(parent.size());
        JsonNode value = values.get(random.nextInt(values.size()));
        if (parent instanceof ObjectNode object) {
            object.set(List.copyOf(object.properties()).get(child).getKey(), value);
        } else if (random.nextBoolean()) {
            ((ArrayNode) parent).remove(child);
        } else {
            ((ArrayNode) parent).set(child, value);
        }
    }

    private static String applied(Model model) {
        StringBuilder out = new StringBuilder();
        CsvExport export = CsvExport.of(NEW_ROWS).withExecution(Execution.SERIAL);
        export.predictions(model, 0.95, out);
        export.predictions(model.best(), 0.95, out);
        export.encodedFeatures(model, out);
        return out.toString();
    }
}
