package occam.core.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import org.junit.jupiter.api.Test;

class StatisticsTest {
    private static double[][] rows(int count, int width, double shift, Random random) {
        double[][] rows = new double[count][];
        Arrays.setAll(rows, i -> random.doubles(width, shift, shift + 1).toArray());
        return rows;
    }

    /** Σ w a b − (Σ w a)(Σ w b) / Σ w in exact decimals, with the weights scaled to mean 1. */
    private static double exactProduct(double[] a, double[] b, double[] weights) {
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal sumA = BigDecimal.ZERO;
        BigDecimal sumB = BigDecimal.ZERO;
        BigDecimal sumAb = BigDecimal.ZERO;
        for (int i = 0; i < a.length; i++) {
            BigDecimal w = new BigDecimal(weights[i]);
            sum = sum.add(w);
            sumA = sumA.add(w.multiply(new BigDecimal(a[i])));
            sumB = sumB.add(w.multiply(new BigDecimal(b[i])));
            sumAb = sumAb.add(w.multiply(new BigDecimal(a[i])).multiply(new BigDecimal(b[i])));
        }
        BigDecimal scaled = sumAb.multiply(sum).subtract(sumA.multiply(sumB));
        return a.length * scaled.divide(sum.pow(2), MathContext.DECIMAL64).doubleValue();
    }

    @Property(tries = 25, seed = "1")
    void weightedProductsEqualExactArithmeticFarFromZero(
            @ForAll @IntRange(min = 1, max = 300) int count,
            @ForAll @IntRange(max = 120) int width,
            @ForAll long seed) {
        Random random = new Random(seed);
        Dataset data = Dataset.of(
                rows(count, width, 1e9, random), random.doubles(count).toArray());
        double[] weights = random.doubles(count, 0.1, 5).toArray();

        Statistics statistics = Statistics.weighted(data, weights, Execution.SERIAL);

        for (int i = 0; i <= width; i++) {
            int j = random.nextInt(width + 1);
            // Products are below 30, so this allows about 300 roundings; the naive formula is off by 1e4.
            assertThat(statistics.centred(i, j))
                    .isCloseTo(exactProduct(data.column(i), data.column(j), weights), within(1e-12));
        }
    }

    @Test
    void batchesThreadsAndMergingAgree() {
        Random random = new Random(2);
        double[][] rows = rows(40_000, 5, 100, random);
        double[] y = random.doubles(rows.length).toArray();
        Layout layout = Layout.numbered(5);

        Statistics serial = Statistics.of(layout, rows, y, Execution.SERIAL);
        Statistics threaded = Statistics.of(layout, rows, y, Execution.DEFAULTS.withThreads(3));
        Statistics merged = Statistics.of(Dataset.of(Arrays.copyOf(rows, 777), Arrays.copyOf(y, 777)), Execution.SERIAL)
                .merge(Statistics.of(
                        Dataset.of(Arrays.copyOfRange(rows, 777, 40_000), Arrays.copyOfRange(y, 777, 40_000)),
                        Execution.DEFAULTS));

        assertThat(merged.rows()).isEqualTo(40_000);
        for (int j = 0; j <= 5; j++) {
            assertThat(threaded.centred(j)).isEqualTo(serial.centred(j));
            assertThat(merged.centred(j)).containsExactly(serial.centred(j), within(1e-9));
            assertThat(merged.mean(j)).isCloseTo(serial.mean(j), within(1e-13));
        }
    }

    @Test
    void aConstantColumnHasExactlyNoSpreadAndAZeroWeightLeavesARowOut() {
        Accumulator accumulator = new Accumulator(Layout.numbered(1)).add(new double[] {7}, 1, 0);
        for (int i = 0; i < 100; i++) {
            accumulator.add(new double[] {0.1}, i, 10);
        }

        Statistics statistics = accumulator.statistics();

        assertThat(statistics.rows()).isEqualTo(100);
        assertThat(statistics.centred(0, 0)).isZero();
        assertThat(statistics.centred(1, 1)).isCloseTo(100 * (100 * 100 - 1) / 12.0, within(1e-9));
        assertThat(statistics.logNoiseDeterminant()).isCloseTo(0, within(1e-12));
    }

    @Test
    void badNumbersAreNamed() {
        Layout layout = Layout.numbered(2);
        double[] y = {1, 2};

        assertThatThrownBy(() -> Statistics.of(layout, new double[][] {{1, 2}, {3, Double.NaN}}, y, Execution.SERIAL))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("\"x2\", data row 2");
        assertThatThrownBy(() -> Statistics.of(layout, new double[][] {{1, 2}, {1e200, 4}}, y, Execution.SERIAL))
                .hasMessageContaining("\"x1\" holds values too large");
        assertThatThrownBy(() -> new Accumulator(layout).add(y, 0, -1)).hasMessageContaining("weight -1");
    }
}
