package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import occam.core.family.Family;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import occam.selection.Outliers;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The curves and pairs of the default analysis, and the columns that a model downstream needs. */
class FoundShapesTest {
    private static Flawed shaped(Family family) {
        Flawed table = new Flawed(family, 1000, 2);
        return table.observe(i -> 0.6 * (Math.min(4, Math.pow(table.at("x1", i), 2)) - 1)
                + 0.6 * Math.tanh(table.at("x2", i) * table.at("x3", i)) * 2);
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "MULTINOMIAL", "COUNT"})
    void aCurveAndAPairAreFoundAndReportedByColumn(Family family) {
        Selection found = shaped(family).select();

        assertThat(found.average().best().features()).contains("curve(x1)", "x2:x3");
        assertThat(found.selected()).containsExactly("x1", "x2", "x3");
        assertThat(found.inclusion()).containsOnlyKeys("x1", "x2", "x3", "x4", "x5", "x6", "x7");
        assertThat(found.model().transformer().columns()).containsExactly("x1", "x2", "x3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"linear=true", "g=n"})
    void theScreenCanBeTurnedOff(String option) {
        Flawed table = shaped(Family.GAUSSIAN);
        Selection found =
                Occam.select(table.problem(), table.options().with(option.split("=", -1)[0], option.split("=", -1)[1]));

        assertThat(found.shapes().terms()).isEmpty();
        assertThat(found.selected()).doesNotContain("x2", "x3");
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "COUNT"})
    void aLinearTableGetsTheLinearAnswer(Family family) {
        for (int seed = 0; seed < 10; seed++) {
            Flawed table = new Flawed(family, 200, seed);
            assertThat(table.select().inclusion())
                    .isEqualTo(Occam.select(table.problem(), table.options().withLinear(true))
                            .inclusion());
        }
    }

    @Test
    void linearAndNonlinearExcludeEachOther() {
        assertThatThrownBy(() -> Occam.select(
                        shaped(Family.GAUSSIAN).problem().with("nonlinear", "true"),
                        SelectOptions.DEFAULTS.withLinear(true)))
                .hasMessageContaining("Leave one of them out");
    }

    @Test
    void aSavedModelForecastsTheTrueShape() {
        Flawed table = new Flawed(Family.GAUSSIAN, 4000, 1);
        table.observe(i -> Math.pow(table.at("x1", i), 2) + table.at("x2", i) * table.at("x3", i));
        Model model = Model.fromJson(table.select().model().toJson());

        for (double x : new double[] {-1.5, 0, 1}) {
            assertThat(model.mean(new double[] {x, x, -1, 0, 0, 0, 0})).isCloseTo(x * x - x, within(0.2));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "MULTINOMIAL"})
    void relevantColumnsIncludeSubstitutesOfAnyShapeButNoNoise(Family family) {
        Flawed table = new Flawed(family, 1000, 2);
        Selection found = table.set("x2", i -> table.at("x1", i) + table.at("x2", i))
                .set("x3", i -> Math.exp(3 * (table.at("x1", i) + table.at("x3", i))))
                .select();

        assertThat(found.selected()).containsExactly("x1");
        assertThat(found.relevant()).contains(List.of("x1", "x2", "x3"));
        assertThat(Model.fromJson(found.model().toJson())
                        .keep(Keep.parse("relevant"))
                        .selected())
                .containsExactly("x1", "x2", "x3");
    }

    @Test
    void sumsCannotTellWhatIsRelevant() {
        Selection found =
                Totals.of(new Flawed(Family.GAUSSIAN, 100, 1).problem()).select(SelectOptions.DEFAULTS);

        assertThat(found.relevant()).isEmpty();
        assertThatThrownBy(() -> found.keep(Keep.RELEVANT).model()).hasMessageContaining("on its own");
    }

    /** Nine houses have a pool, each of its own size, and their prices are all over the place. */
    @ParameterizedTest
    @ValueSource(strings = {"false", "true"})
    void noCurveGoesThroughAFewRowsOneByOne(String nonlinear) {
        Flawed table = new Flawed(Family.GAUSSIAN, 1000, 1);
        table.set("pool", i -> i % 112 == 0 ? 1 + i / 112.0 : 0)
                .observe(i -> table.at("x1", i) + (i % 112 == 0 ? 8 * Math.sin(i / 112.0) : 0));

        Selection selection = Occam.select(
                table.problem().with("nonlinear", nonlinear), SelectOptions.DEFAULTS.withOutliers(Outliers.KEEP));

        assertThat(selection.curvature()).doesNotContainKey("pool");
    }

    @Test
    void aFeatureThatResemblesACurveSeldomHidesIt() {
        List<Family> families = List.of(Family.GAUSSIAN, Family.BINOMIAL, Family.MULTINOMIAL, Family.COUNT);

        assertThat(IntStream.range(0, 20)
                        .mapToObj(seed -> {
                            Flawed table = new Flawed(families.get(seed % 4), 600, seed);
                            return table.set("age", i -> table.random.nextGaussian())
                                    .set("x2", i -> Math.pow(table.at("age", i), 2) + 0.5 * table.at("x2", i))
                                    .observe(i -> table.at("x1", i) + 0.7 * (Math.pow(table.at("age", i), 2) - 1))
                                    .select();
                        })
                        .filter(Flawed::isWrong)
                        .count())
                .isLessThanOrEqualTo(2);
    }

    @Test
    void aSquareThatTheTableHasNeedsNoCurve() {
        Flawed table = new Flawed(Family.GAUSSIAN, 600, 1);
        Selection found = table.set("x2", i -> Math.pow(table.at("x1", i), 2))
                .observe(i -> table.at("x2", i))
                .select();

        assertThat(found.shapes().names()).isEmpty();
        assertThat(found.selected()).containsExactly("x2");
    }
}
