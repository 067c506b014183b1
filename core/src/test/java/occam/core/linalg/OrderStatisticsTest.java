package occam.core.linalg;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderStatisticsTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 500, 20_000})
    void agreeWithASortWhateverTheTiesAndTheOrder(int size) {
        Random random = new Random(size);
        for (double[] values : new double[][] {
            Dense.tabulate(size, i -> random.nextGaussian()),
            Dense.tabulate(size, i -> Math.rint(random.nextGaussian())),
            Dense.tabulate(size, i -> random.nextGaussian() * 1e307 * (i % 2)),
            Dense.tabulate(size, i -> -i),
            Dense.tabulate(size, i -> Math.abs(i - size / 2.0))
        }) {
            int[] places = random.ints(7, 0, size).sorted().toArray();
            double[] sorted =
                    Arrays.stream(values).map(value -> value + 0.0).sorted().toArray();

            assertThat(OrderStatistics.at(values, places)).containsExactly(Dense.picked(sorted, places));
        }
    }
}
