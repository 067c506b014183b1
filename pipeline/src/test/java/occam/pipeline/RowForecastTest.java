package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.family.Family;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.core.probability.StudentT;
import occam.core.table.MemoryTable;
import occam.pipeline.model.Breakdown;
import occam.pipeline.model.Model;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The range, the interval and the parts of one row's forecast. */
class RowForecastTest {
    private static double[] row(double x1, double x2) {
        return new double[] {x1, x2, 0, 0, 0, 0, 0};
    }

    private static Model saved(Flawed table) {
        return Model.fromJson(table.select().model().toJson());
    }

    @Test
    void aShareStaysBetweenNoneAndAll() {
        Flawed table = new Flawed(Family.GAUSSIAN, 300, 1);
        Model model = saved(table.set("y", i -> 1 / (1 + Math.exp(-2 * table.at("y", i)))));

        for (double x = -8; x <= 8; x++) {
            Distribution forecast = model.predict(row(x, 0));
            assertThat(List.of(
                            forecast.mean(),
                            model.mean(row(x, 0)),
                            forecast.interval(0.99).lower(),
                            forecast.interval(0.99).upper()))
                    .allMatch(value -> value >= 0 && value <= 1);
        }
    }

    @Test
    void anAmountIsNeverNegativeButMayPassTheLargestSeen() {
        Flawed table = new Flawed(Family.GAUSSIAN, 300, 1);
        Model model = saved(table.set("y", i -> 6 + table.at("y", i)));

        assertThat(model.predict(row(-20, 0)).interval(0.95).lower()).isZero();
        assertThat(model.mean(row(-20, 0))).isZero();
        assertThat(model.mean(row(20, 0))).isCloseTo(26, within(3.0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"family=poisson", "log=y"})
    void aSkewedFeatureSendsNoForecastFarPastTheTargetsSeen(String option) {
        Flawed table = new Flawed(Family.GAUSSIAN, 300, 1);
        table.set("x1", i -> Math.exp(table.at("x1", i)))
                .set("y", i -> 1 + Math.rint(5 * table.at("x1", i) * table.random.nextDouble()));
        double largest =
                IntStream.range(0, 300).mapToDouble(i -> table.at("y", i)).max().orElseThrow();
        SelectOptions linear = SelectOptions.DEFAULTS.withLinear(true);
        Model model = option.startsWith("log")
                ? Occam.select(table.problem().with("log", "y"), linear).model()
                : Occam.select(table.problem(), linear.withFamily(Family.POISSON))
                        .model();

        assertThat(model.mean(row(300, 0))).isBetween(largest, 4.001 * largest);
    }

    /** The noise is exp(x2 / 2) × (an exponential − 1), whose quantiles are known. */
    @Test
    void intervalsFollowTheRowsScaleAndTheErrorsSkew() {
        Flawed table = new Flawed(Family.GAUSSIAN, 5000, 1);
        Model model = saved(table.set(
                "y", i -> table.at("x1", i) + Math.exp(table.at("x2", i) / 2) * (table.random.nextExponential() - 1)));

        for (double x2 : new double[] {-1.5, 0, 1.5}) {
            double scale = Math.exp(x2 / 2);
            Interval found = model.predict(row(0, x2)).interval(0.9);
            assertThat(found.lower()).isCloseTo(scale * (-Math.log(0.95) - 1), withinPercentage(20));
            assertThat(found.upper()).isCloseTo(scale * (-Math.log(0.05) - 1), withinPercentage(20));
        }
    }

    @Test
    void evenNormalErrorsKeepStudentsT() {
        assertThat(saved(new Flawed(Family.GAUSSIAN, 2000, 1)).predict(row(1, 1)))
                .isInstanceOf(StudentT.class);
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "MULTINOMIAL", "COUNT"})
    void aColumnsPartIsWhatChangingItAloneDoesOnTheScaleOfTheLink(Family family) {
        Flawed table = new Flawed(family, 1500, 1);
        Model model = saved(table.observe(i -> table.at("x1", i) + Math.abs(table.at("x2", i))));
        Function<Double, Map<String, Double>> at = x2 ->
                Map.of("x1", 0.5, "x2", x2, "x3", 1.0, "x4", 0.0, "x5", 0.0, "x6", 0.0, "x7", 0.0, "exposure", 0.3);
        Function<Double, Breakdown> explained =
                at.andThen(row -> family == Family.MULTINOMIAL ? model.explain(row, "2") : model.explain(row));
        Function<Double, Double> link = at.andThen(model::predict).andThen(forecast -> switch (family) {
            case GAUSSIAN -> forecast.mean();
            case COUNT -> Math.log(forecast.mean());
            default -> Math.log(forecast.massAt(family == Family.BINOMIAL ? 1 : 2) / forecast.massAt(0));
        });

        assertThat(explained.apply(-1.5).total()).isCloseTo(link.apply(-1.5), within(1e-9));
        assertThat(explained.apply(-1.5).parts().getOrDefault("x2", 0.0)
                        - explained.apply(0.0).parts().getOrDefault("x2", 0.0))
                .isGreaterThan(0.5)
                .isCloseTo(link.apply(-1.5) - link.apply(0.0), within(1e-9));
    }

    @Test
    void aWideTableOfClassesBeatsItsBaseRate() {
        Random random = new Random(3);
        double[][] rows = new double[700][301];
        for (double[] row : rows) {
            double cause = random.nextGaussian();
            Arrays.setAll(
                    row,
                    j -> j == 0
                            ? (cause + random.nextGaussian() > 1 ? 1 : 0)
                            : Math.exp((j < 100 ? 0.5 * cause : 0) + random.nextGaussian()));
        }
        MemoryTable all =
                MemoryTable.of(IntStream.range(0, 301).mapToObj(j -> "v" + j).toList(), rows);
        Model model =
                Occam.select(all.rows(IntStream.range(0, 120).toArray()), "v0").model();
        double rate = Arrays.stream(rows, 120, 700)
                .mapToDouble(row -> row[0])
                .average()
                .orElseThrow();

        assertThat(Arrays.stream(rows, 120, 700)
                        .mapToDouble(row ->
                                model.predict(Arrays.copyOfRange(row, 1, 301)).logDensity(row[0]))
                        .average()
                        .orElseThrow())
                .isGreaterThan(rate * Math.log(rate) + (1 - rate) * Math.log(1 - rate));
    }
}
