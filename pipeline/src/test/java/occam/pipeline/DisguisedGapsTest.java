package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import occam.core.Decision;
import occam.core.family.Family;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Codes, slips and filled-in means that no line through their own column shows. */
class DisguisedGapsTest {
    private static final int ROWS = 1500;

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "MULTINOMIAL", "COUNT"})
    void aMeanInTheGapsHandsNoEffectToACorrelatedFeature(Family family) {
        Flawed table = new Flawed(family, ROWS, 1);
        table.set("x2", i -> table.at("x1", i) + table.at("x2", i))
                .set("x1", i -> i % 4 == 0 ? 0.01 : table.at("x1", i));
        Selection found = table.select();

        assertThat(Flawed.isWrong(found)).isFalse();
        assertThat(codes(found)).isEqualTo(Map.of("x1", List.of(0.01)));
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "ORDINAL"})
    void anUnroundedMeanIsFoundInAFeatureThatActsOnlyThroughAPair(Family family) {
        Flawed table = new Flawed(family, ROWS, 1);
        table.set("x1", i -> Math.rint(100 * table.at("x1", i)) / 100)
                .set("z", i -> table.random.nextGaussian())
                .set("x2", i -> table.at("x1", i) + table.at("x2", i))
                .observe(i -> table.at("x1", i) * table.at("z", i));
        double mean = fillWithTheMean(table);

        Selection found = table.select();

        assertThat(found.selected()).containsExactlyInAnyOrder("x1", "z");
        assertThat(codes(found)).isEqualTo(Map.of("x1", List.of(mean)));
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL"})
    void aMeanThatCodesDraggedIsFoundWithThem(Family family) {
        Flawed table = new Flawed(family, ROWS, 1);
        table.set("x2", i -> table.at("x1", i) + table.at("x2", i))
                .set("x1", i -> i % 16 == 1 ? -999 : table.at("x1", i));
        double mean = fillWithTheMean(table);

        Selection found = table.select();

        assertThat(Flawed.isWrong(found)).isFalse();
        assertThat(codes(found)).isEqualTo(Map.of("x1", List.of(-999.0, mean)));
    }

    @Test
    void ofManyFilledColumnsThoseThatGoWithTheTargetAreJudged() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        fillWithTheMean(table.set("x2", i -> table.at("x1", i) + table.at("x2", i)));
        IntStream.range(0, 60).forEach(j -> table.set("a" + j, i -> (i + j) % 5 == 0 ? 1.01 : table.random.nextInt(3)));

        assertThat(codes(table.select())).containsKey("x1").hasSizeLessThanOrEqualTo(20);
    }

    private static double fillWithTheMean(Flawed table) {
        double mean = IntStream.range(0, ROWS)
                .filter(i -> i % 4 != 0)
                .mapToDouble(i -> table.at("x1", i))
                .average()
                .orElseThrow();
        table.set("x1", i -> i % 4 == 0 ? mean : table.at("x1", i));
        return mean;
    }

    @Test
    void aFarCellIsSetAsideWhereTheModelHasACorrelatedFeatureInItsPlace() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        table.set("x2", i -> i == 7 ? -999 : table.at("x1", i) + table.at("x2", i));

        assertThat(Decision.among(table.select().decisions(), Decision.SetAside.class)
                        .map(Decision.SetAside::rows))
                .containsExactly(List.of(8L));
    }

    @Test
    void countsThatSlippedByTwoDigitsAreSetAsideThoughTheyLeaveNoGap() {
        Flawed table = new Flawed(Family.COUNT, ROWS, 1);
        List<Long> slips = LongStream.range(0, ROWS)
                .filter(i -> i % 30 == 0 && table.at("y", (int) i) > 0)
                .mapToObj(i -> i + 1)
                .toList();

        Selection found =
                table.set("y", i -> table.at("y", i) * (i % 30 == 0 ? 100 : 1)).select();

        assertThat(Flawed.isWrong(found)).isFalse();
        assertThat(Decision.among(found.decisions(), Decision.SetAside.class).map(Decision.SetAside::rows))
                .containsExactly(slips);
    }

    /** The effect bends, so that the line misses the commonest value. */
    @Test
    void aCommonValueThatIsRealStays() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        table.set("x1", i -> i % 3 == 0 ? 0 : table.at("x1", i))
                .set("x2", i -> table.at("x1", i) + table.at("x2", i))
                .observe(i -> 2 * table.at("x1", i) + Math.pow(table.at("x1", i), 2));

        assertThat(codes(table.select())).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"GAUSSIAN, 1", "BINOMIAL, 1", "COUNT, 1", "GAUSSIAN, 90", "MULTINOMIAL, 90"})
    void farCellsHideNoPair(Family family, int cells) {
        Flawed table = new Flawed(family, ROWS, 2);
        table.set("z", i -> table.random.nextGaussian())
                .observe(i -> table.at("x1", i) * table.at("z", i))
                .set("x1", i -> i % 16 == 0 && i < 16 * cells ? -999 : table.at("x1", i));

        assertThat(table.select().selected()).containsExactlyInAnyOrder("x1", "z");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 90})
    void gapsAreNotFilledFromFarCells(int cells) {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 3);
        table.set("z", i -> table.random.nextGaussian())
                .observe(i -> table.at("x1", i) * table.at("z", i))
                .set("x1", i -> i % 5 == 1 ? Double.NaN : i % 15 == 0 && i < 15 * cells ? -99999 : table.at("x1", i));

        assertThat(table.select()
                        .model()
                        .mean(Map.of(
                                "x1", 1.0, "z", 2.0, "x2", 0.0, "x3", 0.0, "x4", 0.0, "x5", 0.0, "x6", 0.0, "x7", 0.0)))
                .isCloseTo(2, within(0.3));
    }

    private static Map<String, List<Double>> codes(Selection found) {
        return Decision.among(found.decisions(), Decision.CodedGaps.class)
                .<Map<String, List<Double>>>map(Decision.CodedGaps::codes)
                .findAny()
                .orElse(Map.of());
    }
}
