package occam.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Expected values are R 4.2.2's, printed to 16 digits. */
class EstimateTest {
    private static final double[] D = {0.31, -0.12, 0.54, 0.27, 0.08, 0.44, -0.05, 0.19, 0.36, 0.22};

    @Test
    void independentValuesGetTheOrdinaryTest() {
        // t.test(d)
        assertEstimate(
                Estimate.of(D, 0), 0.06581455428365032, 0.07511713461086914, 0.3728828653891309, 0.007829765211105245);
    }

    @Test
    void overlappingFoldsGetTheCorrectedTest() {
        // s <- sqrt((1/10 + 1/4) * var(d)); mean(d) + qt(c(.025, .975), 9) * s; 2 * pt(-mean(d) / s, 9)
        assertEstimate(
                Estimate.of(D, 0.25), 0.1231277565963274, -0.05453433652365594, 0.502534336523656, 0.1022250193773044);
    }

    @Test
    void aTinyPValueKeepsItsDigits() {
        // t.test(d + 20)$p.value
        assertThat(Estimate.of(Arrays.stream(D).map(d -> d + 20).toArray(), 0).p())
                .isCloseTo(2.083509529989761e-19, withinPercentage(1e-8));
    }

    @Test
    void equalMethodsDoNotDifferAndOneValueGivesNoTest() {
        assertThat(Estimate.of(new double[5], 0.25).p()).isEqualTo(1);
        assertThat(Estimate.of(new double[] {3}, 0.25).p()).isNaN();
    }

    @Test
    void holmEqualsRWithTiesAndAMissingValue() {
        double[] adjusted = Estimate.holm(new double[] {0.04, 0.001, 0.03, Double.NaN, 0.03, 0.6, 0.012, 0.7});

        // p.adjust(p, "holm")
        assertThat(adjusted)
                .containsExactly(new double[] {0.15, 0.007, 0.15, Double.NaN, 0.15, 1, 0.072, 1}, within(1e-15));
    }

    private static void assertEstimate(Estimate actual, double error, double lower, double upper, double p) {
        // The t quantile is solved for to about 1e-14.
        assertThat(new double[] {actual.mean(), actual.standardError(), actual.lower(), actual.upper(), actual.p()})
                .containsExactly(new double[] {0.224, error, lower, upper, p}, within(1e-12));
    }
}
