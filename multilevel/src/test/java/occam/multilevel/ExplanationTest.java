package occam.multilevel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import occam.core.data.Dataset;
import occam.core.predict.NewRow;
import occam.multilevel.Explanation.Trait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Blocks and the other explanations compete and combine. */
class ExplanationTest {
    private static final int SEEDS = 3;

    static Dataset series(int rows, int features, Dice dice, Made.Target target) {
        return Made.keyed(Made.rows(rows, features, dice, target), row -> row);
    }

    @Test
    void twoPeaksAreTwoBlocksEvenInWholeNumbers() {
        for (int seed = 1; seed <= SEEDS; seed++) {
            Dice dice = new Dice(seed);
            assertThat(Made.fit(Made.rows(300, 0, dice, (row, x) -> (row % 10 < 3 ? 0 : 20) + dice.normal()), Made.ROWS)
                            .best()
                            .sizes())
                    .containsExactly(210, 90);
            MultilevelFit rounded = Made.fit(
                    Made.rows(300, 0, dice, (row, x) -> Math.rint((row % 5 < 2 ? 40 : 70) + 6 * dice.normal())),
                    Made.ROWS);
            assertThat(rounded.blockCount()).isEqualTo(2);
            assertThat(rounded.warnings()).noneMatch(warning -> warning.contains("copies"));
        }
    }

    @Test
    void levelsThatDifferUnderSharedSlopesAreAnAnswer() {
        Dice dice = new Dice(1);
        MultilevelFit fit =
                Made.fit(Made.rows(300, 3, dice, (row, x) -> row % 2 * 6 + x[0] - x[1] + dice.normal()), Made.ROWS);
        assertThat(fit.chosen().best().name()).isEqualTo("2 blocks with shared slopes");
        assertThat(fit.blocks().get(0).coefficients().get(0).mean())
                .isCloseTo(fit.blocks().get(1).coefficients().get(0).mean(), within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({"SERIAL", "HEAVY_TAILED", "SKEWED", "PERIODIC", "GROWING"})
    void aTraitIsFoundAloneAndTogetherWithABreak(Trait trait) {
        for (int step : new int[] {0, 6}) {
            Dice dice = new Dice(1);
            double[] last = {0};
            MultilevelFit fit = Made.fit(
                    series(
                            200,
                            1,
                            dice,
                            (row, x) -> x[0]
                                    + (row < 120 ? 0 : step)
                                    + switch (trait) {
                                        case SERIAL -> {
                                            last[0] = 0.7 * last[0] + dice.normal();
                                            yield last[0];
                                        }
                                        case HEAVY_TAILED -> dice.student(1);
                                        case SKEWED -> Math.exp(dice.normal());
                                        case PERIODIC -> 20 * Math.sin(row / 4.1) + dice.normal();
                                        default -> Math.exp(x[0]) * dice.normal();
                                    }),
                    Made.ORDER);
            assertThat(fit.blockCount()).isEqualTo(step == 0 ? 1 : 2);
            // A row with much noise beside the break may fall on either side.
            assertThat(fit.best().sizes().get(0)).isCloseTo(step == 0 ? 200 : 120, within(2));
            assertThat(fit.chosen().best().traits()).contains(trait);
            assertThat(fit.scores().stream()
                            .mapToDouble(BlockCountScore::probability)
                            .sum())
                    .isCloseTo(1, within(1e-9));
        }
    }

    @Test
    void aCurveIsNoMixture() {
        Dice dice = new Dice(1);
        MultilevelFit fit = Made.fit(Made.rows(300, 2, dice, (row, x) -> x[0] * x[0] + 0.5 * dice.normal()), Made.ROWS);
        assertThat(fit.chosen().best().name()).isEqualTo("1 block with a curve");
    }

    @Test
    void aStepWithoutNoiseIsExact() {
        MultilevelFit fit = Made.fit(series(30, 0, new Dice(1), (row, x) -> row < 17 ? 120 : 480), Made.ORDER);
        assertThat(fit.best().sizes()).containsExactly(17, 13);
        assertThat(fit.blocks()).extracting(BlockFit::noiseSd).containsOnly(0.0);
        assertThat(fit.blocks().stream()
                        .mapToDouble(block -> block.intercept().mean())
                        .toArray())
                .containsExactly(new double[] {120, 480}, within(0.01));
    }

    @Test
    void theSmallestBlockIsNamedWhenItShapesTheAnswer() {
        Dataset data = series(14, 0, new Dice(1), (row, x) -> row < 2 ? 57 - 5 * row : 0);
        assertThat(Made.fit(data, Made.ORDER).warnings()).anyMatch(warning -> warning.contains("--min-rows 2"));
        assertThat(Made.fit(data, Made.ORDER.withMinRows(2)).best().sizes()).containsExactly(2, 12);
    }

    @Test
    void aMissingTrendIsNamed() {
        Dice dice = new Dice(1);
        assertThat(Made.fit(
                                series(
                                        150,
                                        0,
                                        dice,
                                        (row, x) -> Math.abs(row - 50) - 2 * Math.max(0, row - 100) + dice.normal()),
                                Made.ORDER)
                        .warnings())
                .anyMatch(warning -> warning.contains("trend in \"key\""));
    }

    @Test
    void theTablesOwnOrderForecastsFromTheLastBlock() {
        Dice dice = new Dice(1);
        MultilevelFit fit = Made.fit(
                Made.rows(60, 0, dice, (row, x) -> (row < 25 ? 0 : 10) + dice.normal()), Made.ROWS.with("by", "order"));
        assertThat(fit.best().rules()).containsExactly("data row 1 to 25", "data row 26 to 60");
        assertThat(fit.averagedPredictor().predict(NewRow.of()).mean()).isCloseTo(10, within(0.5));
    }
}
