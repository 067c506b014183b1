package occam.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import occam.core.linalg.Vector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On data drawn from the prior, features given probability p are true about p of the time. */
class CalibrationTest {
    private static final int ROWS = 30;
    private static final int FEATURES = 8;
    private static final int G = 10;
    private static final int BINS = 5;

    @ParameterizedTest
    @CsvSource({"EXHAUSTIVE, 1500", "SAMPLE, 150"})
    void probabilitiesAreFrequencies(Search search, int problems) {
        SelectOptions options = SelectOptions.DEFAULTS
                .withG(GPrior.fixed(G))
                .with("model-prior", "beta-binomial:1,1")
                .withSearch(search)
                .withTolerance(0.05);
        double[] expected = new double[BINS];
        double[] variance = new double[BINS];
        double[] found = new double[BINS];
        for (int seed = 0; seed < problems; seed++) {
            RandomGenerator random = new SplittableRandom(seed);
            double rate = random.nextDouble();
            int[] truth = IntStream.range(0, FEATURES)
                    .filter(j -> random.nextDouble() < rate)
                    .toArray();
            double[][] x = Problems.gaussian(ROWS, FEATURES, new Random(random.nextLong()));
            Map<String, Double> inclusion =
                    Problems.select(x, drawTarget(x, truth, random), options).inclusion();
            for (int j = 0; j < FEATURES; j++) {
                double p = inclusion.get("x" + (j + 1));
                int bin = Math.min(BINS - 1, (int) (p * BINS));
                expected[bin] += p;
                variance[bin] += p * (1 - p);
                found[bin] += Arrays.binarySearch(truth, j) >= 0 ? 1 : 0;
            }
        }

        // One problem's features share its model size, so they vary about twice as much as independent ones would.
        for (int bin = 0; bin < BINS; bin++) {
            assertThat(variance[bin]).isGreaterThan(5);
            assertThat(found[bin]).as("bin %d", bin).isCloseTo(expected[bin], within(3 * Math.sqrt(2 * variance[bin])));
        }
    }

    /** Under Zellner's prior the signal is √g times white noise projected on the span of the true, centred columns. */
    private static double[] drawTarget(double[][] x, int[] truth, RandomGenerator random) {
        double[] y = Problems.target(x, row -> random.nextGaussian());
        List<double[]> basis = new ArrayList<>();
        basis.add(Problems.target(x, row -> 1 / Math.sqrt(ROWS)));
        for (int feature : truth) {
            double[] column = Problems.target(x, row -> row[feature]);
            basis.forEach(earlier -> add(-Vector.dot(earlier, column, ROWS), earlier, column));
            double length = Math.sqrt(Vector.dot(column, column, ROWS));
            Arrays.setAll(column, i -> column[i] / length);
            basis.add(column);
            add(Math.sqrt(G) * random.nextGaussian(), column, y);
        }
        return y;
    }

    private static void add(double factor, double[] from, double[] to) {
        Arrays.setAll(to, i -> to[i] + factor * from[i]);
    }
}
