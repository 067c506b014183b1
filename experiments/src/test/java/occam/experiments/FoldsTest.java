package occam.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import occam.pipeline.validation.Fold;
import org.junit.jupiter.api.Test;

class FoldsTest {
    @Property(tries = 50, seed = "1")
    void eachRepeatTestsEveryRowOnceInEvenFolds(
            @ForAll long seed,
            @ForAll @IntRange(min = 10, max = 80) int rows,
            @ForAll @IntRange(min = 2, max = 10) int count) {
        List<Fold> folds = Splits.DEFAULTS.withFolds(count).withRepeats(2).deal(distinct(rows), seed);

        for (List<Fold> repeat : List.of(folds.subList(0, count), folds.subList(count, 2 * count))) {
            assertThat(repeat.stream()
                            .flatMapToInt(fold -> Arrays.stream(fold.test()))
                            .sorted()
                            .toArray())
                    .isEqualTo(IntStream.range(0, rows).toArray());
        }
        for (Fold fold : folds) {
            assertThat(fold.test().length).isBetween(rows / count, rows / count + 1);
            assertThat(fold.training()).hasSize(rows - fold.test().length).doesNotContain(fold.test());
        }
    }

    @Test
    void repeatsAndSeedsDrawOtherFolds() {
        Splits twice = Splits.DEFAULTS.withRepeats(2);
        List<Fold> folds = twice.deal(distinct(50), 1);

        assertThat(folds.get(0).test())
                .isEqualTo(twice.deal(distinct(50), 1).get(0).test())
                .isNotEqualTo(twice.deal(distinct(50), 2).get(0).test())
                .isNotEqualTo(folds.get(5).test());
    }

    @Property(tries = 50, seed = "1")
    void aGroupNeverBothTrainsAndTests(@ForAll long seed) {
        double[] groups = new Random(seed).ints(60, 0, 12).asDoubleStream().toArray();

        for (Fold fold : Splits.of(Splits.Kind.GROUPED).deal(groups, seed)) {
            assertThat(at(groups, fold.training())).doesNotContain(at(groups, fold.test()));
        }
    }

    @Property(tries = 50, seed = "1")
    void rollingFoldsTrainOnEarlierTimesOnlyEvenWithTies(@ForAll long seed, @ForAll Splits.Window window) {
        double[] times =
                new Random(seed).ints(80, 0, 40).sorted().asDoubleStream().toArray();

        List<Fold> folds =
                Splits.of(Splits.Kind.ROLLING).with("window", window.name()).deal(times, seed);

        int initial = folds.get(0).training().length;
        for (Fold fold : folds) {
            int[] training = fold.training();
            assertThat(times[training[training.length - 1]]).isLessThan(times[fold.test()[0]]);
            assertThat(training).hasSize(window == Splits.Window.SLIDING ? initial : fold.test()[0]);
        }
        assertThat(folds.stream()
                        .flatMapToInt(fold -> Arrays.stream(fold.test()))
                        .toArray())
                .isEqualTo(IntStream.range(initial, 80).toArray());
    }

    @Test
    void tooFewGroupsAreRefused() {
        assertThatThrownBy(() -> Splits.of(Splits.Kind.GROUPED).deal(new double[] {1, 1, 2, 2, 3, 3}, 1))
                .hasMessageContaining("5 folds need at least as many groups, but there are 3");
    }

    private static double[] distinct(int rows) {
        return IntStream.range(0, rows).asDoubleStream().toArray();
    }

    private static double[] at(double[] values, int[] rows) {
        return Arrays.stream(rows).mapToDouble(row -> values[row]).toArray();
    }
}
