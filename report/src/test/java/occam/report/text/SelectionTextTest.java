package occam.report.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import occam.core.table.MemoryTable;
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
}
