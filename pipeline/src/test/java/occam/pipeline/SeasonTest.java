package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.probability.Distribution;
import occam.core.table.MemoryTable;
import occam.pipeline.model.Model;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Effects that come round with a time, however it is written. */
class SeasonTest {
    private static final int ROWS = 360;
    private static final LocalDate START = LocalDate.of(1990, 1, 1);

    private static Flawed monthly() {
        return new Flawed(Family.GAUSSIAN, ROWS, 1).seasonal(12);
    }

    static Stream<Arguments> clocks() {
        return Stream.of(
                Arguments.of("season:date/month", monthly().date("date", START::plusMonths)),
                Arguments.of("season:t/12", monthly().set("t", i -> i)),
                Arguments.of("season:time/1", monthly().set("time", i -> Math.rint(1000 * (1990 + i / 12.0)) / 1000)),
                Arguments.of(
                        "season:period/12.5",
                        monthly().set("period", i -> 199_001 + 100 * Math.floorDiv(i, 12) + i % 12)),
                Arguments.of(
                        "season:t/24",
                        new Flawed(Family.GAUSSIAN, ROWS, 1).seasonal(24).set("t", i -> i)));
    }

    @ParameterizedTest
    @MethodSource("clocks")
    void whatIsChosenCanBeNamed(String noise, Flawed table) {
        Selection chosen = table.shuffled().select();
        Selection named = Occam.select(table.problem(), table.options().with("noise", noise));

        assertThat(chosen.dependence()).hasToString(noise);
        assertThat(chosen.selected()).containsExactly("x1");
        assertThat(named.selected()).containsExactly("x1");
    }

    @Test
    void aCategoryThatIsTheSeasonStaysAFeature() {
        Selection found = new Flawed(Family.GAUSSIAN, ROWS, 1)
                .seasonal(7)
                .date("date", START::plusDays)
                .label("wday", i -> START.plusDays(i).getDayOfWeek().name())
                .select();

        assertThat(found.dependence()).isEqualTo(Noise.SCALAR);
        assertThat(found.selected()).containsExactly("x1", "wday");
    }

    @Test
    void aFeatureThatExplainsTheSeasonStays() {
        Flawed table = monthly().date("date", START::plusMonths);
        Selection found = table.observe(i -> table.at("x2", i)).select();

        assertThat(found.dependence()).isEqualTo(Noise.SCALAR);
        assertThat(found.selected()).containsExactly("x2");
    }

    @Test
    void aSavedModelForecastsTheSeasonOfANewDate() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1).date("date", START::plusDays);
        table.observe(i -> START.plusDays(i).getDayOfWeek() == DayOfWeek.SUNDAY ? 5 : 0);
        Model model = Model.fromJson(Occam.fit(
                        table.problem().withFeatures("x1"),
                        FitOptions.DEFAULTS.withNoise(Noise.season("DATE", "Weekday")))
                .model()
                .toJson());
        LocalDate sunday = LocalDate.of(2027, 1, 3);

        List<Distribution> forecasts = model
                .predict(MemoryTable.builder()
                        .numbers("x1", new double[3])
                        .dates("date", new LocalDate[] {sunday, sunday.plusDays(1), null})
                        .build())
                .stream()
                .map(Optional::orElseThrow)
                .toList();

        assertThat(forecasts.get(0).mean()).isCloseTo(5, within(0.4));
        assertThat(forecasts.get(1).mean()).isCloseTo(0, within(0.4));
        assertThat(forecasts.get(2).sd()).isGreaterThan(1.5 * forecasts.get(0).sd());
    }

    @ParameterizedTest
    @CsvSource({
        "season:t, TIME/CYCLE",
        "season:t/0, positive period",
        "season:t/spring, positive period",
        "season:t/month, holds no dates"
    })
    void aCycleThatCannotBeIsRefused(String noise, String advice) {
        assertThatThrownBy(() ->
                        Occam.select(monthly().set("t", i -> i).problem(), SelectOptions.DEFAULTS.with("noise", noise)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(advice);
    }

    @Test
    void aTableTooLongToHoldIsSearchedOnSomeOfItsRows() {
        Flawed table = new Flawed(Family.GAUSSIAN, 130_000, 1).seasonal(7).date("date", i -> START.plusDays(i % 700));
        IntStream.range(0, 60).forEach(j -> table.set("idle" + j, i -> table.random.nextDouble()));
        Selection found = Occam.select(table.problem(), SelectOptions.DEFAULTS.with("linear", "true"));

        assertThat(found.selected()).containsExactly("x1");
        assertThat(found.warnings()).anyMatch(warning -> warning.contains("of 130,000 are used"));
    }

    @Test
    void rowsWithoutADateMakeNoFeatureSure() {
        assertThat(Flawed.isWrong(monthly()
                        .date("date", i -> i % 19 == 0 ? null : START.plusMonths(i))
                        .select()))
                .isFalse();
    }
}
