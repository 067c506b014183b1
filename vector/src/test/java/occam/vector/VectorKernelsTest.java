package occam.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.incubator.vector.DoubleVector;
import occam.core.linalg.Dense;
import occam.core.linalg.Kernels;
import org.junit.jupiter.api.Test;

/** Both kinds of kernel give the sums that a simple loop does, and the same bits as each other. */
class VectorKernelsTest {
    private final Random random = new Random(1);

    private static List<Kernels> both() {
        assumeTrue(DoubleVector.SPECIES_PREFERRED.length() >= 4);
        return List.of(Kernels.PLAIN, new VectorKernels());
    }

    private double[][] drawn(int count, int length) {
        return Stream.generate(() -> random.doubles(length, -1, 1).toArray())
                .limit(count)
                .toArray(double[][]::new);
    }

    private static void assertAgree(Function<Kernels, double[]> kernel, double[] expected) {
        List<double[]> found = both().stream().map(kernel).toList();
        assertThat(found.get(0)).containsExactly(expected, within(1e-12));
        assertThat(found.get(1)).containsExactly(found.get(0));
    }

    private static double simple(double[] a, double[] b, int length) {
        return IntStream.range(0, length).mapToDouble(i -> a[i] * b[i]).sum();
    }

    @Test
    void innerProductsOfEveryLength() {
        double[][] x = drawn(2, 70);
        assertAgree(
                kernels -> IntStream.rangeClosed(0, 70)
                        .mapToDouble(n -> kernels.dot(x[0], x[1], n))
                        .toArray(),
                IntStream.rangeClosed(0, 70)
                        .mapToDouble(n -> simple(x[0], x[1], n))
                        .toArray());
    }

    @Test
    void tilesOfEveryShape() {
        for (int length : IntStream.concat(IntStream.range(0, 20), IntStream.of(512, 1029))
                .toArray()) {
            for (int count = 3; count < 8; count++) {
                double[][] x = drawn(count, length);
                int end = Math.min(count, 6);
                assertAgree(
                        kernels -> {
                            double[][] products = new double[2][6];
                            kernels.tile(x[0], x[1], x, 2, x.length, products);
                            return Arrays.stream(products)
                                    .flatMapToDouble(row -> Arrays.stream(row, 2, end))
                                    .toArray();
                        },
                        Stream.of(x[0], x[1])
                                .flatMapToDouble(
                                        u -> IntStream.range(2, end).mapToDouble(q -> simple(u, x[q], u.length)))
                                .toArray());
            }
        }
    }

    @Test
    void trianglesOfEveryWidth() {
        for (int width :
                IntStream.concat(IntStream.range(1, 56), IntStream.of(250)).toArray()) {
            double[][] panel = drawn(44, width);
            double[][] columns = Dense.transpose(panel, width);
            assertAgree(
                    kernels -> {
                        double[][] lower = new double[columns.length][];
                        Arrays.setAll(lower, i -> new double[i + 1]);
                        kernels.addProducts(lower, 0, panel, 40);
                        int first = width / 2 / Kernels.BAND * Kernels.BAND;
                        kernels.addProducts(Arrays.copyOf(lower, first), 0, panel, 40);
                        kernels.addProducts(lower, first, panel, 40);
                        return Arrays.stream(lower)
                                .flatMapToDouble(Arrays::stream)
                                .toArray();
                    },
                    IntStream.range(0, width)
                            .boxed()
                            .flatMapToDouble(i -> IntStream.rangeClosed(0, i)
                                    .mapToDouble(j -> 2 * simple(columns[i], columns[j], 40)))
                            .toArray());
        }
    }
}
