package occam.multilevel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.probability.Distribution;
import occam.multilevel.fit.Multilevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AwkwardDataTest {
    private static final List<PartitionOptions> KINDS = List.of(Made.ROWS, Made.ORDER, Made.GROUPS, Made.TREE);

    @Property(tries = 150, seed = "1")
    void anyDataGivesFiniteResultsOrAClearRefusal(@ForAll long seed) {
        Dice dice = new Dice(seed);
        Dataset data = awkward(dice);
        PartitionOptions options = KINDS.get(dice.below(4))
                .withSelect(dice.below(4) == 0)
                .withIntercept(dice.below(6) > 0)
                .with("blocks", dice.below(2) == 0 ? "auto" : String.valueOf(1 + dice.below(4)));
        options = options.with(
                        "min-rows",
                        dice.below(4) == 0 ? String.valueOf((options.select() ? 4 : 1) + dice.below(3)) : "auto")
                .withShared(
                        !options.select() && data.layout().width() > 0 && dice.below(4) == 0
                                ? List.of("x1")
                                : List.of());
        try {
            MultilevelFit fit = Made.fit(data, options);
            assertSound(data, fit);
            assertThat(fit.blockCount()).isEqualTo(options.blocks().orElse(fit.blockCount()));
        } catch (InvalidInputException refusal) {
            assertThat(refusal).message().containsAnyOf("cannot be split into", "is the same in every row");
        }
    }

    @Test
    void exactZerosAreReportedAsABlockOfOneValue() {
        Dice dice = new Dice(1);
        Dataset data = Made.rows(300, 2, dice, (row, x) -> row % 5 < 3 ? 0 : 5 + x[0] + 0.5 * dice.normal());

        MultilevelFit fit = Made.fit(data, Made.ROWS);

        assertSound(data, fit);
        assertThat(fit.best().sizes()).containsExactly(180, 120);
        assertThat(fit.blocks().get(0).constant()).hasValue(0);
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("\"y\" is 0 in all its 180 rows"));
    }

    @Test
    void fifteenRowsWithTwoOutliersStayFinite() {
        Dice dice = new Dice(1);
        Dataset data = Made.keyed(
                Made.rows(15, 1, dice, (row, x) -> x[0] + (row % 7 == 3 ? 50 : 0.1 * dice.normal())), row -> row);
        for (PartitionOptions options : KINDS) {
            assertSound(data, Made.fit(data, options));
            assertSound(data, Made.fit(data, options.withBlocks(2)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rows", "order:key", "groups:key", "tree"})
    void rowOrderUnitsAndThreadsChangeNothing(String by) {
        Dice dice = new Dice(1);
        Dataset data = Made.keyed(
                Made.rows(240, 2, dice, (row, x) -> {
                    boolean first = by.equals("tree") ? x[1] > 0.3 : row < 150;
                    return (first ? 6 + x[0] : -6 - 2 * x[0]) + 0.3 * dice.normal();
                }),
                row -> Math.floor(row / 30.0));
        PartitionOptions options = Made.ROWS.with("by", by);
        MultilevelFit fit = Made.fit(data, options);
        int[] order = IntStream.range(0, 240).map(row -> row * 77 % 240).toArray();
        Dataset rescaled = data.rows(IntStream.range(0, 240).toArray());
        Arrays.setAll(rescaled.column(0), row -> data.column(0)[row] * 1e-6);
        Arrays.setAll(rescaled.column(1), row -> data.column(1)[row] + 1e9);
        Arrays.setAll(rescaled.target(), row -> data.target()[row] * 1e6);

        MultilevelFit reordered = Made.fit(data.rows(order), options);
        MultilevelFit inOtherUnits = Made.fit(rescaled, options);
        MultilevelFit threaded = Multilevel.fit(data, options, Execution.DEFAULTS.withThreads(3));

        assertThat(fit.blockCount()).isEqualTo(2);
        assertThat(reordered.best().assignment())
                .containsExactly(Arrays.stream(order).map(fit.best()::blockOf).toArray());
        assertThat(inOtherUnits.best().assignment()).containsExactly(fit.best().assignment());
        // Adding 10⁹ leaves a feature seven digits.
        assertThat(inOtherUnits.best().logEvidence() + 240 * Math.log(1e6))
                .isCloseTo(fit.best().logEvidence(), within(0.01));
        assertThat(threaded.scores()).isEqualTo(fit.scores());
        assertThat(threaded.averagedPredictor()).isEqualTo(fit.averagedPredictor());
    }

    @Test
    void blocksThatCannotBeMadeAreRefusedWithTheReason() {
        Dataset data = Made.keyed(Made.planted(30, 2, new Dice(1), 1, (row, x) -> 0), row -> row < 28 ? 0 : 1);

        assertRefused(data, Made.ROWS.withBlocks(7), "needs 5 rows, so 7 blocks need 35, but there are 30");
        assertRefused(data, Made.GROUPS.withBlocks(3), "\"key\" has only 2 different values");
        assertRefused(data, Made.ORDER.withBlocks(2), "without parting rows that have the same \"key\"");
        assertRefused(data, Made.ROWS.withPartitionPrior(PartitionPrior.NONE), "Fix it with withBlocks K");
        assertRefused(data, Made.ROWS.withSearch(PartitionSearch.EXHAUSTIVE), "at most 20 rows");
    }

    private static void assertRefused(Dataset data, PartitionOptions options, String reason) {
        assertThatThrownBy(() -> Made.fit(data, options))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(reason);
    }

    static void assertSound(Dataset data, MultilevelFit fit) {
        assertThat(fit.best().logEvidence() + fit.best().logPrior() + fit.logBayesFactor())
                .isFinite();
        assertThat(fit.scores()).allMatch(score -> Double.isFinite(score.score()));
        assertThat(fit.best().sizes()).hasSize(fit.blockCount()).allMatch(size -> size > 0);
        assertThat(fit.ranked()).allMatch(each -> each.probability() >= 0 && each.probability() <= 1);
        for (BlockFit block : fit.blocks()) {
            assertThat(block.noiseSd() + block.intercept().mean()).isFinite();
            assertThat(block.coefficients()).allMatch(each -> Double.isFinite(each.mean() + each.sd()));
        }
        for (int row = 0; row < data.size(); row++) {
            assertThat(Arrays.stream(fit.membershipOf(row).toArray()).sum()).isCloseTo(1, within(1e-9));
        }
        Distribution forecast = fit.averagedPredictor().predict(Made.newRow(data, 0));
        assertThat(forecast.mean() + forecast.sd() + forecast.quantile(0.975)).isFinite();
    }

    /** Few rows; constant, repeated, binary or far-out columns; and targets with exact fits, zeros or outliers. */
    static Dataset awkward(Dice dice) {
        int rows = 3 + dice.below(dice.below(3) == 0 ? 12 : 70);
        int[] columnKinds =
                IntStream.generate(() -> dice.below(8)).limit(dice.below(5)).toArray();
        int targetKind = dice.below(8);
        int levels = 1 + dice.below(dice.below(2) == 0 ? 5 : 40);
        Dataset data = Made.rows(rows, columnKinds.length, dice, (row, x) -> {
            Arrays.setAll(x, j -> feature(columnKinds[j], x[j], x[0], row));
            double mean = x.length == 0 ? 0 : x[0];
            return switch (targetKind) {
                case 0 -> mean;
                case 1 -> row % 2 == 0 ? mean : -mean;
                case 2 -> Math.max(0, mean + dice.normal() - 1);
                case 3 -> dice.below(2);
                case 4 -> row < 2 ? 1e7 : dice.normal();
                case 5 -> row < rows / 2 ? 1 : 2;
                case 6 -> 1e-30 * dice.student(1);
                default -> mean + dice.normal();
            };
        });
        return Made.keyed(data, row -> Math.floor((double) row * levels / rows));
    }

    private static double feature(int kind, double normal, double first, int row) {
        return switch (kind) {
            case 0 -> 7;
            case 1 -> first;
            case 2 -> normal > 1 ? 1 : 0;
            case 3 -> row == 1 ? 1e6 : normal;
            case 4 -> 1e9 + row;
            default -> normal;
        };
    }
}
