package occam.core.probability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import occam.core.Seeds;
import occam.core.linalg.Vector;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;

class MixtureTest {
    private static final Mixture SPIKE_AND_SLAB =
            Mixture.of(Vector.of(3, 7), List.of(new PointMass(0), StudentT.normal(1, 1)));

    @Property(tries = 200, seed = "1")
    void quantilesInvertTheDistributionFunction(@ForAll long seed) {
        UniformRandomProvider random = Seeds.generator(seed, 0);
        double[] freedoms = {0.7, 1, 2.5, 40, Double.POSITIVE_INFINITY};
        double spread = Math.pow(10, random.nextDouble(-2, 3));
        List<Distribution> parts = new ArrayList<>();
        for (int i = random.nextInt(2, 9); i > 0; i--) {
            parts.add(new StudentT(
                    spread * random.nextDouble(), Math.exp(random.nextDouble(-3, 3)), freedoms[random.nextInt(5)]));
        }
        Mixture mixture = Mixture.of(Vector.tabulate(parts.size(), i -> random.nextDouble()), parts);
        for (double p : new double[] {1e-6, 0.025, random.nextDouble(), 0.975}) {
            // cumulative() calls the incomplete beta function, which the quantile's series replace.
            assertThat(mixture.cumulative(mixture.quantile(p))).isCloseTo(p, within(1e-11));
        }
    }

    @Test
    void aQuantileThatFallsOnAPointMassIsExactlyThatPoint() {
        double below = 0.7 * StudentT.normal(1, 1).cumulative(0);
        assertThat(SPIKE_AND_SLAB.quantile(below + 1e-9)).isZero();
        assertThat(SPIKE_AND_SLAB.quantile(below + 0.3 - 1e-9)).isZero();
        assertThat(SPIKE_AND_SLAB.quantile(below - 1e-3)).isNegative();
        assertThat(SPIKE_AND_SLAB.quantile(0.65)).isCloseTo(1, within(1e-12));
        assertThat(SPIKE_AND_SLAB.massAt(0)).isCloseTo(0.3, within(1e-15));
    }

    @Test
    void pointMassesAloneHaveStepQuantiles() {
        Mixture coin = Mixture.of(Vector.of(1, 1), List.of(new PointMass(4), new PointMass(2)));
        assertThat(coin.quantile(0.5)).isEqualTo(2);
        assertThat(coin.quantile(0.51)).isEqualTo(4);
        assertThat(coin.modes()).isEmpty();
    }

    @Test
    void varianceAddsTheSpreadBetweenModels() {
        assertThat(SPIKE_AND_SLAB.mean()).isCloseTo(0.7, within(1e-15));
        assertThat(SPIKE_AND_SLAB.variance()).isCloseTo(0.7 * 2 - 0.49, within(1e-15));
    }

    @Test
    void twoNormalsHaveTwoPeaksOnlyBeyondTwoDeviationsApart() {
        assertThat(twoNormals(1.9).modes())
                .singleElement()
                .satisfies(x -> assertThat(x).isCloseTo(0.95, within(1e-6)));
        assertThat(twoNormals(2.2).modes()).hasSize(2);
        assertThat(SPIKE_AND_SLAB.mode()).isCloseTo(1, within(1e-6));
    }

    @Test
    void drawsAreAllottedByProbability() {
        double[] draws = SPIKE_AND_SLAB.draws(1000, Seeds.generator(1, 0));
        assertThat(Arrays.stream(draws).filter(x -> x == 0).count()).isEqualTo(300);
        assertThat(SPIKE_AND_SLAB.allotment(4)).containsExactly(1, 3);
    }

    @Test
    void aNegativeWeightIsRefused() {
        assertThatThrownBy(() -> Mixture.of(Vector.of(1, -1), List.of(new PointMass(0), new PointMass(1))))
                .hasMessageContaining("0 or more");
    }

    private static Mixture twoNormals(double gap) {
        return Mixture.of(Vector.of(1, 1), List.of(StudentT.normal(0, 1), StudentT.normal(gap, 1)));
    }
}
