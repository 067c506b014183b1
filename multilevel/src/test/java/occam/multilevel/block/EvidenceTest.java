package occam.multilevel.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import occam.core.data.Dataset;
import occam.multilevel.DenseEvidence;
import occam.multilevel.Dice;
import occam.multilevel.Hyperparameters;
import occam.multilevel.Made;
import occam.multilevel.MultilevelFit;
import occam.multilevel.mixture.Mixtures;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.sets.SetPartitions;
import occam.multilevel.sets.SubsetPartitions;
import org.junit.jupiter.api.Test;

class EvidenceTest {
    /** The dense route factors a matrix whose condition number is about 10⁴ here. */
    private static final double ROUNDING = 1e-8;

    @Property(tries = 40, seed = "1")
    void updatesAndMomentsBothGiveTheDenseDensity(@ForAll long seed, @ForAll @IntRange(max = 4) int features) {
        Dice dice = new Dice(seed);
        Dataset data = Made.keyed(
                Made.rows(
                        20,
                        features,
                        dice,
                        (row, x) ->
                                Math.rint(3 * dice.normal() + Arrays.stream(x).sum())),
                row -> row);
        PartitionTask task = Made.task(data, Made.ORDER);
        DenseEvidence dense = new DenseEvidence(data, task.evidence().hyperparameters());
        RunningBlock block = task.evidence().emptyBlock();

        IntStream.range(0, 15).forEach(row -> block.add(task.sample(), row, 1));
        IntStream.range(0, 4).forEach(row -> block.add(task.sample(), row, -1));

        double expected = dense.of(IntStream.range(4, 15).toArray());
        Moments moments =
                task.sample().moments(2, row -> row >= 4 && row < 15 ? 0 : 1).get(0);
        assertThat(block.logEvidence()).isCloseTo(expected, within(ROUNDING));
        assertThat(task.evidence().block(moments).logEvidence()).isCloseTo(expected, within(ROUNDING));
        assertThat(block.logEvidenceWith(task.sample(), 15, 1))
                .isCloseTo(dense.of(IntStream.range(4, 16).toArray()), within(ROUNDING));
        assertThat(block.logEvidenceWith(task.sample(), 4, -1))
                .isCloseTo(dense.of(IntStream.range(5, 15).toArray()), within(ROUNDING));
    }

    @Test
    void theReportedHyperparametersMaximiseTheSummedEvidence() {
        Dataset data =
                Made.keyed(Made.planted(60, 2, new Dice(3), 0.3, (row, x) -> Math.floorDiv(row, 20)), row -> row);
        MultilevelFit fit = Made.fit(data, Made.ORDER.withBlocks(3));
        Hyperparameters best = fit.hyperparameters();
        int[] labels = fit.best().assignment();

        for (double factor : List.of(0.5, 2.0)) {
            for (int changed = 0; changed < 3; changed++) {
                Hyperparameters other = new Hyperparameters(
                        best.interceptPrecision() * (changed == 0 ? factor : 1),
                        best.slopePrecision() * (changed == 1 ? factor : 1),
                        best.shape(),
                        best.rate() * (changed == 2 ? factor : 1),
                        best.roundingVariance());
                assertThat(new DenseEvidence(data, other).ofLabels(labels))
                        .isLessThan(fit.best().logEvidence());
            }
        }
    }

    @Test
    void aMixturesScoreIsACloseLowerBoundOnTheSumOverPartitions() {
        Dataset data = Made.rows(16, 1, new Dice(5), (row, x) -> row % 2 * 6 + x[0] + 0.3 * Math.sin(row * row));
        SetPartitions space = SetPartitions.ofRows(Made.task(data, Made.ROWS));
        Mixtures mixtures = new Mixtures(space, 4);
        mixtures.add(2);
        Mixtures.Scored mixture = mixtures.withCount(2).orElseThrow();

        double sum = new SubsetPartitions(space, mixture.evidence()).logTotal(2);

        assertThat(mixture.score()).isBetween(sum - 0.5, sum + ROUNDING);
    }
}
