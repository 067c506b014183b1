package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import occam.pipeline.model.Model;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From a file of invented shops through --save to predict and transform. Sales are 100 + 2 size + 30 if urban. */
class SavedModelsTest {
    private Path folder = Path.of("");
    private Path shops = folder;
    private Path model = folder;

    @BeforeEach
    void writeShops(@TempDir Path scratch) throws IOException {
        folder = scratch;
        model = folder.resolve("model.json");
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder("shop_id,size,area,staff,opened,sales\n");
        for (int i = 0; i < 80; i++) {
            int size = 20 + random.nextInt(60);
            boolean urban = random.nextBoolean();
            csv.append(String.format(
                    Locale.ROOT,
                    "%d,%d,%s,%s,%s,%.2f\n",
                    500 + i,
                    size,
                    urban ? "urban" : "rural",
                    i % 10 == 3 ? "NA" : 1 + random.nextInt(9),
                    LocalDate.of(2020, 1, 1).plusDays(7L * i),
                    100 + 2 * size + (urban ? 30 : 0) + random.nextGaussian()));
        }
        shops = file("shops.csv", csv.toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select",
                "select --missing impute --interactions size:area --powers 2",
                "select --noise ar1",
                "fit",
                "fit --noise groups:area --features size,area",
                "compare --noise scalar --noise robust",
                "partition --max-blocks 2",
                "partition --by order:opened"
            })
    void everyAnalysisSavesAModelThatPredictsNextMonthsFile(String command) throws IOException {
        save(command);
        Path next = file("next.csv", "Sales;Opened;Staff;Area;Size\n;31.12.2021;4;Urban;50,5\n");

        List<String> lines = Run.of("predict", model, next).lines();

        assertThat(lines).hasSize(2).first().isEqualTo("mean,sd,lower,upper");
        assertThat(cell(lines, 0))
                .isCloseTo(100 + 2 * 50.5 + 30, within(2.0))
                .isBetween(cell(lines, 2), cell(lines, 3));
        assertThat(Run.of("predict", model, shops, "--use", "best").lines()).hasSize(81);
        assertThat(Run.of("transform", model, next).lines())
                .satisfies(out -> assertThat(out.get(1)).startsWith("50.5,Urban"));
        assertThat(Model.load(model).provenance().command()).isEqualTo(command.split(" ", -1)[0]);
    }

    @Test
    void theSameRowsSaveTheSameBytesButForTheirDecimalMark() throws IOException {
        String first = Files.readString(save("select --seed 7 --threads 1"));
        shops = file(
                "semicolons.csv",
                "Shops\r\n\r\n"
                        + Files.readString(shops)
                                .replace(',', ';')
                                .replace('.', ',')
                                .replace("\n", "\r\n"));

        assertThat(save("select --seed 7 --threads 3")).hasContent(first.replace("\"point\"", "\"comma\""));
        assertThat(Model.load(model).provenance().seed()).isEqualTo(7);
        assertThat(Model.load(model).provenance().rows()).isEqualTo(80);
    }

    @Test
    void theSummarySaysHowEachColumnWasRead() {
        Run run = Run.of("select", shops, "--target", "SALES", "--json");
        JsonNode columns = run.json().get("columns");

        assertThat(columns.findValuesAsText("use"))
                .containsExactly("set-aside", "numeric", "categorical", "numeric", "set-aside", "target");
        assertThat(columns.get(3).get("missing").asInt()).isEqualTo(8);
        assertThat(run.json().get("droppedRows").asInt()).isZero();
        assertThat(run.err())
                .contains(
                        "Numeric: size, staff.",
                        "Filled in missing cells in \"staff\" (8)",
                        "\"shop_id\": an identifier");
        assertThat(Run.of("select", shops, "--target", "sales", "--quiet").err().lines())
                .allMatch(line -> line.startsWith("Warning: "));
    }

