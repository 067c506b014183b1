package occam.multilevel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.probability.LogSum;
import org.apache.commons.numbers.gamma.LogGamma;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each exact search against a list of all the partitions, scored by the dense density. */
class ExactSearchTest {
    private static final double ROUNDING = 1e-6;
    private static final double LOG_2 = Math.log(2);

    @ParameterizedTest
    @CsvSource({"1, 2, auto", "2, 2, none", "3, 3, auto", "4, 3, none"})
    void freeRows(long seed, int count, String prior) {
        int features = 3 - count;
        Dataset data = Made.planted(11, features, new Dice(seed), 0.4, (row, x) -> row % count);
        MultilevelFit fit = Made.fit(data, Made.ROWS.withBlocks(count).with("partition-prior", prior));
        DenseEvidence dense = new DenseEvidence(data, fit.hyperparameters());

        assertRanked(
                fit,
                setPartitions(11, count).stream()
                        .filter(labels -> smallest(labels) >= features + 3)
                        .mapToDouble(labels -> dense.ofLabels(labels) + (prior.equals("none") ? 0 : setPrior(labels)))
                        .toArray());
    }

    @ParameterizedTest
    @CsvSource({"1, 2", "2, 3", "3, 4"})
    void levels(long seed, int count) {
        // Some levels are too small to be a block, and some large enough to be condensed.
        IntUnaryOperator level = row -> (int) Math.sqrt(row);
        Dataset data = Made.keyed(
                Made.planted(49, 2, new Dice(seed), 1.5, (row, x) -> level.applyAsInt(row) % 2), level::applyAsInt);
        MultilevelFit fit = Made.fit(data, Made.GROUPS.withBlocks(count));
        DenseEvidence dense = new DenseEvidence(data, fit.hyperparameters());

        List<Double> scores = new ArrayList<>();
        for (int[] levels : setPartitions(7, count)) {
            int[] labels = IntStream.range(0, 49)
                    .map(row -> levels[level.applyAsInt(row)])
                    .toArray();
            if (smallest(labels) >= 5) {
                scores.add(dense.ofLabels(labels) + setPrior(levels));
            }
        }
        assertRanked(fit, scores.stream().mapToDouble(score -> score).toArray());
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void changePointsAndThePosteriorOfEachBreak(long seed) {
        int values = 15;
        Dataset data = Made.keyed(
                Made.planted(30, 1, new Dice(seed), 1.5, (row, x) -> Math.floorDiv(row, 10)),
                row -> Math.floorDiv(row, 2));
        MultilevelFit fit = Made.fit(data, Made.ORDER.withBlocks(3));
        DenseEvidence dense = new DenseEvidence(data, fit.hyperparameters());

        List<int[]> placements = new ArrayList<>();
        for (int first = 2; first < values; first++) {
            for (int second = first + 2; second <= values - 2; second++) {
                placements.add(new int[] {first, second});
            }
        }
        double[] scores = placements.stream()
                .mapToDouble(at -> dense.ofLabels(IntStream.range(0, 30)
                                .map(row -> segment(at, row / 2))
                                .toArray())
                        - 3 * LOG_2
                        - Math.log(14 * 13 / 2.0))
                .toArray();

        assertRanked(fit, scores);
        double[][] breaks = new double[2][values - 1];
        double[][] memberships = new double[values][3];
        for (int i = 0; i < scores.length; i++) {
            double probability = Math.exp(scores[i] - LogSum.of(scores));
            int[] at = placements.get(i);
            breaks[0][at[0] - 1] += probability;
            breaks[1][at[1] - 1] += probability;
            IntStream.range(0, values).forEach(value -> memberships[value][segment(at, value)] += probability);
        }
        for (int b = 0; b < 2; b++) {
            assertThat(fit.changePoints()
                            .orElseThrow()
                            .breaks()
                            .get(b)
                            .posterior()
                            .toArray())
                    .containsExactly(breaks[b], within(ROUNDING));
        }
        for (int row = 0; row < 30; row++) {
            assertThat(fit.membershipOf(row).toArray()).containsExactly(memberships[row / 2], within(ROUNDING));
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 2, 1", "2, 3, 2", "3, 3, 2", "4, 4, 5"})
    void trees(long seed, int leaves, int shapes) {
        Dataset data = Made.planted(22, 2, new Dice(seed), 0.7, (row, x) -> x[0] < 0 ? 0 : x[1] < 0 ? 1 : 2);
        MultilevelFit fit = Made.fit(data, Made.TREE.withBlocks(leaves));
        DenseEvidence dense = new DenseEvidence(data, fit.hyperparameters());

        double best = bestTree(data, dense, IntStream.range(0, 22).toArray(), leaves);

        assertThat(fit.search().exact()).isTrue();
        assertThat(fit.best().logEvidence()).isCloseTo(dense.ofLabels(fit.best().assignment()), within(ROUNDING));
        assertThat(fit.best().logEvidence() + fit.best().logPrior())
                .isCloseTo(best - leaves * LOG_2 - Math.log(shapes), within(ROUNDING));
    }

    private static void assertRanked(MultilevelFit fit, double[] all) {
        double[] scores = Arrays.stream(all).sorted().toArray();
        assertThat(fit.search().exact()).isTrue();
        assertThat(fit.ranked()).hasSize(Math.min(10, scores.length));
        for (int rank = 0; rank < fit.ranked().size(); rank++) {
            Partition partition = fit.ranked().get(rank);
            double score = scores[scores.length - 1 - rank];
            assertThat(partition.logEvidence() + partition.logPrior()).isCloseTo(score, within(ROUNDING));
            assertThat(partition.probability()).isCloseTo(Math.exp(score - LogSum.of(scores)), within(ROUNDING));
        }
    }

    private static double bestTree(Dataset data, DenseEvidence dense, int[] rows, int leaves) {
        if (leaves == 1) {
            return dense.of(rows);
        }
        double best = Double.NEGATIVE_INFINITY;
        for (int j = 0; j < 2; j++) {
            double[] column = data.column(j);
            int[] sorted = Arrays.stream(rows)
                    .boxed()
                    .sorted(Comparator.comparingDouble(row -> column[row]))
                    .mapToInt(row -> row)
                    .toArray();
            for (int cut = 5; cut <= rows.length - 5; cut++) {
                for (int left = 1; left < leaves; left++) {
                    double score = bestTree(data, dense, Arrays.copyOf(sorted, cut), left)
                            + bestTree(data, dense, Arrays.copyOfRange(sorted, cut, rows.length), leaves - left);
                    best = Math.max(best, score - Math.log(2.0 * (rows.length - 9)));
                }
            }
        }
        return best;
    }

    private static int segment(int[] breaks, int value) {
        return (int) Arrays.stream(breaks).filter(at -> value >= at).count();
    }

    /** Returns the labellings in which each block first appears after those with lower numbers. */
    private static List<int[]> setPartitions(int units, int count) {
        List<int[]> all = List.of(new int[0]);
        for (int unit = 0; unit < units; unit++) {
            all = all.stream()
                    .flatMap(labels -> IntStream.range(0, Math.min(count, sizes(labels).length + 1))
                            .mapToObj(next -> IntStream.concat(Arrays.stream(labels), IntStream.of(next))
                                    .toArray()))
                    .toList();
        }
        return all.stream().filter(labels -> sizes(labels).length == count).toList();
    }

    /** Each of the C(u − 1, K − 1) lists of sizes is equally likely, then each labelling; K! give one partition. */
    private static double setPrior(int[] labels) {
        int count = sizes(labels).length;
        int units = labels.length;
        double logLists = LogGamma.value(units) - LogGamma.value(count) - LogGamma.value(units - count + 1);
        double logLabellings = LogGamma.value(units + 1)
                - Arrays.stream(sizes(labels))
                        .mapToDouble(size -> LogGamma.value(size + 1))
                        .sum();
        return LogGamma.value(count + 1) - logLists - logLabellings - count * LOG_2;
    }

    private static int smallest(int[] labels) {
        return Arrays.stream(sizes(labels)).min().orElseThrow();
    }

    private static int[] sizes(int[] labels) {
        int[] sizes = new int[Arrays.stream(labels).max().orElse(-1) + 1];
        Arrays.stream(labels).forEach(label -> sizes[label]++);
        return sizes;
    }
}
