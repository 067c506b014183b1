package occam.report.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;

class SelectionTextTest {
    @Test
    void adviceNamesTenNearCopiesAndCountsTheRest() {
        Random random = new Random(1);
        double[] signal = random.doubles(60).toArray();
        MemoryTable.Builder table = MemoryTable.builder();
        for (int j = 0; j < 14; j++) {
            table.numbers(
                    "band" + j,
                    Arrays.stream(signal)
                            .map(x -> x + 1e-3 * random.nextGaussian())
                            .toArray());
        }
        table.numbers(
                "y",
                Arrays.stream(signal).map(x -> x + 0.1 * random.nextGaussian()).toArray());

        Selection selection = Occam.select(Problem.of(table.build(), "y"), SelectOptions.DEFAULTS);

        assertThat(SelectionText.summary(selection).get(0))
                .matches("Keep at least one of (band\\d+, ){9}band\\d+ and 3 more: .*");
    }

    @Test
    void anEliminatedCategoryHasNoCoefficientAndCountsInTheTopModel() {
        Random random = new Random(1);
        double[] effects = random.doubles(150, -4, 4).toArray();
        Table table = MemoryTable.builder()
                .numbers("idle", random.doubles(1500).toArray())
                .labels(
                        "shop",
                        IntStream.range(0, 1500).mapToObj(i -> "s" + i % 150).toArray(String[]::new))
                .labels("room", random.ints(1500, 0, 150).mapToObj(i -> "r" + i).toArray(String[]::new))
                .numbers(
                        "y",
                        IntStream.range(0, 1500)
                                .mapToDouble(i -> random.nextDouble() * (1 + Math.exp(effects[i % 150])) < 1 ? 1 : 0)
                                .toArray())
                .build();

        Selection selection = Occam.select(Problem.of(table, "y"), SelectOptions.DEFAULTS);

        assertThat(selection.selected()).containsExactly("shop");
        assertThat(SelectionText.of(selection))
                .containsPattern("(?m)^ +shop .*yes *$")
                .doesNotContain("Odds ratio");
        assertThat(selection.topModels().get(0).probability())
                .isCloseTo(
                        (1 - selection.inclusion().get("idle"))
                                * (1 - selection.inclusion().get("room")),
                        within(1e-3));
    }
}
