package occam.pipeline.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.probability.Distribution;
import occam.core.table.MemoryTable;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;

class ModelTest {
    private static final Model HOMES = Homes.model();

    private enum District {
        NORTH
    }

    @Test
    void theBestModelPredictsAsZellnersClosedForm() {
        double[][] x = {{1}, {2}, {3}, {4}, {5}};
        double[] y = {2, 4, 5, 9, 10};
        Model model = Occam.select(Problem.of(x, y), SelectOptions.DEFAULTS.with("g", "9"))
                .model()
                .best();
        // x̄ = 3, ȳ = 6, Sxx = 10, Sxy = 21, Syy = 46, and the slope shrinks by g/(1 + g) = 0.9. On 4 degrees of
        // freedom the variance is twice s² (1 + 1/m + 0.9 (x − x̄)²/Sxx), with s² = (Syy − 0.9 Sxy²/Sxx)/4.
        double s2 = (46 - 0.9 * 44.1) / 4;

        Distribution forecast = model.predict(new double[] {7});

        assertThat(forecast.mean()).isCloseTo(6 + 0.9 * 2.1 * 4, within(1e-12));
        assertThat(forecast.variance()).isCloseTo(2 * s2 * (1 + 0.2 + 0.9 * 1.6), within(1e-12));
    }

    @Test
    void namedRowsAndTablesGiveTheSameForecastsOnAnyThread() {
        MemoryTable table = Homes.table(400, 2);
        List<Map<String, Object>> rows = Homes.named(table);
        Model shared = Homes.model("interactions", "area:district", "powers", "area:2");
        Execution threads = Execution.DEFAULTS.withThreads(8);

        List<Double> means =
                threads.map(rows.size(), i -> shared.predict(rows.get(i)).mean());
        List<double[]> features =
                threads.map(rows.size(), i -> shared.transformer().transform(rows.get(i)));

        assertThat(means)
                .isEqualTo(shared.predict(table).stream()
                        .map(row -> row.orElseThrow().mean())
                        .toList());
        MemoryTable transformed = shared.transformer().transform(table);
        for (int j = 0; j < transformed.names().size(); j++) {
            int column = j;
            assertThat(features.stream().mapToDouble(row -> row[column]).toArray())
                    .isEqualTo(transformed.numbers(transformed.names().get(j)));
        }
    }

    @Test
    void intervalsCoverNewRows() {
        MemoryTable table = Homes.table(2000, 3);
        double[] prices = table.numbers("price");
        List<Optional<Distribution>> forecasts = HOMES.predict(table);
        int covered = 0;
        for (int i = 0; i < prices.length; i++) {
            double below = forecasts.get(i).orElseThrow().cumulative(prices[i]);
            covered += below > 0.025 && below < 0.975 ? 1 : 0;
        }

        // The noise sd comes from 120 rows, so it is off by about 6.5%, and coverage by about 1.5 points.
        assertThat(covered / 2000.0).isBetween(0.91, 0.99);
    }

    @Test
    void valuesMayBeOfAnyUsualJavaTypeAndNamesInAnyCase() {
        Model dated = Homes.model("features", "area,district,garden,floor,sold");
        Map<String, ?> text =
                Map.of("area", "80.5", "district", "north", "garden", "TRUE", "floor", " 2", "sold", "2024-03-01");
        Map<String, ?> typed = Map.of(
                "Area",
                new BigDecimal("80.5"),
                "DISTRICT",
                District.NORTH,
                "garden",
                true,
                "floor",
                2L,
                "sold",
                LocalDate.of(2024, 3, 1),
                "unused",
                new Object());

        assertThat(dated.requiredInputs()).contains("sold", "floor");
        assertThat(dated.predict(typed).mean()).isEqualTo(dated.predict(text).mean());
    }

    @Test
    void onlyTheColumnsInUseAreNeeded() {
        Map<String, ?> row = Map.of("area", 80, "district", "north", "garden", false);

        assertThat(HOMES.best().requiredInputs()).containsExactly("area", "district", "garden");
        assertThat(HOMES.best().predict(row).mean()).isCloseTo(50 + 240 - 40, within(5.0));
        assertThat(HOMES.transformer().columns())
                .containsExactly("area", "district=north", "district=south", "garden=TRUE");
        assertThat(HOMES.transformer().transform(row)).containsExactly(80, 1, 0, 0);
        assertThatThrownBy(() -> HOMES.predict(row)).hasMessageContaining("needs \"floor\"");
    }

