package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import occam.core.Decision;
import occam.core.family.Family;
import occam.core.fit.Noise;
import org.apache.commons.math3.distribution.BetaDistribution;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Counts with a heavier tail than one negative binomial's: their means have lognormal errors, or their dispersion follows a feature. */
class HeavyCountsTest {
    private static final int ROWS = 1500;

    private static Flawed heavy(long seed, DoubleUnaryOperator effect) {
        Flawed table = new Flawed(Family.COUNT, ROWS, seed);
        return table.observe(i -> effect.applyAsDouble(table.at("x1", i)) + 3 * table.random.nextGaussian());
    }

    @Test
    void theTailMakesNoIdleFeatureSure() {
        List<Flawed> tables =
                LongStream.range(0, 8).mapToObj(seed -> heavy(seed, x -> x)).toList();

        assertThat(tables.stream().map(Flawed::select))
                .allMatch(found -> !Flawed.isWrong(found) && found.dependence().equals(Noise.NUGGET));
        assertThat(tables.stream()
                        .map(table ->
                                Occam.select(table.problem(), table.options().with("noise", "scalar"))))
                .anyMatch(Flawed::isWrong);
    }

    @Test
    void norDoesItHideACurve() {
        assertThat(heavy(1, x -> Math.cos(2 * x)).select().selected()).containsExactly("x1");
    }

    @Test
    void aNuggetIsClustersOfOneRowAndForecastsKeepTheirMean() {
        Flawed table = heavy(2, x -> x);
        Selection named = Occam.select(table.problem(), table.options().with("noise", "nugget"));
        double mean = named.model().predict(table.problem().table()).stream()
                .mapToDouble(forecast -> forecast.orElseThrow().mean())
                .average()
                .orElseThrow();
        table.label("row", i -> "r" + i);
        Selection alone = Occam.select(
                table.problem(), table.options().with("noise", "clusters:row").with("linear", "true"));

        assertThat(named.inclusion().get("x2")).isCloseTo(alone.inclusion().get("x2"), withinPercentage(2));
        assertThat(mean)
                .isCloseTo(
                        IntStream.range(0, ROWS)
                                .mapToDouble(i -> table.at("y", i))
                                .average()
                                .orElseThrow(),
                        withinPercentage(15));
    }

    /** A gamma mixture of shape k has the dispersion 1/k. A nugget alone would take its lower logarithm for an effect. */
    @ParameterizedTest
    @EnumSource(names = {"COUNT", "BETA_BINOMIAL"})
    void aFeatureThatOnlyWidensTheCountsIsNoEffect(Family family) {
        for (int seed = 0; seed < 3; seed++) {
            Flawed table = new Flawed(family, ROWS, seed);
            RandomGenerator random = new Well19937c(seed);
            table.set("y", i -> {
                double shape = Math.exp(0.5 - 1.2 * table.at("x2", i));
                double odds = Math.exp(0.6 * table.at("x1", i) - 1);
                return family == Family.COUNT
                        ? FamilyTables.poisson(
                                table.random,
                                new GammaDistribution(random, shape, 20 * odds / shape).sample()
                                        * Math.exp(table.at("exposure", i)))
                        : new BinomialDistribution(
                                        random,
                                        (int) table.at("trials", i),
                                        new BetaDistribution(
                                                        random, 3 * shape * odds / (1 + odds), 3 * shape / (1 + odds))
                                                .sample())
                                .sample();
            });
            Selection found = table.select();
            Selection named = Occam.select(table.problem(), table.options().with("noise", "variance:x2"));

            assertThat(found.selected()).containsExactly("x1");
            assertThat(found.dependence().toString()).startsWith("variance:x2").doesNotContain("+");
            assertThat(named.decisions())
                    .map(Decision::reason)
                    .anyMatch(reason -> reason.startsWith("Noise variance:x2, as asked"));
            assertThat(named.inclusion().get("x2")).isLessThan(0.5);
        }
    }

    @Test
    void aSeriesTakesNoNugget() {
        Flawed table = heavy(3, x -> x);
        assertThatThrownBy(() -> Occam.select(table.problem(), table.options().with("noise", "ar1+nugget")))
                .hasMessageContaining("makes no sense");
    }
}
