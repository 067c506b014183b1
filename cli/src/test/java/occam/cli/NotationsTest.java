package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import occam.core.fit.FitOptions;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.datasets.DecimalMark;
import occam.datasets.ReadOptions;
import occam.datasets.Tables;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Totals;
import occam.pipeline.model.CsvExport;
import occam.pipeline.model.Model;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** New cells under a model that was trained on a file with units, decimal commas or ordered dates, and reloaded. */
class NotationsTest {
    /** The cells of a new column are split by spaces around a slash; NaN is one that is not scored. */
    @ParameterizedTest(name = "{0} reads {1} as {2}")
    @CsvSource(delimiter = '|', textBlock = """
                    percent | 12% / 12 / 0.12 / 0 / 12 kg        | 0.12 NaN NaN 0 NaN
                    percent | 12                                 | NaN
                    kg      | 70                                 | 70
                    kg      | 70 kg / 71                         | 70 71
                    kg      | 156 lb                             | NaN
                    kg      | 156 lb / 170 / 70 kg               | NaN NaN 70
                    dollars | $1,200 / 1,300                     | 1200 1300
                    dollars | €1,200                             | NaN
                    bare    | 12% / 13% / 14                     | NaN NaN 14
                    german  | 2.500                              | 2500
                    german  | 2,500                              | 2.5
                    german  | 2.500 / 3.5                        | NaN 3.5
                    german  | 2.500 / 3.5 / 4.25                 | 2.5 3.5 4.25
                    german  | 2.500 / 3.5 / 4,25 / 5,5           | 2500 NaN 4.25 5.5
                    bare    | 2,500                              | 2500
                    bare    | 980 / 1.200                        | 980 1.2
                    bare    | 1.200 / 3,5 / 4,5                  | 1200 3.5 4.5
                    british | 02/01/1970                         | 1
                    american| 02/01/1970                         | 31
                    british | 1970-02-01                         | 31
                    british | 02/01/1970 / 01/13/1970            | NaN 12
                    british | 02/01/1970 / 01/13/1970 / 01/14/1970 | 31 12 13
                    iso     | 02/01/1970                         | NaN
                    """)
    void aFileIsReadByWhatTrainingShowed(String style, String cells, String values) {
        double[] expected = Arrays.stream(values.split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        Table file = table("X;id\n" + cells.replace(" / ", ";a\n") + ";a\n", ReadOptions.DEFAULTS);

        assertThat(trained(style).transformer().transform(file).numbers("x")).containsExactly(expected);
    }

    @ParameterizedTest(name = "{0} reads {1} as {2}")
    @CsvSource(delimiter = '|', textBlock = """
                    percent | 12%        | 0.12
                    kg      | 70 kg      | 70
                    kg      | 70         | 70
                    dollars | $1,200     | 1200
                    german  | 2.500      | 2500
                    german  | 2,5        | 2.5
                    german  | 2.5        | 2.5
                    bare    | 2.500      | 2.5
                    british | 02/01/1970 | 1
                    american| 02/01/1970 | 31
                    british | 1970-02-01 | 31
                    """)
    void soIsTextFromJava(String style, String cell, double value) {
        Model model = trained(style);

        assertThat(model.transformer().transform(Map.of("x", cell))).containsExactly(value);
        assertThat(model.transformer()
                        .transform(MemoryTable.builder().labels("x", cell).build())
                        .numbers("x"))
                .containsExactly(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    percent | 12         | lacks the "%" that the model was trained on
                    kg      | 156 lb     | is in "lb", but the model was trained on "kg"
                    bare    | 12%        | trained on numbers without a unit
                    iso     | 02/01/1970 | is an ambiguous date
                    """)
    void aContradictionIsNamed(String style, String cell, String why) {
        Model model = trained(style);
        Table file = table("x;id\n" + cell + ";a\n", ReadOptions.DEFAULTS);

        assertThatThrownBy(() -> model.predict(Map.of("x", cell)))
                .hasMessageContainingAll("\"x\", data row 1", cell, why);
        assertThat(String.join(
                        "\n",
                        CsvExport.of(file)
                                .predictions(model, 0.9, new StringBuilder())
                                .warnings()))
                .contains("\"x\", data row 1", cell, why);
    }

    @Test
    void aJavaNumberIsTakenAsItIs() {
        assertThat(trained("percent").predict(Map.of("x", 0.12)).mean()).isCloseTo(12, within(0.5));
        assertThat(trained("german").transformer().transform(Map.of("x", 2.125)))
                .containsExactly(2.125);
    }

    @Test
    void anOptionOverrulesTraining() {
        Table file = table("x;id\n2.500;a\n", ReadOptions.DEFAULTS.withDecimal(DecimalMark.POINT));

        assertThat(trained("german").transformer().transform(file).numbers("x")).containsExactly(2.5);
    }

    @Test
    void aCopyInMemoryKeepsItsUnit() {
        Model model = fit(MemoryTable.copyOf(training("kg")));
        Table pounds = MemoryTable.copyOf(table("x;id\n156 lb;a\n", ReadOptions.DEFAULTS));

        assertThat(model.predict(pounds).get(0)).isEmpty();
        assertThat(model.predict(MemoryTable.copyOf(training("kg")))).allMatch(row -> row.isPresent());
    }

    @Test
    void laterBatchesAreHeldToTheFirst() {
        Totals kilograms = Totals.of(Problem.of(training("kg"), "y"));

        assertThatThrownBy(() -> kilograms.add(table("x;y\n156 lb;3\n", ReadOptions.DEFAULTS)))
                .hasMessageContaining("trained on \"kg\"");
        assertThatThrownBy(() -> kilograms.merge(Totals.of(Problem.of(training("dollars"), "y"))))
                .hasMessageContaining("encoded with different");
    }

    @Test
    void theFirstVersionReadsAFileOnItsOwnTerms() {
        Model first =
                Model.fromJson(trained("kg").toJson().replaceFirst("\"formatVersion\": \\d+", "\"formatVersion\": 1"));

        for (Model model : List.of(first, Model.fromJson(first.toJson()))) {
            assertThat(model.transformer()
                            .transform(table("x;id\n156 lb;a\n", ReadOptions.DEFAULTS))
                            .numbers("x"))
                    .containsExactly(156);
        }
    }

    private static Model trained(String style) {
        return Model.fromJson(fit(training(style)).toJson());
    }

    private static Model fit(Table table) {
        return Occam.fit(Problem.of(table, "y").withFeatures("x"), FitOptions.DEFAULTS)
                .model();
    }

    /** The target is the row's number, up to a little noise. */
    private static Table training(String style) {
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder("x;y\n");
        for (int i = 1; i <= 40; i++) {
            LocalDate day = LocalDate.ofEpochDay(i);
            csv.append(
                    switch (style) {
                        case "percent" -> i + "%";
                        case "kg" -> i + " kg";
                        case "dollars" -> String.format(Locale.US, "$%,.2f", 100.5 * i);
                        case "german" -> String.format(Locale.GERMANY, "%,.1f", 100.5 * i);
                        case "british" -> day.format(DateTimeFormatter.ofPattern("dd/MM/yyyy"));
                        case "american" -> day.format(DateTimeFormatter.ofPattern("MM/dd/yyyy"));
                        case "iso" -> day.toString();
                        default -> i + ".5";
                    });
            csv.append(';').append(i + random.nextInt(3) - 1).append('\n');
        }
        return table(csv.toString(), ReadOptions.DEFAULTS);
    }

    private static Table table(String csv, ReadOptions options) {
        return Tables.read(new ByteArrayInputStream(csv.getBytes(StandardCharsets.UTF_8)), "rows", options);
    }
}
