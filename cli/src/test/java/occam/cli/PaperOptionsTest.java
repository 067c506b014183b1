package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaperOptionsTest {
    private static final String FEATURES = "Ed,Po1,Po2,Ineq,Prob";

    @TempDir
    Path folder;

    private static Run select(Object... more) {
        return Run.of(Stream.concat(Stream.of("select", "uscrime", "--features", FEATURES), Stream.of(more))
                .toArray());
    }

    private List<String> row(Path file, String name) throws IOException {
        return Files.readAllLines(file).stream()
                .map(line -> List.of(line.split(",", -1)))
                .filter(cells -> cells.get(0).equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void theTableHoldsTheSelectionAndItsNotes() throws IOException {
        Path file = folder.resolve("t.csv");
        JsonNode json = select(
                        "--model-prior", "dilution", "--exclusive", "Po1,Po2", "--table", file, "--details", "--json")
                .json();
        List<String> keys = List.of(
                "priorInclusion",
                "inclusion",
                "coefMean",
                "coefSd",
                "coefMeanIfIncluded",
                "coefSdIfIncluded",
                "positiveIfIncluded");
        assertThat(row(file, "Prob").stream().skip(1).map(Double::valueOf))
                .containsExactlyElementsOf(keys.stream()
                        .map(key -> json.get(key).get("Prob").asDouble())
                        .toList());
        assertThat(Files.readString(file))
                .contains(
                        "47 rows",
                        "Never together: Po1, Po2.",
                        "model prior dilution",
                        "exhaustive search of 24 models");
    }

    @Test
    void standardisedCoefficientsAreThoseOfStandardisedData() throws IOException {
        List<String> lines = Run.of("datasets", "whiteside").lines();
        double[][] columns = IntStream.of(1, 2)
                .mapToObj(j -> StatUtils.normalize(lines.stream()
                        .skip(1)
                        .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[j]))
                        .toArray()))
                .toArray(double[][]::new);
        Path scaled = Files.write(
                folder.resolve("z.csv"),
                Stream.concat(
                                Stream.of("Temp,Gas"),
                                IntStream.range(0, columns[0].length)
                                        .mapToObj(i -> columns[0][i] + "," + columns[1][i]))
                        .toList());
        Path file = folder.resolve("t.csv");
        for (String noise : List.of("scalar", "ar1")) {
            Run.of("select", "whiteside", "--features", "Temp", "--noise", noise, "--standardise", "--table", file)
                    .succeeded();
            JsonNode json = Run.of("select", scaled, "--target", "Gas", "--noise", noise, "--json")
                    .json();
            assertThat(Double.parseDouble(row(file, "Temp").get(3)))
                    .isCloseTo(json.at("/coefMean/Temp").asDouble(), within(1e-6));
        }
    }

    @Test
    void aFamilyIsStandardisedByItsFeaturesAlone() {
        List<String> lines = Run.of("datasets", "pima").lines();
        int column = List.of(lines.get(0).replace("\"", "").split(",", -1)).indexOf("glu");
        double variance = StatUtils.variance(lines.stream()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[column]))
                .toArray());
        assertThat(Run.of("select", "pima", "--standardise", "--json")
                        .json()
                        .at("/standardScale/glu")
                        .asDouble())
                .isCloseTo(Math.sqrt(variance), within(1e-9));
    }

    @Test
    void labelsStayTextAndFiguresShowWhatWasChosen() throws IOException {
        select(
                        "--label",
                        "ed==1+1, <b>&amp; 5%_$",
                        "--label",
                        "Po1=Police",
                        "--show",
                        "Po1,Ed",
                        "--digits",
                        2,
                        "--export",
                        folder)
                .succeeded();
        assertThat(folder.resolve("model-averaging-results.tex"))
                .content()
                .contains("=1+1, $<$b$>$\\&amp; 5\\%\\_\\$ & 0.50 &");
        assertThat(folder.resolve("model-averaging-results.csv")).content().contains("\"'=1+1, <b>&amp; 5%_$\",");
        assertThat(folder.resolve("top-models.md")).content().contains("Police, Ineq");
        assertThat(folder.resolve("inclusion-probabilities.svg"))
                .content()
                .contains("Police", "&lt;b&gt;&amp;amp;")
                .doesNotContain("Ineq");
    }

    @Test
    void mistakesAreNamedAndNothingIsOverwritten() throws IOException {
        Path own = Files.writeString(folder.resolve("paper.tex"), "My paper");
        assertThat(select("--table", own).refusal()).contains("--force");
        assertThat(own).hasContent("My paper");
        assertThat(select("--table", folder.resolve("t.docx")).refusal()).contains(".csv, .md or .tex");
        assertThat(select("--label", "Ineg=x", "--table", folder.resolve("t.md"))
                        .refusal())
                .contains("Did you mean \"Ineq\"");
        assertThat(folder.resolve("t.md")).doesNotExist();
        assertThat(select("--label", "Ineq").refusal()).contains("gives no text");
        assertThat(select("--influence-by", "site").refusal()).contains("no column \"site\"");
    }

    @Test
    void compareDilutesAsSelectDoes() {
        JsonNode top = select("--model-prior", "dilution", "--json").json().get("topModels");
        List<Object> arguments = new ArrayList<>(
                List.of("compare", "uscrime", "--features", FEATURES, "--model-prior", "dilution", "--json"));
        for (int rank : new int[] {0, 5}) {
            List<String> names = new ArrayList<>();
            top.get(rank).get("features").forEach(name -> names.add(name.asText()));
            arguments.addAll(List.of("--set", String.join(",", names)));
        }
        JsonNode models = Run.of(arguments.toArray()).json().get("models");
        assertThat(models.at("/1/probability").asDouble()
                        / models.at("/0/probability").asDouble())
                .isCloseTo(
                        top.at("/5/probability").asDouble()
                                / top.at("/0/probability").asDouble(),
                        within(1e-6));
    }

    @Test
    void breaksAreWrittenAsTheDatesWere() throws IOException {
        Random random = new Random(1);
        Path data = Files.write(
                folder.resolve("q.csv"),
                Stream.concat(
                                Stream.of("quarter,y"),
                                IntStream.range(0, 100)
                                        .mapToObj(i -> (1960 + i / 4) + "Q" + (i % 4 + 1) + ","
                                                + ((i < 51 ? 0 : 9) + random.nextGaussian())))
                        .toList());
        assertThat(Run.of("partition", data, "--target", "y", "--by", "order:quarter")
                        .succeeded()
                        .out())
                .contains("1960Q1 to 1972Q3");
        assertThat(Run.of("partition", data, "--target", "y", "--by", "order:quarter", "--json")
                        .succeeded()
                        .out())
                .contains("1972-07-01");
    }

    /** The manual's scripts, where their language is installed. Each is followed on the page by what it prints. */
    @ParameterizedTest
    @CsvSource({"r,Rscript", "python,python3"})
    void otherLanguagesReadTheResults(String language, String program) throws IOException, InterruptedException {
        assumeTrue(Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(place -> Files.isExecutable(Path.of(place, program))));
        List<DocPage.Block> blocks = DocPage.read(Path.of("../docs/paper.md")).blocks();
        int at = blocks.stream().map(DocPage.Block::language).toList().indexOf(language);
        Path launcher = Files.writeString(
                folder.resolve("occam"),
                "#!/bin/sh\nexec '" + Path.of(System.getProperty("java.home"), "bin", "java")
                        + "' -XX:TieredStopAtLevel=1 -cp '" + System.getProperty("java.class.path")
                        + "' occam.cli.Main \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        Files.write(folder.resolve("guns.csv"), Run.of("datasets", "guns").lines());
        Path script = Files.writeString(folder.resolve("script"), blocks.get(at).text());
        Process process = new ProcessBuilder(program, script.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        assertThat(printed).containsIgnoringWhitespaces(blocks.get(at + 1).text());
    }
}
