package occam.selection.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Random;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.stats.ColumnProducts;
import occam.core.stats.CrossProducts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NoiseShapeTest {
    private static final Pilot.Flat FLAT = new Pilot.Flat(true, List.of());

    /** Long enough for several batches, whose borders the differences must cross. */
    private static Dataset rows(int size, double rho, double slope) {
        Random random = new Random(1);
        double[][] x = new double[size][];
        double[] y = new double[size];
        double noise = 0;
        for (int i = 0; i < size; i++) {
            x[i] = new double[] {1e6 + random.nextGaussian(), random.nextGaussian(), 7};
            noise = rho * noise + random.nextGaussian();
            y[i] = x[i][0] + noise * Math.exp(slope * x[i][1] / 2);
        }
        return Dataset.of(x, y);
    }

    private static NoiseShape chosen(Dataset rows) {
        Glance glance = Glance.of(rows, Execution.SERIAL);
        return NoiseShape.choose(glance, Pilot.of(glance.products(), FLAT), Execution.SERIAL)
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.5, 0.6, 0.99})
    void serialProductsAreThoseOfTheWhitenedRows(double truth) {
        Dataset rows = rows(20_000, truth, 0);
        NoiseShape shape = chosen(rows);
        double rho = shape.parameters().getOrDefault("rho", 0.0);
        CrossProducts plain = ColumnProducts.of(
                rows,
                new int[] {0, 1, 2},
                new ColumnProducts.Shape(0, v -> {
                    double[] white = v.clone();
                    for (int i = 1; i < v.length; i++) {
                        white[i] = (v[i] - rho * v[i - 1]) / Math.sqrt(1 - rho * rho);
                    }
                    return white;
                }),
                Execution.SERIAL);

        // The standard error of rho is at most 1/√m = 0.007.
        assertThat(rho).isCloseTo(truth, within(0.02));
        assertThat(shape.products().totalWeight()).isCloseTo(plain.totalWeight(), withinPercentage(1e-8));
        for (int i = 0; i <= 3; i++) {
            assertThat(shape.products().mean(i)).isCloseTo(plain.mean(i), within(1e-8));
            for (int j = 0; j <= i; j++) {
                assertThat(shape.products().centred(i, j))
                        .isCloseTo(
                                plain.centred(i, j),
                                within(1e-9 * Math.sqrt(plain.centred(i, i) * plain.centred(j, j))));
            }
        }
    }

    @Test
    void theSlopeOfTheLogVarianceIsRecovered() {
        NoiseShape shape = chosen(rows(5000, 0, -1.2));

        assertThat(shape.form()).isEqualTo("variance:x2");
        // Its standard error is √(2/m) = 0.02.
        assertThat(shape.parameters().get("slope")).isCloseTo(-1.2, within(0.08));
    }
}