    @Test
    void forcingInAColumnThatWasSetAsideSaysWhy() {
        for (String command : List.of("select", "fit", "compare")) {
            assertThat(Run.of(command, shops, "--target", "sales", "--always", "opened")
                            .refusal())
                    .contains("set aside: dates", "--numeric");
        }
    }

    @Test
    void rowsThatCannotBeScoredAreCountedOnStandardError() throws IOException {
        save("select");
        Path next = file("next.csv", "id,size,area\n01,50,urban\n02,big,rural\n03,60,suburb\n04,,rural\n");

        Run run = Run.of("predict", model, next, "--use", "best", "--pass", "id");

        assertThat(run.lines()).hasSize(5).contains("02,,,,").doesNotContain("04,,,,");
        assertThat(run.err())
                .contains("1 of 4 rows could not be scored", "1 of 4 rows had missing cells", "\"suburb\"");
        assertThat(Run.of("predict", model, next).refusal()).contains("need \"staff\"", "--use best");
    }

    @Test
    void theAverageSaysHowMuchProbabilityItHolds() {
        save("select --stored 1");

        assertThat(Run.of("predict", model, shops).succeeded().err())
                .containsPattern("1 stored model, holding \\d+.*%");
    }

    @Test
    void aCodeForMissingValuesHoldsForNewFiles() throws IOException {
        save("select --missing drop --na=-999,unknown");
        Path next = file("next.csv", "size;area\n-999;urban\nunknown;urban\n50,5;urban\n");

        List<String> lines = Run.of("transform", model, next).lines();

        assertThat(lines).containsExactly("size,area", ",urban", ",urban", "50.5,urban");
    }

    @Test
    void whatToKeepIsSavedAndCanBeOverridden() {
        save("select --keep top:1");

        assertThat(Run.of("transform", model, shops).lines())
                .hasSize(81)
                .first()
                .isEqualTo("size");
        assertThat(Run.of("transform", model, shops, "--keep", "all", "--encoded", "--pass", "sales")
                        .lines()
                        .get(0))
                .isEqualTo("sales,size,area=urban,staff,staff (missing)");
        assertThat(Run.of("transform", save("fit"), shops, "--keep", "top:1").refusal())
                .contains("Use one from select");
    }

    @Test
    void noiseColumnsAreOptionalButMissed() throws IOException {
        save("fit --noise clusters:area --features size");

        assertThat(Run.of("predict", model, file("next.csv", "size\n50\n"))
                        .succeeded()
                        .err())
                .contains("lacks \"area\"");
    }

    @Test
    void savingOverwritesNothingItShouldNot() throws IOException {
        String data = Files.readString(shops);
        String saved = Files.readString(save("select"));

        assertThat(Run.of("select", shops, "--target", "sales", "--save", folder.resolve("./shops.csv"))
                        .refusal())
                .contains("would overwrite");
        assertThat(Run.of("select", shops, "--target", "area", "--family", "gaussian", "--save", model)
                        .refusal())
                .contains("holds text");
        assertThat(shops).hasContent(data);
        assertThat(model).hasContent(saved);
    }

    @Test
    void theWrongFileIsRefusedAsAModel() throws IOException {
        Path result = file(
                "result.json",
                Run.of("select", shops, "--target", "sales", "--json").out());

        assertThat(Run.of("predict", result, shops).refusal()).contains("not a saved Occam model", "--json");
        assertThat(Run.of("predict", shops, save("select")).refusal()).contains("The model comes before the data");
        assertThat(Run.of("predict", folder.resolve("absent.json"), shops).refusal())
                .contains("no model file");
    }

    private Path save(String command) {
        List<Object> arguments = new ArrayList<>(List.of(command.split(" ", -1)));
        arguments.addAll(List.of(shops, "--target", "sales", "--save", model));
        Run.of(arguments.toArray()).succeeded();
        return model;
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static double cell(List<String> lines, int column) {
        return Double.parseDouble(lines.get(1).split(",", -1)[column]);
    }
}
