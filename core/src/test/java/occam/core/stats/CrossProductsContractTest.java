package occam.core.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every way of gathering cross-products, against their definition in 34 digits. */
class CrossProductsContractTest {
    private static final MathContext DIGITS = MathContext.DECIMAL128;
    private static final int WIDTH = 70;

    enum Route {
        DENSE_ROWS,
        SPARSE_ROWS,
        MIXED_AND_MERGED,
        HELD_BACK,
        BATCHES,
        COLUMNS,
        SPARSE_COLUMNS
    }

    /** Holds its products back, as a native kernel does. */
    private static final class HoldingKernel implements ProductKernel {
        private final Sums held = new Sums(WIDTH + 1);

        @Override
        public int panelRows() {
            return 8;
        }

        @Override
        public void add(double[][] products, double[][] panel, int rows) {
            ProductKernel.inJava().add(held.products, panel, rows);
        }

        @Override
        public void drain(double[][] products) {
            for (int i = 0; i <= WIDTH; i++) {
                for (int j = 0; j <= i; j++) {
                    products[i][j] += held.products[i][j];
                }
                Arrays.fill(held.products[i], 0);
            }
        }
    }

    private static CrossProducts gather(Route route, Dataset data, double[] weights) {
        Accumulator first = route == Route.HELD_BACK
                ? new Accumulator(data.layout(), new HoldingKernel())
                : new Accumulator(data.layout());
        Accumulator second = new Accumulator(data.layout());
        for (int i = 0; i < data.size(); i++) {
            double[] row = data.features(i);
            int[] used = IntStream.range(0, WIDTH).filter(j -> row[j] != 0).toArray();
            Accumulator sums = route == Route.MIXED_AND_MERGED && i % 3 == 0 ? second : first;
            if (route == Route.SPARSE_ROWS || (route != Route.DENSE_ROWS && i % 2 == 0)) {
                sums.add(used, Arrays.stream(used).mapToDouble(j -> row[j]).toArray(), data.target()[i], weights[i]);
            } else {
                sums.add(row, data.target()[i], weights[i]);
            }
            if (i == 20) {
                assertThat(first.statistics().rows()).isPositive();
            }
        }
        return switch (route) {
            case BATCHES -> Statistics.weighted(data, weights, Execution.SERIAL);
            case COLUMNS -> ColumnProducts.weighted(data, weights);
            case SPARSE_COLUMNS ->
                new Statistics(
                        data.layout(),
                        SparseProducts.of(data, 0, data.size(), weights).sums());
            default -> first.merge(second).statistics();
        };
    }

    /** Column 1 lies near 10⁹, column 2 is constant, column 3 is empty, and every fourth row has no weight. */
    @ParameterizedTest
    @CsvSource({"5, 0.04", "90, 0.04", "90, 0.6", "90, 1"})
    void everyRouteGivesTheDefinition(int rows, double density) {
        Random random = new Random(rows);
        double[][] x = new double[rows][WIDTH];
        for (double[] row : x) {
            Arrays.setAll(row, j -> random.nextDouble() < density ? 1 + random.nextGaussian() : 0);
            row[1] = 1e9 + random.nextGaussian();
            row[2] = 0.1;
            row[3] = 0;
        }
        Dataset data = Dataset.of(x, random.doubles(rows).toArray());
        double[] weights = IntStream.range(0, rows).mapToDouble(i -> i % 4).toArray();
        double[] counted = Arrays.stream(weights).filter(weight -> weight > 0).toArray();
        double meanWeight = Arrays.stream(counted).average().orElseThrow();
        double[] means = new double[WIDTH + 1];
        double[][] centred = new double[WIDTH + 1][rows];
        for (int j = 0; j <= WIDTH; j++) {
            double[] column = data.column(j);
            BigDecimal mean = IntStream.range(0, rows)
                    .mapToObj(i -> new BigDecimal(column[i]).multiply(new BigDecimal(weights[i])))
                    .reduce(BigDecimal.ZERO, BigDecimal::add)
                    .divide(new BigDecimal(Arrays.stream(counted).sum()), DIGITS);
            means[j] = mean.doubleValue();
            Arrays.setAll(
                    centred[j], i -> new BigDecimal(column[i]).subtract(mean).doubleValue());
        }

        for (Route route : Route.values()) {
            CrossProducts products = gather(route, data, weights);
            assertThat(products.rows()).as("%s", route).isEqualTo(counted.length);
            assertThat(products.meanWeight()).isCloseTo(meanWeight, within(1e-14));
            assertThat(products.logNoiseDeterminant())
                    .isCloseTo(
                            Arrays.stream(counted)
                                    .map(weight -> Math.log(weight / meanWeight))
                                    .sum(),
                            within(1e-12));
            assertThat(products.centred(2)).as("%s", route).containsOnly(0);
            for (int j = 0; j <= WIDTH; j++) {
                double[] own = centred[j];
                double[] expected = Arrays.stream(centred)
                        .mapToDouble(other -> IntStream.range(0, rows)
                                .mapToDouble(i -> weights[i] / meanWeight * own[i] * other[i])
                                .sum())
                        .toArray();
                assertThat(products.mean(j)).isCloseTo(means[j], within(1e-14 * (1 + Math.abs(means[j]))));
                // The products are below 10³, so this allows a hundred roundings.
                assertThat(products.centred(j)).as("%s", route).containsExactly(expected, within(1e-11));
                assertThat(products.centred(j, WIDTH - j)).isCloseTo(expected[WIDTH - j], within(1e-11));
            }
        }
    }
}
