package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.glm.BatchedPasses;
import occam.core.glm.HeldRows;
import occam.core.glm.Observations;
import occam.core.linalg.Dense;
import occam.core.stats.CrossProducts;
import occam.selection.SelectOptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchedPassesTest {
    private static Selection select(Observations rows, Response response, SelectOptions options) {
        Selection selection = Occam.select(rows, response, options, Execution.SERIAL);
        assertThat(selection.model().response()).contains(response);
        return selection;
    }

    @ParameterizedTest
    @CsvSource({
        "2, 300, 9, 1, exhaustive, true",
        "3, 300, 6, 1, exhaustive, true",
        "2, 100, 5, 1000, auto, true",
        "2, 5000, 12, 1, sample, true",
        "2, 150, 20, 1, sample, false"
    })
    void tensOfPassesGiveTheAnswerOfTheRows(
            int classes, int size, int width, double strength, String search, boolean exact) {
        Random random = new Random(size + width);
        double[][] x = Dense.tabulate(size, width, (i, j) -> random.nextGaussian());
        double[] y = Arrays.stream(x)
                .mapToDouble(row -> Math.max(
                        0,
                        Math.min(
                                classes - 1,
                                Math.floor(strength * (row[0] - 0.5 * row[1]) + random.nextGaussian() + 1))))
                .toArray();
        Response response = new Response(
                classes == 2 ? Family.BINOMIAL : Family.MULTINOMIAL,
                List.of("a", "b", "c").subList(0, classes),
                List.of());
        HeldRows rows = new HeldRows(Dataset.of(x, y), response, null, Execution.SERIAL);
        int[] passes = {0};
        Observations counted = new Observations() {
            @Override
            public CrossProducts products() {
                return rows.products();
            }

            @Override
            public double[] total(Summand summand, double workARow) {
                passes[0]++;
                return rows.total(summand, workARow);
            }
        };
        SelectOptions options = SelectOptions.DEFAULTS.with("search", search);

        Selection plain = select(rows, response, options);
        BatchedPasses.Result<Selection> rehearsed =
                BatchedPasses.run(counted, stage -> select(stage, response, options));

        assertThat(rehearsed.passes()).isEqualTo(passes[0]).isLessThan(60);
        assertThat(rehearsed.value().warnings()).isEqualTo(plain.warnings());
        assertThat(rehearsed.guesses() == 0).isEqualTo(exact);
        if (exact) {
            assertThat(rehearsed.value().inclusion()).isEqualTo(plain.inclusion());
            assertThat(rehearsed.value().model().toJson())
                    .isEqualTo(plain.model().toJson());
        } else {
            // Two samples differ by their errors, which are those of the least certain feature.
            double error = Math.hypot(
                    plain.average().search().error(),
                    rehearsed.value().average().search().error());
            plain.inclusion()
                    .forEach((name, expected) ->
                            assertThat(rehearsed.value().inclusion().get(name)).isCloseTo(expected, within(4 * error)));
        }
    }
}
