package occam.multilevel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.stats.Statistics;
import occam.selection.ModelAverage;
import occam.selection.SelectOptions;
import occam.selection.Subsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockSelectionTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBlockSelectsAsSelectWouldOnItsRows(boolean intercept) {
        Dice dice = new Dice(1);
        Dataset data = Made.keyed(
                Made.rows(120, 4, dice, (row, x) -> (row < 50 ? 3 * x[0] : 0.3 * x[1] - 2 * x[2]) + dice.normal()),
                row -> Math.floorDiv(row, 10));

        MultilevelFit fit = Made.fit(data, Made.ORDER.withSelect(true).withIntercept(intercept));

        assertThat(fit.best().sizes()).containsExactly(50, 70);
        ModelAverage alone = Subsets.search(
                Statistics.of(data.rows(IntStream.range(50, 120).toArray()), Execution.SERIAL),
                SelectOptions.DEFAULTS.withIntercept(intercept),
                Execution.SERIAL);
        BlockFit block = fit.blocks().get(1);
        assertThat(block.features().orElseThrow().selected())
                .isEqualTo(alone.best().features());
        assertThat(block.features().orElseThrow().inclusion().toArray())
                .containsExactly(
                        alone.inclusion().values().stream().mapToDouble(p -> p).toArray(), within(1e-8));
        assertThat(block.coefficients().get(2).mean())
                .isCloseTo(
                        alone.posterior(alone.best().features()).coefficient(2).mean(), within(1e-8));
    }

    @Test
    void freeRegimesSelectTheirOwnFeatures() {
        Dice dice = new Dice(1);
        Dataset data = Made.rows(
                600, 6, dice, (row, x) -> (row % 3 > 0 ? 2 * x[0] - x[1] : 1 + 2 * x[4]) + 0.5 * dice.normal());

        MultilevelFit fit = Made.fit(data, Made.ROWS.withSelect(true));

        assertThat(fit.blocks())
                .extracting(block -> block.features().orElseThrow().selected())
                .containsExactly(List.of("x1", "x2"), List.of("x5"));
        assertThat(fit.bestPredictor().usedColumns()).containsExactlyInAnyOrder(0, 1, 4);
    }
}
