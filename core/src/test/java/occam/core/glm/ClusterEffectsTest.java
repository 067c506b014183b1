package occam.core.glm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.linalg.Dense;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterEffectsTest {
    private static final int CLUSTERS = 12;

    /** The intercept, two features under a unit precision, and any clusters' columns under 1/τ. */
    private static Peak fit(Glm glm, double variance) {
        int width = glm.intercept();
        int[] columns =
                IntStream.concat(IntStream.of(width), IntStream.range(0, width)).toArray();
        double[][] precision =
                Dense.tabulate(width + 1, width + 1, (i, j) -> i != j || i == 0 ? 0 : i <= 2 ? 1 : 1 / variance);
        return glm.climb(columns, precision, glm.carried(glm.base(), columns), (near, left) -> Newton.EXACT);
    }

    /** The first rows of every thirteen are in no cluster, and 5,000 rows fill three blocks. */
    @ParameterizedTest
    @CsvSource({"BINOMIAL, 60, 0.3", "BINOMIAL, 60, 50", "BINOMIAL, 5000, 2", "POISSON, 60, 2", "POISSON, 5000, 0.01"})
    void eliminatingTheEffectsGivesTheFitWithAColumnForEach(Family family, int size, double variance) {
        Random random = new Random(size);
        double[] effects = random.doubles(CLUSTERS + 1, -3, 3).toArray();
        int[] clusters = IntStream.range(0, size).map(i -> i % (CLUSTERS + 1)).toArray();
        double[][] wide = Dense.tabulate(
                size,
                2 + CLUSTERS,
                (i, j) -> j == 0 ? random.nextGaussian() : j == 1 ? clusters[i] % 5 : clusters[i] == j - 1 ? 1 : 0);
        double[] y = IntStream.range(0, size)
                .mapToDouble(i -> wide[i][0] + effects[clusters[i]] + random.nextGaussian())
                .map(link -> family.hasClasses() ? (link > 0 ? 1 : 0) : Math.floor(Math.exp(link)))
                .toArray();
        double[][] narrow =
                Arrays.stream(wide).map(row -> Arrays.copyOf(row, 2)).toArray(double[][]::new);
        Response response = new Response(family, family.hasClasses() ? List.of("no", "yes") : List.of(), List.of());

        Peak plain =
                fit(new Glm(new HeldRows(Dataset.of(wide, y), response, null, Execution.SERIAL), response), variance);
        HeldRows rows = new HeldRows(Dataset.of(narrow, y), response, null, Execution.SERIAL);
        Peak fast = fit(new Glm(new ClusteredRows(rows, clusters, variance), response), variance);

        assertThat(fast.logVolume()).isCloseTo(plain.logVolume() - CLUSTERS * Math.log(variance) / 2, within(1e-5));
        for (int i = 1; i <= 2; i++) {
            assertThat(fast.weights()[i]).isCloseTo(plain.weights()[i], within(1e-6));
            assertThat(fast.covariance()[i][i]).isCloseTo(plain.covariance()[i][i], within(1e-6));
        }
    }
}
