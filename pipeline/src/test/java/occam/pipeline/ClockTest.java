package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import occam.core.family.Family;
import occam.core.fit.Noise;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Serial noise in the forms that time takes in real tables. */
class ClockTest {
    private static final int ROWS = 600;

    private static final Map<String, UnaryOperator<Flawed>> TIMES = Map.of(
            "four rows a day", table -> table.shared(i -> i / 4, 0.95).set("day", i -> Math.floorDiv(i, 4)),
            "a day twice", table -> table.dependent(1, 0.95).set("day", i -> i == 50 ? 49 : i),
            "blank dates",
                    table -> table.dependent(1, 0.95).date("date", i -> i % 100 == 7 ? null : LocalDate.ofEpochDay(i)),
            "decimal years",
                    table -> table.dependent(1, 0.95).set("time", i -> Math.rint(1000 * (1970 + i / 12.0)) / 1000),
            "years and months",
                    table -> table.dependent(1, 0.95)
                            .set("year", i -> 1970 + Math.floorDiv(i, 12))
                            .set("month", i -> 1 + i % 12),
            "a year twice",
                    table -> table.dependent(15, 0.9)
                            .label("firm", i -> "f" + i / 40)
                            .set("year", i -> i == 50 ? 9 : i % 40));

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "four rows a day|ar1:day",
                "a day twice|ar1:day",
                "blank dates|ar1:date",
                "decimal years|ar1:time",
                "years and months|ar1:year,month",
                "a year twice|panel:firm,year"
            })
    void isFoundInAnyRowOrder(String time, String form) {
        for (Family family : List.of(Family.GAUSSIAN, Family.BINOMIAL)) {
            Selection found = Objects.requireNonNull(TIMES.get(time))
                    .apply(new Flawed(family, ROWS, 2))
                    .shuffled()
                    .select();

            assertThat(found.dependence().parts()).contains(Noise.parse(form));
            assertThat(Flawed.isWrong(found)).isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL"})
    void aTimeInPartsIsTheTimeThatTheyMake(Family family) {
        Flawed table = new Flawed(family, 240, 1)
                .dependent(1, 0.9)
                .set("year", i -> Math.floorDiv(i, 12))
                .set("month", i -> 1 + i % 12)
                .set("t", i -> i)
                .shuffled();
        Function<String, Map<String, Double>> under = noise -> Occam.select(
                        table.problem().withFeatures("x1", "x2", "x3"),
                        table.options().with("noise", noise))
                .inclusion();

        assertThat(under.apply("ar1:year,month")).isEqualTo(under.apply("ar1:t"));
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "COUNT"})
    void yearsShocksAreClustersIfFeaturesHaveSomeToo(Family family) {
        Flawed table = new Flawed(family, ROWS, 1).shared(i -> i % 30, 0).set("year", i -> 1990 + i % 30);
        Flawed.NULLS.forEach(name -> table.set(name, i -> table.at(name, i) + 0.5 * table.random.nextGaussian()));

        assertThat(table.select().dependence()).isEqualTo(Noise.clusters("year"));
    }

    /** The steps of running totals and of moving averages persist, so whitening once leaves them correlated. */
    @ParameterizedTest
    @CsvSource({"1, 1", "6, 1", "1, 0.85"})
    void smoothErrorsGetASecondLag(int units, double kept) {
        for (int seed = 0; seed < 3; seed++) {
            Flawed table = new Flawed(Family.GAUSSIAN, ROWS, seed).set("day", i -> i % (ROWS / units));
            for (String name : List.of("x2", "x3", "x4", "x5", "x6", "x7", "y")) {
                double[] total = table.wander(units, 0.9);
                Arrays.setAll(total, i -> total[i] + (table.at("day", i) > 0 ? kept * total[i - 1] : 0));
                table.set(name, i -> total[i] + (name.equals("y") ? table.at("x1", i) : 0));
            }
            if (units > 1) {
                table.label("firm", i -> "f" + i * units / ROWS);
            }
            Selection found = table.shuffled().select();

            assertThat(found.dependence().parts()).contains(Noise.LAG2);
            assertThat(Flawed.isWrong(found)).isFalse();
        }
    }

    @Test
    void errorsThatAlternateAreASeriesWithoutAClock() {
        Selection found =
                new Flawed(Family.GAUSSIAN, ROWS, 1).dependent(1, -0.9).select();

        assertThat(found.dependence().parts()).contains(Noise.AR1);
        assertThat(Flawed.isWrong(found)).isFalse();
    }

    @Test
    void aGrowthCurveIsNoNoise() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1).set("day", i -> i % 30);
        Selection found =
                table.observe(i -> table.at("x1", i) + 3 * Math.sqrt(i % 30)).select();

        assertThat(found.dependence()).isEqualTo(Noise.SCALAR);
        assertThat(found.shapes().names()).containsExactly("curve(day)");
    }

    /** Features that drift too soak up most of the drift, and AR(1) noise alone gains little from the rest. */
    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL"})
    void aSlowDriftUnderIndependentErrorsMakesNoFeatureSure(Family family) {
        List<Flawed> tables = IntStream.range(0, 10)
                .mapToObj(seed -> {
                    Flawed table = new Flawed(family, 400, seed).dependent(1, 0.99);
                    double[] unseen = table.wander(1, 0.99);
                    return table.observe(i -> table.at("x1", i) + 0.7 * unseen[i]);
                })
                .toList();

        assertThat(tables.stream().map(Flawed::select).filter(Flawed::isWrong)).hasSizeLessThan(2);
        assertThat(tables.stream()
                        .map(table ->
                                Occam.select(table.problem(), table.options().withNoise(Noise.SCALAR)))
                        .filter(Flawed::isWrong))
                .hasSizeGreaterThan(4);
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "COUNT"})
    void aFeatureThatDriftsAndMattersIsNoNoise(Family family) {
        Flawed table = new Flawed(family, ROWS, 1);
        double[] drift = table.wander(1, 0.97);
        Selection found = table.set("x1", i -> drift[i]).observe(i -> drift[i]).select();

        assertThat(found.dependence()).isEqualTo(Noise.SCALAR);
        assertThat(found.selected()).containsExactly("x1");
    }

    @Test
    void aSkewedDurationIsAFeatureAndNoClock() {
        Flawed table = new Flawed(Family.GAUSSIAN, 1500, 1);
        table.set("lead_time", i -> Math.floor(60 * table.random.nextExponential()));
        Selection found = table.observe(
                        i -> Math.log1p(table.at("lead_time", i)) + 0.5 * Math.sin(table.at("lead_time", i) / 4))
                .select();

        assertThat(found.dependence().isSerial()).isFalse();
        assertThat(found.selected()).contains("lead_time");
    }

    /** The series could carry the slow part, but a forecast takes the rows as independent. */
    @Test
    void aCurveInTimeStaysForTheForecastUnderANugget() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1).set("day", i -> i);
        double[] drift = table.wander(1, 0.99);
        Selection found =
                table.observe(i -> table.at("x1", i) + 2 * drift[i]).shuffled().select();

        assertThat(found.dependence().parts()).contains(Noise.NUGGET);
        assertThat(found.average().best().features()).doesNotContain("curve(day)");
        assertThat(found.shapes().names()).contains("curve(day)");
    }
}
