package occam.core.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import org.junit.jupiter.api.Test;

class AverageLineTest {
    private static final LinearPosterior FIRST = line(List.of(2, 0), Vector.of(5, -1), Vector.of(10, 2, 3));
    private static final LinearPosterior SECOND = line(List.of(2), Vector.of(7), Vector.of(20, -4));

    private static LinearPosterior line(List<Integer> columns, Vector centre, Vector mean) {
        return new LinearPosterior(
                columns, centre, mean, Matrix.tabulate(mean.size(), mean.size(), (i, j) -> i == j ? 1 : 0), 1, 9);
    }

    @Test
    void isTheMeanOfTheMixtureEvenIfTheCentresDiffer() {
        Predictor pooled = new PooledPredictor(Vector.of(3, 1), List.of(FIRST, SECOND));
        AverageLine line = AverageLine.of(pooled).orElseThrow();
        double[] row = {0.3, Double.NaN, -8};

        assertThat(line.at(j -> row[j]))
                .isCloseTo(pooled.predict(NewRow.of(row)).mean(), within(1e-13));
        assertThat(line.intercept()).isEqualTo(0.75 * 3 + 0.25 * 48);
        assertThat(List.of(line.slope(0), line.slope(1), line.slope(2))).containsExactly(2.25, 0.0, 0.5);
    }

    @Test
    void isAbsentUnlessEveryPartIsARegression() {
        Predictor other = new PooledPredictor(Vector.of(1), List.of(SECOND), Optional.of(new NoiseLaw.Constant(2)));

        assertThat(AverageLine.of(other)).isPresent();
        assertThat(AverageLine.of(new PooledPredictor(Vector.of(1, 1), List.of(FIRST, other))))
                .isEmpty();
    }
}
