package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.selection.RankedModel;
import occam.selection.Search;
import occam.selection.SelectOptions;
import occam.selection.Substitutes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Blocks of ten correlated columns, of which a few hold a feature that matters. */
class WideTablesTest {
    private static Problem blocks(int rows, int columns, boolean classes, long seed) {
        Random random = new Random(seed);
        double[][] x = new double[rows][columns];
        for (double[] row : x) {
            Arrays.setAll(
                    row, j -> j % 10 == 0 ? random.nextGaussian() : 0.98 * row[j - 1] + 0.2 * random.nextGaussian());
        }
        return Problem.of(
                x,
                Arrays.stream(x)
                        .mapToDouble(row -> 0.6 * (row[4] - row[columns - 5]) + random.nextGaussian())
                        .map(y -> classes ? (y > 0 ? 1 : 0) : y)
                        .toArray());
    }

    /** A tolerance asks for the sampler that weighs every unit at every step. */
    @ParameterizedTest
    @CsvSource({"1600,false", "600,true"})
    void takingTurnsKeepsThePosterior(int columns, boolean classes) {
        Problem problem = blocks(250, columns, classes, 1);
        Selection quick = Occam.select(problem, SelectOptions.DEFAULTS);
        Selection slow = Occam.select(
                problem, SelectOptions.DEFAULTS.withSearch(Search.SAMPLE).withTolerance(0.04));

        double allowed = 3
                * Math.hypot(
                        quick.average().search().error(),
                        slow.average().search().error());
        slow.inclusion()
                .forEach((name, p) ->
                        assertThat(quick.inclusion().get(name)).as(name).isCloseTo(p, within(allowed)));
        assertThat(Occam.select(problem.withExecution(Execution.SERIAL), SelectOptions.DEFAULTS)
                        .inclusion())
                .isEqualTo(quick.inclusion());
    }

    @Test
    void aSetHasTheProbabilityOfTheModelsThatHoldAnyOfItAndNoneSmallerWillDo() {
        Selection found = Occam.select(
                blocks(150, 20, false, 1).withFeatures("x2", "x3", "x4", "x5", "x6", "x7", "x14", "x15", "x16", "x17"),
                SelectOptions.DEFAULTS);
        ToDoubleFunction<List<String>> any = features -> found.average().topModels(1024).stream()
                .filter(model -> !Collections.disjoint(model.features(), features))
                .mapToDouble(RankedModel::probability)
                .sum();

        assertThat(found.sets()).hasSize(2).allSatisfy(set -> {
            assertThat(set.probability())
                    .isGreaterThanOrEqualTo(0.95)
                    .isCloseTo(any.applyAsDouble(set.features()), within(1e-9));
            assertThat(set.features())
                    .allMatch(gone -> any.applyAsDouble(set.features().stream()
                                    .filter(name -> !name.equals(gone))
                                    .toList())
                            < 0.95);
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nineteenSetsInTwentyHoldAFeatureThatMatters(boolean classes) {
        List<Substitutes> sets = IntStream.range(0, 25)
                .mapToObj(seed -> Occam.select(blocks(300, 30, classes, seed), SelectOptions.DEFAULTS))
                .flatMap(found -> found.sets().stream())
                .toList();

        assertThat(sets)
                .hasSizeBetween(47, 52)
                .allMatch(set -> set.probability() >= 0.95 && set.features().size() < 10);
        assertThat(sets)
                .filteredOn(set -> Collections.disjoint(set.features(), List.of("x5", "x26")))
                .hasSizeLessThanOrEqualTo(5);
    }
}
