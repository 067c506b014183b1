package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.Decision;
import occam.core.Execution;
import occam.core.family.Family;
import occam.core.table.MemoryTable;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LeaksTest {
    private static final int ROWS = 600;

    private final Random random = new Random(1);
    private final double[] cause = column(i -> random.nextGaussian());
    private final double[] idle = column(i -> random.nextGaussian());
    private final double[] price = column(i -> Math.exp(12 + (cause[i] + random.nextGaussian()) / 3));

    private static double[] column(IntToDoubleFunction cell) {
        return IntStream.range(0, ROWS).mapToDouble(cell).toArray();
    }

    private static double[] mapped(double[] values, DoubleUnaryOperator change) {
        return Arrays.stream(values).map(change).toArray();
    }

    private static String[] labels(double[] codes) {
        return Arrays.stream(codes)
                .mapToObj(code -> "k" + (int) (code * 7 % 11))
                .toArray(String[]::new);
    }

    private double[] rank() {
        return mapped(
                price, own -> Arrays.stream(price).filter(other -> other > own).count());
    }

    private MemoryTable.Builder table(double[] target) {
        return MemoryTable.builder()
                .numbers("cause", cause)
                .numbers("idle", idle)
                .numbers("y", target);
    }

    private static Selection select(MemoryTable.Builder table) {
        return Occam.select(table.build(), "y");
    }

    private static void assertNames(Selection selection, String... leaks) {
        assertThat(selection.leaks()).containsExactlyInAnyOrder(leaks);
        assertThat(selection.warnings())
                .filteredOn(warning -> warning.contains("leak"))
                .singleElement()
                .asString()
                .contains(leaks)
                .contains("the best model has \"cause\".");
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "MULTINOMIAL", "COUNT"})
    void aCopyThatIsWrongOnceInAHundredIsNamedInEveryFamily(Family family) {
        int most = family == Family.BINOMIAL ? 1 : 3;
        double[] y = column(i -> Math.max(0, Math.min(most, Math.round(cause[i] + 1 + random.nextGaussian()))));
        double[] copy = column(i -> i % 100 == 0 ? (y[i] + 1) % (most + 1) : y[i]);

        for (MemoryTable.Builder table :
                List.of(table(y).numbers("copy", copy), table(y).labels("copy", labels(copy)))) {
            assertNames(
                    Occam.select(Problem.of(table.build(), "y"), SelectOptions.DEFAULTS.withFamily(family)), "copy");
        }
    }

    @Test
    void ranksBandsAndNoisyFeesAreNamedTogether() {
        assertNames(
                select(table(price)
                        .numbers("rank", rank())
                        .labels("quintile", labels(mapped(rank(), place -> Math.floor(5 * place / ROWS))))
                        .numbers("fee", mapped(price, paid -> 0.03 * paid * (1 + random.nextGaussian() / 15)))),
                "rank",
                "quintile",
                "fee");
    }

    @Test
    void aColumnWithGapsLeaksByItsValuesOrByItsGaps() {
        double[] sold = column(i -> cause[i] + random.nextGaussian() > 0 ? 1 : 0);

        assertNames(select(table(price).numbers("fee", column(i -> i % 4 == 0 ? Double.NaN : price[i] / 30))), "fee");
        assertNames(
                select(table(sold).numbers("delay", mapped(sold, yes -> yes > 0 ? random.nextDouble() : Double.NaN))),
                "delay");
    }

    @Test
    void aFlagOfARareLabelIsNamedThoughNothingElseMatters() {
        double[] failed = column(i -> i % 15 == 0 ? 1 : 0);
        double[] flag = column(i -> i % 100 == 1 ? 1 : failed[i]);

        assertThat(select(table(failed).numbers("flag", flag)).leaks()).containsExactly("flag");
    }

    @Test
    void aStrongCauseIsNoLeak() {
        assertThat(select(table(column(i -> 6 * cause[i] + random.nextGaussian())))
                        .leaks())
                .isEmpty();
        assertThat(select(table(column(i -> 4 * cause[i] + idle[i] + random.nextGaussian() / 4)))
                        .leaks())
                .isEmpty();
        assertThat(select(table(column(i -> 3 * cause[i] + random.nextGaussian() > 0 ? 1 : 0)))
                        .leaks())
                .isEmpty();
    }

    @Test
    void aFewRowsOfARareLabelProveNothing() {
        double cut = Arrays.stream(idle).sorted().toArray()[2];

        assertThat(select(table(mapped(idle, value -> value <= cut ? 1 : 0))).leaks())
                .isEmpty();
    }

    @Test
    void aForcedColumnIsNoLeak() {
        Problem problem = Problem.of(table(price).numbers("rank", rank()).build(), "y");

        assertThat(Occam.select(problem, SelectOptions.DEFAULTS.withAlways(List.of("RANK")))
                        .leaks())
                .isEmpty();
    }

    @Test
    void anExactCopyStaysTheAnswerAndIsCalledALeakOnce() {
        Selection selection = select(table(price).numbers("fee", mapped(price, paid -> 0.03 * paid)));

        assertNames(selection, "fee");
        assertThat(selection.selected()).containsExactly("fee");
        assertThat(selection.warnings()).anyMatch(warning -> warning.contains("fits the target exactly"));
        assertThat(selection.decisions())
                .extracting(Decision::stage)
                .contains(Decision.Stage.LEAKS)
                .isSorted();
    }

    @Test
    void aLeakIsNamedEvenIfThereCanBeNoRunWithoutIt() {
        Problem problem =
                Problem.of(table(price).numbers("rank", rank()).build(), "y").withExecution(Execution.SERIAL);

        for (Selection selection : List.of(
                Occam.select(problem.with("interactions", "rank:idle"), SelectOptions.DEFAULTS),
                Occam.select(problem, SelectOptions.DEFAULTS.withTimeLimit(Duration.ofMillis(1))))) {
            assertThat(selection.leaks()).containsExactly("rank");
            assertThat(selection.warnings()).noneMatch(warning -> warning.contains("Without leaks"));
        }
    }
}
