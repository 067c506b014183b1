package occam.multilevel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForecastTest {
    @ParameterizedTest
    @CsvSource({"rows", "order:key", "groups:key", "tree"})
    void intervalsCoverFreshRowsFromPlantedRegimes(String by) {
        double covered = 0;
        for (int seed = 1; seed <= 4; seed++) {
            Dice dice = new Dice(seed);
            Dataset rows = Made.planted(1800, 3, dice, 0.5, (row, x) -> switch (by) {
                case "rows" -> dice.below(3);
                case "tree" -> x[0] < -0.4 ? 0 : x[1] < 0 ? 1 : 2;
                default -> Math.floorDiv(row % 6, 2);
            });
            Dataset all = Made.keyed(rows, row -> row % 6 + (by.startsWith("order") ? dice.uniform() : 0));
            Predictor predictor = Made.fit(all.rows(IntStream.range(0, 600).toArray()), Made.ROWS.with("by", by))
                    .averagedPredictor();
            for (int row = 600; row < 1800; row++) {
                covered += covers(predictor.predict(Made.newRow(all, row)), all.target()[row]) ? 1 : 0;
            }
        }
        assertThat(covered / 4800).isBetween(0.93, 0.97);
    }

    /** Taking memberships as known would cover 85% here. */
    @Test
    void intervalsForTheWeightsOfOverlappingRegimesCoverTheTruth() {
        List<double[]> lines = List.of(new double[] {1, 1, 0}, new double[] {0, -0.5, 0.5});
        double covered = 0;
        for (int seed = 1; seed <= 60; seed++) {
            Dice dice = new Dice(seed);
            Dataset data =
                    Made.rows(400, 2, dice, (row, x) -> Made.line(lines.get(dice.below(2)), x) + 0.8 * dice.normal());
            for (BlockFit block : Made.fit(data, Made.ROWS.withBlocks(2)).blocks()) {
                double[] truth = lines.get(block.coefficients().get(0).mean() > 0.25 ? 0 : 1);
                covered += covers(block.intercept(), truth[0]) ? 1 : 0;
                covered += covers(block.coefficients().get(0), truth[1]) ? 1 : 0;
                covered += covers(block.coefficients().get(1), truth[2]) ? 1 : 0;
            }
        }
        assertThat(covered / 360).isBetween(0.91, 0.98);
    }

    @Test
    void theGateLearnsWhereEachRegimeLives() {
        Dice dice = new Dice(1);
        Dataset data = Made.rows(500, 2, dice, (row, x) -> (x[0] > 0 ? 3 * x[1] : -x[1]) + 0.2 * dice.normal());

        Predictor predictor = Made.fit(data, Made.ROWS).bestPredictor();

        assertThat(predictor.predict(NewRow.of(1, 1)).mean()).isCloseTo(3, within(0.1));
        assertThat(predictor.predict(NewRow.of(-1, 1)).mean()).isCloseTo(-1, within(0.1));
    }

    @Test
    void anUnseenLevelGetsTheMixtureOfTheBlocks() {
        Dice dice = new Dice(1);
        Dataset data = Made.keyed(Made.rows(200, 0, dice, (row, x) -> row % 2 * 10 + dice.normal()), row -> row % 4);
        Predictor predictor = Made.fit(data, Made.GROUPS).bestPredictor();

        Distribution seen = predictor.predict(new NewRow(new double[0], new double[] {3}, 0));
        Distribution unseen = predictor.predict(new NewRow(new double[0], new double[] {Double.NaN}, 0));

        assertThat(seen.mean()).isCloseTo(10, within(0.3));
        assertThat(unseen.cumulative(5)).isCloseTo(0.5, within(0.01));
        assertThat(unseen.density(5)).isLessThan(1e-4);
    }

    private static boolean covers(Distribution belief, double value) {
        return Math.abs(belief.cumulative(value) - 0.5) <= 0.475;
    }
}
