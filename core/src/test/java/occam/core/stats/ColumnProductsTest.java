package occam.core.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The route for wide data, against the one-pass statistics. */
class ColumnProductsTest {
    @ParameterizedTest
    @CsvSource({"5, 9, false", "40, 70, false", "40, 70, true", "300, 4, true"})
    void productsOnDemandAreThoseGatheredInOnePass(int rows, int width, boolean weighted) {
        Random random = new Random(rows);
        double[][] x = new double[rows][width];
        for (double[] row : x) {
            Arrays.setAll(row, j -> (j == 1 ? 1e9 : 0) + (j == 2 ? 7 : random.nextGaussian()));
        }
        Dataset data = Dataset.of(x, random.doubles(rows).toArray());
        double[] weights =
                IntStream.range(0, rows).mapToDouble(i -> weighted ? i % 4 : 1).toArray();

        CrossProducts onDemand = weighted ? ColumnProducts.weighted(data, weights) : ColumnProducts.of(data);
        Statistics gathered = Statistics.weighted(data, weights, Execution.SERIAL);

        assertThat(onDemand.rows()).isEqualTo(gathered.rows());
        assertThat(onDemand.logNoiseDeterminant()).isCloseTo(gathered.logNoiseDeterminant(), within(1e-9));
        assertThat(onDemand.centred(2)).containsOnly(0);
        for (int j = 0; j <= width; j++) {
            assertThat(onDemand.mean(j)).isCloseTo(gathered.mean(j), within(1e-14 * (1 + Math.abs(gathered.mean(j)))));
            assertThat(onDemand.centred(j)).containsExactly(gathered.centred(j), within(1e-10));
        }
    }
}
