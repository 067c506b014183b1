package occam.tribuo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.stats.Statistics;
import occam.integrations.Numbers;

class SparseProductsTest {
    @Property(tries = 40, seed = "1")
    void agreesWithTheDenseKernel(@ForAll long seed, @ForAll @DoubleRange(max = 1) double density) {
        Numbers data = Numbers.sparse(30, 8, density, seed).weighted();
        Arrays.stream(data.x()).forEach(row -> row[7] = 0.1);
        Layout layout = Layout.numeric("y", data.names());
        Statistics dense =
                Statistics.weighted(Dataset.of(layout, data.x(), data.y()), data.weights(), Execution.SERIAL);
        SparseProducts.Builder builder = new SparseProducts.Builder(layout, data.weights());
        for (int i = 0; i < 30; i++) {
            for (int j = 0; j <= 8; j++) {
                builder.add(i, j, j < 8 ? data.x()[i][j] : data.y()[i]);
            }
        }

        SparseProducts sparse = builder.build();

        assertThat(sparse.rows()).isEqualTo(dense.rows());
        assertThat(sparse.logNoiseDeterminant()).isCloseTo(dense.logNoiseDeterminant(), within(1e-12));
        assertThat(sparse.centred(7, 7)).isZero();
        for (int i = 0; i <= 8; i++) {
            assertThat(sparse.mean(i)).isCloseTo(dense.mean(i), within(1e-14 * (1 + Math.abs(dense.mean(i)))));
            assertThat(sparse.centred(i))
                    .containsExactly(dense.centred(i), within(1e-11)); // the products are below 10³
            for (int j = 0; j <= 8; j++) {
                assertThat(sparse.centred(i, j)).isCloseTo(dense.centred(i, j), within(1e-11));
            }
        }
    }
}
