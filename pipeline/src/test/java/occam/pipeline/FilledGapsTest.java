package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.Function;
import occam.core.family.Family;
import occam.core.fit.Noise;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the default makes of missing cells. */
class FilledGapsTest {
    private static Flawed correlated(Family family, int gaps) {
        Flawed table = new Flawed(family, 2000, 1);
        return table.set("x2", i -> 0.7 * (table.at("x1", i) + table.at("x2", i)))
                .set("x1", i -> i < gaps ? Double.NaN : table.at("x1", i));
    }

    /** x1 and x2 = 0.7 (x1 + e) are normal, so x1 is expected to be x2/1.4. */
    @Test
    void aGapTakesItsRegressionInTrainingAndInASavedModel() {
        Model model =
                Model.fromJson(correlated(Family.GAUSSIAN, 500).select().model().toJson());

        assertThat(model.keep(Keep.ALL).transformer().transform(new double[] {Double.NaN, 1.4, 0, 0, 0, 0, 0})[0])
                .isCloseTo(1, within(0.08));
        assertThat(model.mean(new double[] {Double.NaN, 1.4, 0, 0, 0, 0, 0})).isCloseTo(1, within(0.12));
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 200})
    void oneMoreGapFlipsNothing(int gaps) {
        Function<Integer, Selection> with = count -> {
            Flawed table = correlated(Family.GAUSSIAN, 0);
            return table.observe(i -> table.at("x1", i) + 0.08 * table.at("x3", i))
                    .set("x1", i -> i < count ? Double.NaN : table.at("x1", i))
                    .set("x3", i -> i < count ? Double.NaN : table.at("x3", i))
                    .select();
        };
        Selection more = with.apply(gaps + 1);

        assertThat(more.rows()).isEqualTo(2000);
        with.apply(gaps)
                .inclusion()
                .forEach(
                        (name, before) -> assertThat(more.inclusion().get(name)).isCloseTo(before, within(0.06)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCategoryNeitherTakesNorHandsOnAnEffect(boolean hasTheGaps) {
        Flawed table = new Flawed(Family.GAUSSIAN, 2000, 1);
        table.set("level", i -> table.random.nextInt(3))
                .set("x1", i -> table.at("x1", i) + table.at("level", i))
                .observe(i -> table.at(hasTheGaps ? "level" : "x1", i))
                .label("grade", i -> hasTheGaps && i % 4 == 0 ? "" : "g" + table.at("level", i))
                .set("x1", i -> !hasTheGaps && i % 4 == 0 ? Double.NaN : table.at("x1", i));

        assertThat(Occam.select(
                                table.problem().withIgnore("level"),
                                table.options().withNoise(Noise.SCALAR))
                        .selected())
                .containsExactly(hasTheGaps ? "grade" : "x1");
    }

    @Test
    void aFarCellSpoilsNoFill() {
        Flawed table = correlated(Family.GAUSSIAN, 500);

        assertThat(table.set("x2", i -> i == 700 ? -999 : table.at("x2", i))
                        .select()
                        .selected())
                .containsExactly("x1");
    }

    @Test
    void aRareFlagWithGapsHasNeitherCodesNorFarRows() {
        Flawed table = new Flawed(Family.GAUSSIAN, 2000, 1);
        table.set("x2", i -> i % 5 == 0 ? Double.NaN : table.at("x1", i) > 2.2 ? 1 : 0)
                .observe(i -> table.at("x1", i) + (table.at("x1", i) > 2.2 ? 8 : 0));
        Selection found = table.select();

        assertThat(found.setAside()).isEmpty();
        assertThat(found.encoding().codes().byColumn()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "MULTINOMIAL", "COUNT"})
    void gapsThatTellOfTheTargetMatter(Family family) {
        Flawed table = new Flawed(family, 1000, 1);
        table.observe(i -> table.at("x1", i) + (i % 12 == 0 ? 1.5 : 0))
                .set("income", i -> i % 12 == 0 ? Double.NaN : table.random.nextGaussian());

        assertThat(table.select().selected()).containsExactly("x1", "income");
    }

    @Test
    void theTextbookAnalysisHasTheCompleteRows() {
        Flawed table = correlated(Family.GAUSSIAN, 300);

        assertThat(Occam.select(table.problem(), table.options().with("g", "n")).rows())
                .isEqualTo(1700);
    }
}
