package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import occam.core.family.Family;
import occam.core.fit.Noise;
import org.junit.jupiter.api.Test;

/** Counts whose means have lognormal errors, which give them a heavier tail than the negative binomial's. */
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

    @Test
    void aSeriesTakesNoNugget() {
        Flawed table = heavy(3, x -> x);
        assertThatThrownBy(() -> Occam.select(table.problem(), table.options().with("noise", "ar1+nugget")))
                .hasMessageContaining("makes no sense");
    }
}
