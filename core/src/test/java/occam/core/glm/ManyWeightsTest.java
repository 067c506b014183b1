package occam.core.glm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.linalg.BlockedCholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The paths that only a large model takes: secant steps, sparse columns by row, and a triangle shared among threads. */
class ManyWeightsTest {
    private static final int ROWS = 2500;
    private static final int COLUMNS = 60;
    private static final double PRECISION = 1e-3;

    /** Two columns in three are mostly zeros, and the third nearly separates a class. */
    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void thePeakHasNoSlopeAndTheCurvatureOfThePlainSums(int classes) {
        Random random = new Random(classes);
        double[][] x = Dense.tabulate(
                ROWS, COLUMNS, (i, j) -> j % 3 == 0 || random.nextInt(10) == 0 ? random.nextGaussian() : 0);
        double[] y = Dense.tabulate(ROWS, i -> x[i][2] > 0 ? 1 : random.nextInt(classes));
        Layout layout = new Layout(
                "y",
                IntStream.range(0, COLUMNS).mapToObj(j -> Term.numeric("x" + j)).toList(),
                List.of());
        Response response = new Response(
                classes == 2 ? Family.BINOMIAL : Family.MULTINOMIAL,
                List.of("a", "b", "c", "d").subList(0, classes),
                List.of());
        Glm glm = new Glm(new HeldRows(Dataset.of(layout, x, y), response, null, Execution.DEFAULTS), response);
        int outputs = classes - 1;
        int size = (COLUMNS + 1) * outputs;
        double[][] curvature = Dense.triangle(size, (i, j) -> i == j && i >= outputs ? PRECISION : 0);
        int[] columns = IntStream.rangeClosed(0, COLUMNS)
                .map(a -> a == 0 ? COLUMNS : a - 1)
                .toArray();

        Peak peak = glm.climb(columns, Dense.copy(curvature), new double[size], (near, left) -> Newton.EXACT);

        double[] slope = Dense.tabulate(size, w -> -curvature[w][w] * peak.weights()[w]);
        for (int i = 0; i < ROWS; i++) {
            double[] row = x[i];
            double[] v =
                    Dense.tabulate(size, w -> w < outputs ? 1 : row[w / outputs - 1] - glm.centre(w / outputs - 1));
            double[] p = Dense.tabulate(
                    outputs,
                    c -> Math.exp(IntStream.range(0, size)
                            .filter(w -> w % outputs == c)
                            .mapToDouble(w -> v[w] * peak.weights()[w])
                            .sum()));
            Dense.scale(p, 1 / (1 + Arrays.stream(p).sum()));
            for (int w = 0; w < size; w++) {
                int c = w % outputs;
                slope[w] += v[w] * ((y[i] == c + 1 ? 1 : 0) - p[c]);
                for (int u = 0; u <= w; u++) {
                    curvature[w][u] += v[w] * v[u] * p[c] * ((c == u % outputs ? 1 : 0) - p[u % outputs]);
                }
            }
        }
        assertThat(slope).containsExactly(new double[size], within(1e-8));
        assertThat(peak.curvature().logDeterminant())
                .isCloseTo(Dense.factor(size, (i, j) -> curvature[i][j]).logDeterminant(), within(1e-6));
    }

    @Test
    void aFactorHasTheSameBitsOnAnyNumberOfThreads() {
        Matrix.Entries matrix = (i, j) -> Math.pow(0.9, Math.abs(i - j));

        assertThat(BlockedCholesky.reversed(901, matrix, 0, Execution.DEFAULTS.withThreads(3))
                        .orElseThrow())
                .isDeepEqualTo(BlockedCholesky.reversed(901, matrix, 0, Execution.SERIAL)
                        .orElseThrow());
    }
}
