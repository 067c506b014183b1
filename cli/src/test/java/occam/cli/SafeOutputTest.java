package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import occam.datasets.Tables;
import occam.pipeline.model.Model;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What is written runs no formula, replaces no stranger's file and hides no guess. */
class SafeOutputTest {
    private Path folder = Path.of("");
    private Path data = folder;
    private Path model = folder;

    @BeforeEach
    void train(@TempDir Path scratch) throws IOException {
        folder = scratch;
        model = folder.resolve("model.json");
        StringBuilder csv = new StringBuilder("@x,plan,y\n");
        for (int i = 0; i < 40; i++) {
            csv.append(i - 20)
                    .append(i % 2 == 0 ? ",=A1," : ",basic,")
                    .append(i + 30 * (i % 2) + i % 3)
                    .append('\n');
        }
        data = file("data.csv", csv.toString());
        fit("--save", model).succeeded();
    }

    @Test
    void textStaysTextAndNumbersStayNumbers() throws IOException {
        Path rows = file(
                "new.csv",
                "+note,@x,plan\n=1+1,-3,=A1\n-4.5,-3,basic\n\"-1.234,5\",1,basic\n-12%,1,basic\n-1+1,1,basic\n\" =2\",1,basic\n");

        assertThat(Run.of("transform", model, rows, "--pass", "+note").lines())
                .containsExactly(
                        "'+note,'@x,plan",
                        "'=1+1,-3,'=A1",
                        "-4.5,-3,basic",
                        "\"-1.234,5\",1,basic",
                        "-12%,1,basic",
                        "'-1+1,1,basic",
                        "' =2,1,basic");
        assertThat(Run.of("transform", model, rows, "--pass", "+note", "--raw").lines())
                .startsWith("+note,@x,plan", "=1+1,-3,=A1");
        assertThat(Run.of("predict", model, rows, "--pass", "+note").lines().get(1))
                .startsWith("'=1+1,");
    }

    @Test
    void anUnseenLevelIsFlaggedOnItsRow() throws IOException {
        Model saved = Model.load(model);
        Path rows = file("new.csv", "@x,plan\n1,basic\n2,gold\n3,BASIC\n");

        assertThat(saved.forecast(Tables.read(rows)))
                .map(row -> row.orElseThrow().unseen())
                .isEqualTo(List.of(Map.of(), Map.of("plan", "gold"), Map.of()));
        assertThat(saved.forecast(Map.of("@x", 1, "plan", "gold")).hasUnseen()).isTrue();
        assertThat(saved.transformer().unseen(Map.of("@x", 1, "plan", "gold"))).isEqualTo(Map.of("plan", "gold"));
        assertThatThrownBy(() -> saved.strict().best().predict(Map.of("@x", 1, "plan", "gold")))
                .hasMessageContaining("\"gold\" is a level unseen");
    }

    @Test
    void strictModeWritesAllTheRowsOrNone() throws IOException {
        String sound = "@x,plan\n" + "1,basic\n".repeat(9000);

        assertThat(Run.of("predict", model, file("unseen.csv", sound + "1,gold\n"), "--strict")
                        .refusal())
                .contains("\"plan\", data row 9001: \"gold\"");
        assertThat(Run.of("transform", model, file("gap.csv", sound + ",basic\n"), "--strict")
                        .refusal())
                .contains("data row 9001: the value is missing");
        assertThat(Run.of("predict", model, data, "--strict").lines())
                .isEqualTo(Run.of("predict", model, data).lines());
    }

    @Test
    void saveReplacesOnlyAModelUnlessForced() throws IOException {
        for (String text : List.of("a,b\n1,2\n", "{\"format\": \"other\"}", "{\"a\": {\"format\": \"occam-model\"}}")) {
            Path other = file("other.json", text);

            assertThat(Run.of("fit", "absent.csv", "--save", other).refusal()).contains("--force");
            assertThat(other).hasContent(text);
            fit("--save", other, "--force").succeeded();
            assertThat(other).hasSameTextualContentAs(model);
        }
        fit("--save", model).succeeded();
        fit("--save", file("empty.json", "")).succeeded();
        fit("--save", file("cut.json", Files.readString(model).substring(0, 60)))
                .succeeded();
        assertThat(fit("--save", data, "--force").refusal()).contains("given as DATA");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void notEvenForceReplacesAPartOfTheInputFolder() throws IOException {
        Path parts = folder.resolve("parts");
        Path part = Files.createDirectories(parts.resolve("year=2024")).resolve("0.parquet");
        Path linked = file("elsewhere.parquet", "PAR1 more rows");
        Files.writeString(part, "PAR1 rows");
        Files.createSymbolicLink(part.resolveSibling("1.parquet"), linked);

        for (Path output : List.of(part, linked)) {
            assertThat(Run.of("fit", parts, "--target", "y", "--save", output, "--force")
                            .refusal())
                    .contains("a part of the folder given as DATA");
            assertThat(output).content().startsWith("PAR1");
        }
    }

    @Test
    void reportsAndExportsReplaceOnlyTheirOwnKind() throws IOException {
        Path page = file("index.html", "<html>Home</html>");
        Path table = file("coefficients.csv", "mine");

        assertThat(fit("--report", page).refusal()).contains("--force");
        assertThat(fit("--export", folder).refusal()).contains("--force");
        assertThat(page).hasContent("<html>Home</html>");
        assertThat(table).hasContent("mine");
        fit("--report", page, "--export", folder, "--force").succeeded();
        fit("--report", page, "--export", folder).succeeded();
    }

    private Run fit(Object... options) {
        return Run.of(Stream.concat(Stream.of("fit", data, "--target", "y"), Stream.of(options))
                .toArray());
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