    @Test
    void aRowThatCannotBeScoredIsAnErrorAloneAndEmptyInATable() {
        Map<String, Object> row = new HashMap<>(Map.of("area", "large", "district", "north", "garden", true));
        MemoryTable table = MemoryTable.builder()
                .labels("area", "large", "80", "")
                .labels("district", "north", "north", "north")
                .labels("garden", "true", "true", "true")
                .build();

        assertThatThrownBy(() -> HOMES.best().predict(row))
                .hasMessageContaining("\"area\"", "\"large\" is not a finite number");
        row.put("area", Double.NaN);
        assertThatThrownBy(() -> HOMES.best().strict().predict(row)).hasMessageContaining("withMissing impute");
        row.put("area", Double.POSITIVE_INFINITY);
        assertThatThrownBy(() -> HOMES.best().predict(row)).hasMessageContaining("not a finite number");
        row.put("area", 1e200);
        assertThatThrownBy(() -> HOMES.best().predict(row))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("too large");
        assertThat(HOMES.best().predict(table)).map(Optional::isPresent).containsExactly(false, true, true);
        assertThat(Homes.model("missing", "fail").best().predict(table))
                .map(Optional::isPresent)
                .containsExactly(false, true, false);
    }

    @Test
    void anImputingModelScoresAGapAsTheTrainingMean() {
        Model imputing = Homes.model("missing", "impute").best();
        double mean =
                Arrays.stream(Homes.table(120, 1).numbers("area")).average().orElseThrow();

        assertThat(imputing.predict(Map.of("area", "", "district", "north", "garden", true))
                        .mean())
                .isCloseTo(
                        imputing.predict(Map.of("area", mean, "district", "north", "garden", true))
                                .mean(),
                        within(1e-10));
    }

    @Test
    void arraysFollowTheInputsAndGiveCategoriesByTheirCodes() {
        Model coded =
                Homes.model("features", "area,floor", "categorical", "floor").withSelected(List.of("floor"));
        double[][] rows = {{80, 2}, {95, 0}};

        assertThat(coded.inputs()).containsExactly("area", "floor");
        assertThat(coded.transformer().transform(rows))
                .isDeepEqualTo(new double[][] {{0, 1, 0, 0, 0}, {0, 0, 0, 0, 0}});
        assertThat(coded.predict(rows).get(1).sd())
                .isEqualTo(coded.predict(Map.of("area", 95, "floor", "0")).sd());
        assertThatThrownBy(() -> coded.predict(new double[][] {{80, 2}, {95}}))
                .hasMessageContaining("row 2 has 1 values");
        assertThatThrownBy(() -> HOMES.predict(new double[] {80, 1, 1, 2}))
                .hasMessageContaining("\"district\" holds words");
    }

    @Test
    void anArrayOfPlainNumbersMayHaveGapsWhereTheModelDoesNotLook() {
        Model plain = Homes.model("features", "area,floor").best();

        assertThat(plain.predict(new double[] {80, Double.NaN})).isEqualTo(plain.predict(Map.of("area", 80)));
        assertThat(plain.transformer().transform(new double[] {80, Double.NaN})).containsExactly(80);
        assertThatThrownBy(() -> plain.transformer().transform(new double[] {Double.NaN, 1}))
                .hasMessageContaining("\"area\"");
        assertThat(plain.forecast(new double[] {Double.NaN, 1}).missing()).containsExactly("area");
        assertThatThrownBy(() -> plain.predict(new double[] {1e200, 1})).hasMessageContaining("too large");
    }

    @Test
    void aTrainingColumnNeverStandsInForItsNamesakeInAnotherCase() {
        MemoryTable homes = Homes.table(60, 4);
        MemoryTable table = MemoryTable.builder()
                .numbers("A", homes.numbers("area"))
                .numbers("a", homes.numbers("floor"))
                .numbers("y", homes.numbers("price"))
                .build();
        Model model = Occam.select(table, "y").model().best();

        assertThat(model.requiredInputs()).containsExactly("A");
        assertThatThrownBy(() -> model.predict(Map.of("a", 3))).hasMessageContaining("needs \"A\"");
    }

    @Test
    void keepingChangesWhatIsTransformedButNotWhatIsPredicted() {
        Model one = HOMES.keep(Keep.ALL.withTop(1));

        assertThat(one.selected()).containsExactly("area");
        assertThat(one.transformer().requiredInputs()).containsExactly("area");
        assertThat(one.predictor()).isEqualTo(HOMES.predictor());
        assertThat(one.keep(Keep.BEST).selected()).containsExactly("area", "district", "garden");
    }
}
