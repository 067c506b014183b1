package occam.multilevel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.multilevel.order.OrderSearcher;
import occam.multilevel.search.Findings;
import occam.multilevel.search.PartitionTask;
import org.junit.jupiter.api.Test;

/** For a given K, each heuristic finds the exact optimum of at least 95% of small random problems. */
class HeuristicSearchTest {
    private static final int SEEDS = 40;

    @Test
    void freeRows() {
        assertFindsOptimum(Made.ROWS, dice -> {
            int regimes = 1 + dice.below(3);
            return Made.planted(12 + dice.below(2), 1, dice, 0.5, (row, x) -> dice.below(regimes));
        });
    }

    @Test
    void levels() {
        assertFindsOptimum(Made.GROUPS, dice -> {
            int regimes = 1 + dice.below(4);
            return Made.keyed(Made.planted(60, 2, dice, 1.5, (row, x) -> row % 10 % regimes), row -> row % 10);
        });
    }

    @Test
    void trees() {
        assertFindsOptimum(Made.TREE, dice -> {
            double threshold = dice.normal();
            return Made.planted(40, 2, dice, 0.7, (row, x) -> x[0] < threshold ? 0 : x[1] < 0 ? 1 : 2);
        });
    }

    @Test
    void changePointsOnAGrid() {
        double share = Made.shareOfSeeds(SEEDS, seed -> {
            Dice dice = new Dice(seed);
            int count = 2 + (int) (seed % 3);
            int[] breaks =
                    IntStream.generate(() -> dice.below(400)).limit(count - 1L).toArray();
            Dataset data = Made.planted(400, 1, dice, 1, (row, x) ->
                    (int) IntStream.of(breaks).filter(at -> row > at).count());
            PartitionOptions options = Made.ORDER.withBlocks(count);
            PartitionTask exact = Made.task(Made.keyed(data, row -> row), options);
            PartitionTask rough = Made.task(exact.data(), options.withSearch(PartitionSearch.HEURISTIC));
            Findings grid = new OrderSearcher(rough, 24).search(exact.evidence(), count, false);
            Findings all = new OrderSearcher(exact).search(exact.evidence(), count, false);

            assertThat(grid.method(count).exact()).isFalse();
            return grid.ranked(count, 1).get(0).score()
                    > all.ranked(count, 1).get(0).score() - 1e-6;
        });
        assertThat(share).isGreaterThanOrEqualTo(0.95);
    }

    /** The two searches tune their own hyperparameters, and each stops within 0.05 nats of the peak. */
    private static void assertFindsOptimum(PartitionOptions kind, Function<Dice, Dataset> problem) {
        double share = Made.shareOfSeeds(SEEDS, seed -> {
            Dataset data = problem.apply(new Dice(seed));
            PartitionOptions options = kind.withBlocks(2 + (int) (seed % 2));
            MultilevelFit exact = Made.fit(data, options.withSearch(PartitionSearch.EXHAUSTIVE));
            MultilevelFit found = Made.fit(data, options.withSearch(PartitionSearch.HEURISTIC));

            assertThat(exact.search().exact()).isTrue();
            assertThat(found.search().exact()).isFalse();
            return Made.together(found.best()).equals(Made.together(exact.best())) || score(found) > score(exact);
        });
        assertThat(share).isGreaterThanOrEqualTo(0.95);
    }

    private static double score(MultilevelFit fit) {
        return fit.best().logEvidence() + fit.best().logPrior();
    }
}
