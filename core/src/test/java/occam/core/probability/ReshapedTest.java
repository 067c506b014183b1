package occam.core.probability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import occam.core.linalg.Vector;
import org.junit.jupiter.api.Test;

class ReshapedTest {
    private static final Distribution SKEWED =
            new Reshaped(StudentT.normal(3, 2), 1.5, new Ramp(Vector.of(-2, 0, 2), Vector.of(0.6, -0.2, 0.7)));

    @Test
    void aQuantileIsTheNormalOneMovedAndStretched() {
        assertThat(SKEWED.quantile(0.5)).isCloseTo(3 + 3 * -0.2, within(1e-9));
        assertThat(SKEWED.quantile(0.8413447460685429)).isCloseTo(3 + 3 * (1 + 0.25), within(1e-9));
    }

    @Test
    void theDensityAddsUpToTheCumulativeWhichUndoesTheQuantile() {
        double step = 1e-3;
        double mass = 0;
        for (int k = 0; k < 30_000; k++) {
            mass += step * Math.exp(SKEWED.logDensity(-24 + (k + 0.5) * step));
        }

        assertThat(mass).isCloseTo(SKEWED.cumulative(6), within(1e-4));
        assertThat(SKEWED.quantile(SKEWED.cumulative(6))).isCloseTo(6, within(1e-9));
    }

    @Test
    void whatLiesBeyondABoundLiesOnIt() {
        Distribution cut = new Cut(StudentT.normal(0, 1), 0, 1);

        assertThat(cut.massAt(0)).isCloseTo(0.5, within(1e-12));
        assertThat(cut.massAt(1)).isCloseTo(0.15865525393145707, within(1e-12));
        assertThat(cut.interval(0.95)).isEqualTo(new Interval(0, 1));
        assertThat(cut.cumulative(-0.1)).isZero();
    }
}
