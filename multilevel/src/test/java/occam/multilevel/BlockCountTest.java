package occam.multilevel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Blocks are found where they were planted, and nowhere else. */
class BlockCountTest {
    @ParameterizedTest
    @CsvSource({"40, 40", "300, 20", "10000, 4"})
    void oneRegimeGivesOneBlock(int rows, int seeds) {
        assertThat(share(seeds, 1, Made.ROWS, dice -> oneRegime("normal", rows, 3, dice)))
                .isGreaterThanOrEqualTo(0.95);
    }

    @ParameterizedTest
    @CsvSource({
        "ratings, 40, 20", "ratings, 300, 10", "ratings, 10000, 1",
        "counts, 40, 20", "counts, 300, 10", "counts, 10000, 1",
        "duplicates, 40, 20", "duplicates, 300, 10", "duplicates, 10000, 1",
        "lognormal, 40, 20", "lognormal, 300, 10", "lognormal, 10000, 1"
    })
    void coarseRepeatedOrSkewedTargetsGiveOneBlock(String kind, int rows, int seeds) {
        assertThat(share(seeds, 1, Made.ROWS, dice -> oneRegime(kind, rows, 2, dice)))
                .isGreaterThanOrEqualTo(0.9);
    }

    @ParameterizedTest
    @CsvSource({"normal, 0", "normal, 2", "lognormal, 0", "lognormal, 2", "autocorrelated, 0", "autocorrelated, 2"})
    void noiseGivesNoBreak(String kind, int features) {
        assertThat(share(30, 1, Made.ORDER, dice -> Made.keyed(oneRegime(kind, 150, features, dice), row -> row)))
                .isGreaterThanOrEqualTo(0.9);
    }

    @ParameterizedTest
    @CsvSource({"normal", "lognormal"})
    void noiseSplitsNeitherLevelsNorFeatures(String kind) {
        assertThat(share(20, 1, Made.GROUPS, dice -> Made.keyed(oneRegime(kind, 200, 2, dice), row -> row % 8)))
                .isGreaterThanOrEqualTo(0.9);
        assertThat(share(10, 1, Made.TREE, dice -> oneRegime(kind, 100, 2, dice)))
                .isGreaterThanOrEqualTo(0.9);
    }

    @Test
    void threePlantedRegimesGiveThreeBlocks() {
        assertThat(share(20, 3, Made.ROWS, dice -> Made.planted(600, 3, dice, 0.5, (row, x) -> dice.below(3))))
                .isGreaterThanOrEqualTo(0.85);
    }

    @Test
    void twentyStepsAreFoundThoughOnlyTenAreTriedAtFirst() {
        Dice dice = new Dice(1);
        Dataset data = Made.rows(400, 0, dice, (row, x) -> row / 20 % 2 * 8 + dice.normal());

        assertThat(Made.fit(Made.keyed(data, row -> row), Made.ORDER).best().sizes())
                .hasSize(20)
                .containsOnly(20);
    }

    @Test
    void aZigzagIsLinesRatherThanSteps() {
        Dice dice = new Dice(1);
        double[][] x = IntStream.range(0, 200).mapToObj(t -> new double[] {t}).toArray(double[][]::new);
        double[] y = IntStream.range(0, 200)
                .mapToDouble(t -> Math.abs(t % 100 - 50) + 3 * dice.normal())
                .toArray();

        MultilevelFit fit = Made.fit(Made.keyed(Dataset.of(x, y), row -> row), Made.ORDER);

        assertThat(fit.blocks())
                .extracting(block -> Math.round(block.coefficients().get(0).mean()))
                .containsExactly(-1L, 1L, -1L, 1L);
    }

    @Test
    void aTreeLooksAheadToASplitThatGainsNothingAlone() {
        Dice dice = new Dice(1);
        Dataset data = Made.rows(300, 2, dice, (row, x) -> Math.signum(x[0] * x[1]) + 0.2 * dice.normal());

        assertThat(Made.fit(data, Made.TREE).blockCount()).isEqualTo(4);
    }

    @Test
    void manyLevelsAreSortedIntoTheirRegimes() {
        Dataset data = Made.planted(1200, 2, new Dice(2), 0.3, (row, x) -> row % 40 % 4);

        MultilevelFit fit = Made.fit(Made.keyed(data, row -> row % 40), Made.GROUPS);

        assertThat(fit.search().exact()).isFalse();
        assertThat(Made.together(fit.best()))
                .isEqualTo(IntStream.range(0, 1200).map(row -> row % 4).boxed().toList());
    }

    @Test
    void theBareProductSlicesNoiseWhereThePriorDoesNot() {
        Dataset data = oneRegime("normal", 300, 1, new Dice(1));
        PartitionOptions bare = Made.ROWS.withPartitionPrior(PartitionPrior.NONE);

        Partition one = Made.fit(data, bare.withBlocks(1)).best();
        Partition five = Made.fit(data, bare.withBlocks(5)).best();

        assertThat(five.logPrior()).isZero();
        assertThat(five.logEvidence()).isGreaterThan(one.logEvidence() + 200);
        assertThat(Made.fit(data, Made.ROWS.withBlocks(5)).logBayesFactor()).isNegative();
    }

    private static double share(int seeds, int expected, PartitionOptions options, Function<Dice, Dataset> data) {
        return Made.shareOfSeeds(
                seeds, seed -> Made.fit(data.apply(new Dice(seed)), options).blockCount() == expected);
    }

    private static Dataset oneRegime(String kind, int rows, int features, Dice dice) {
        double[] noise = {0};
        Dataset data = Made.rows(rows, features, dice, (row, x) -> {
            double mean = 0.7 * Arrays.stream(x).sum();
            noise[0] = (kind.equals("autocorrelated") ? 0.5 * noise[0] : 0) + dice.normal();
            return switch (kind) {
                case "ratings" -> Math.max(1, Math.min(5, Math.rint(3 + mean + 0.7 * noise[0])));
                case "counts" -> dice.poisson(Math.exp(1 + mean / 2));
                case "lognormal" -> mean + Math.exp(noise[0]);
                default -> mean + noise[0];
            };
        });
        return kind.equals("duplicates")
                ? data.rows(IntStream.range(0, rows).map(row -> row / 4).toArray())
                : data;
    }
}
