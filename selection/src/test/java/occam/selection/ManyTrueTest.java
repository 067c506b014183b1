package occam.selection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** So many true features that each looks weak while the others count as noise. */
class ManyTrueTest {
    private static final int SEEDS = Integer.getInteger("problems", 3);

    private static ModelAverage select(long seed, int rows, int features, int truth) {
        Random random = new Random(seed);
        double[][] x = Problems.gaussian(rows, features, random);
        return Problems.select(
                x,
                Problems.target(x, row -> Arrays.stream(row, 0, truth).sum() + random.nextGaussian()),
                SelectOptions.DEFAULTS);
    }

    @ParameterizedTest
    @CsvSource({"200, 500, 40", "300, 300, 120"})
    void searchingDownFromTheLassoFindsThem(int rows, int features, int truth) {
        int found = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            ModelAverage average = select(seed, rows, features, truth);
            List<String> best = average.best().features();
            found += best.containsAll(Problems.names(
                                    IntStream.rangeClosed(1, truth).toArray()))
                            && best.size() < 1.1 * truth
                    ? 1
                    : 0;
        }
        assertThat(found).isGreaterThanOrEqualTo((int) Math.ceil(0.9 * SEEDS));
    }

    @Test
    void endsThatLieApartAreNotCalledConverged() {
        ModelAverage apart = select(1, 200, 500, 40);

        assertThat(apart.search().converged()).isFalse();
        assertThat(apart.warnings()).anyMatch(warning -> warning.contains("far apart"));
        assertThat(select(1, 200, 500, 5).search().converged()).isTrue();
    }
}
