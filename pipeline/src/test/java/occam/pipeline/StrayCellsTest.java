package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.family.Family;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.datasets.ReadOptions;
import occam.datasets.Tables;
import occam.pipeline.model.Model;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Analyses and models of files with cells such as 3+, which padding puts below the rows that show the types. */
class StrayCellsTest {
    private static final int ROWS = 400;
    private static final int LONG_PADDING = 3000;

    /** Returns a file whose column "mean" is the given one plus noise of sd 0.5. */
    private static Table file(int padding, IntFunction<String> x, IntToDoubleFunction mean) {
        Random random = new Random(1);
        String text = IntStream.range(0, ROWS)
                .mapToObj(i -> x.apply(i) + "," + " ".repeat(padding)
                        + (mean.applyAsDouble(i) + random.nextGaussian() / 2) + "\n")
                .collect(Collectors.joining("", "x,mean\n", ""));
        return Tables.read(
                new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), "data.csv", ReadOptions.DEFAULTS);
    }

    private static Table children(int padding) {
        return file(padding, i -> i < 300 ? "" + i % 3 : "3+", i -> i < 300 ? i % 3 : 5);
    }

    private static Table doses(int padding, int strayRow) {
        return file(padding, i -> i == strayRow ? "136A" : "" + i % 40, i -> i % 40 / 20.0);
    }

    private static Model saved(Table training) {
        return Model.fromJson(
                Occam.select(Problem.of(training, "mean").with("missing", "impute"), SelectOptions.DEFAULTS)
                        .model()
                        .toJson());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, LONG_PADDING})
    void anOpenEndedLevelHasItsOwnForecast(int padding) {
        for (Analysis analysis :
                List.of(Occam.select(children(padding), "mean"), Occam.fit(children(padding), "mean"))) {
            // Three standard errors of a mean of 100 rows.
            assertThat(analysis.model().mean(Map.of("x", "3+"))).isCloseTo(5, within(0.15));
            assertThat(analysis.model().mean(Map.of("x", 1))).isCloseTo(1, within(0.15));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, LONG_PADDING})
    void aTargetOfFewValuesIsClassesAndOneOfManyLosesTheRow(int padding) {
        assertThat(Occam.select(children(padding), "x").family()).isNotEqualTo(Family.GAUSSIAN);

        Selection selection = Occam.select(doses(padding, 390), "x");
        assertThat(selection.summary().droppedRows()).isEqualTo(1);
        assertThat(selection.warnings()).anyMatch(warning -> warning.contains("\"136A\" in data row 391"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, LONG_PADDING})
    void aSavedModelTakesStraysForGapsAsItsTrainingDid(int padding) {
        Model model = saved(doses(padding, 390));
        double gap = model.mean(Collections.singletonMap("x", null));

        assertThat(model.predict(doses(padding, 390))).hasSize(ROWS).allMatch(Optional::isPresent);
        assertThat(model.mean(Map.of("x", "137B"))).isEqualTo(gap);
        assertThat(model.predict(MemoryTable.builder().labels("x", "137B").build()))
                .allMatch(Optional::isPresent);
        assertThat(model.predict(file(0, i -> i + " lb", i -> 0))).allMatch(Optional::isEmpty);
    }

    @Test
    void aModelOfCleanNumbersStillRefusesAStray() {
        Model model = saved(doses(0, -1));

        assertThat(model.predict(doses(0, 390))).filteredOn(Optional::isEmpty).hasSize(1);
        assertThatThrownBy(() -> model.mean(Map.of("x", "136A"))).hasMessageContaining("136A");
    }
}
