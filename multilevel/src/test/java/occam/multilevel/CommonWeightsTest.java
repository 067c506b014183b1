package occam.multilevel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.data.Term;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;
import occam.core.probability.Distribution;
import org.junit.jupiter.api.Test;

/** Shared coefficients and joined segments, against weighted least squares on one design for all the blocks. */
class CommonWeightsTest {
    @Test
    void aSharedCoefficientIsFittedToAllTheRows() {
        Dice dice = new Dice(1);
        Dataset data = ExplanationTest.series(
                200,
                2,
                dice,
                (row, x) -> (row < 80 ? 2 * x[0] + 0.3 * dice.normal() : 3 - x[0] + dice.normal()) + x[1]);
        MultilevelFit fit = Made.fit(data, Made.ORDER.withShared(List.of("x2")));
        assertThat(fit.best().sizes()).containsExactly(80, 120);
        double[] expected =
                leastSquares(data, row -> fit.blocks().get(row < 80 ? 0 : 1).noiseSd(), row -> {
                    double first = row < 80 ? 1 : 0;
                    return new double[] {
                        first,
                        1 - first,
                        first * data.column(0)[row],
                        (1 - first) * data.column(0)[row],
                        data.column(1)[row]
                    };
                });
        for (int k = 0; k < 2; k++) {
            assertNear(fit.blocks().get(k).coefficients().get(0), expected[2 + k]);
            assertNear(fit.blocks().get(k).coefficients().get(1), expected[4]);
        }
    }

    @Test
    void joinedSegmentsMeetAtTheKnotsThatFitBest() {
        Dice dice = new Dice(1);
        double[] t = IntStream.range(0, 60)
                .mapToDouble(row -> row + 0.5 * dice.uniform())
                .toArray();
        double[] y = Arrays.stream(t)
                .map(at -> Math.abs(at - 20) - 3 * Math.max(0, at - 41) + dice.normal())
                .toArray();
        Dataset data = Dataset.of(
                new Layout("y", List.of(Term.numeric("key")), List.of(Role.number("key"))),
                Arrays.stream(t).mapToObj(at -> new double[] {at}).toArray(double[][]::new),
                y,
                t);
        MultilevelFit fit = Made.fit(data, Made.ORDER.withJoined(true));
        double least = Double.POSITIVE_INFINITY;
        List<Integer> sizes = List.of();
        for (int first = 3; first <= 54; first++) {
            for (int second = first + 3; second <= 57; second++) {
                IntFunction<double[]> design = hinged(t, first, second);
                double[] weights = leastSquares(data, row -> 1, design);
                double misfit = IntStream.range(0, 60)
                        .mapToDouble(row -> Math.pow(y[row] - Vector.dot(weights, design.apply(row), 4), 2))
                        .sum();
                sizes = misfit < least ? List.of(first, second - first, 60 - second) : sizes;
                least = Math.min(least, misfit);
            }
        }
        assertThat(fit.best().sizes()).isEqualTo(sizes);
        double[] expected = leastSquares(
                data,
                row -> fit.blocks().get(fit.best().blockOf(row)).noiseSd(),
                hinged(t, sizes.get(0), 60 - sizes.get(2)));
        assertNear(fit.blocks().get(2).coefficients().get(0), expected[1] + expected[2] + expected[3]);
        for (int b = 0; b < 2; b++) {
            NewRow knot =
                    NewRow.of(fit.changePoints().orElseThrow().breaks().get(b).lastBefore());
            assertThat(fit.blocks().get(b).predictor().predict(knot).mean())
                    .isCloseTo(fit.blocks().get(b + 1).predictor().predict(knot).mean(), within(1e-6));
        }
    }

    private static IntFunction<double[]> hinged(double[] t, int first, int second) {
        return row -> new double[] {1, t[row], Math.max(0, t[row] - t[first - 1]), Math.max(0, t[row] - t[second - 1])};
    }

    /** The prior may move an estimate by a fifth of its standard error. */
    private static void assertNear(Distribution estimate, double expected) {
        assertThat(estimate.mean()).isCloseTo(expected, within(estimate.sd() / 5));
    }

    private static double[] leastSquares(Dataset data, IntToDoubleFunction sd, IntFunction<double[]> design) {
        int size = design.apply(0).length;
        double[][] products = new double[size][size];
        double[] right = new double[size];
        for (int row = 0; row < data.size(); row++) {
            double[] z = design.apply(row);
            double weight = Math.pow(sd.applyAsDouble(row), -2);
            Dense.addScaled(right, weight * data.target()[row], z, size);
            for (int j = 0; j < size; j++) {
                Dense.addScaled(products[j], weight * z[j], z, size);
            }
        }
        return Dense.addCombination(
                new double[size],
                right,
                Cholesky.of(size, (i, j) -> products[i][j], 1e-14).orElseThrow().inverse());
    }
}
