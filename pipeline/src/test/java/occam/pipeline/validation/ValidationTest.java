package occam.pipeline.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.pipeline.Analysis;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.pipeline.model.Homes;
import occam.pipeline.model.Keep;
import occam.selection.Auc;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValidationTest {
    private static final Problem HOMES = Problem.of(Homes.table(120, 1), "price");

    private static Selection select(Problem problem) {
        return Occam.select(problem, SelectOptions.DEFAULTS);
    }

    /** Returns the values of a column that each fold trained on. */
    private static List<List<Double>> trained(
            Problem problem, String column, Function<Problem, ? extends Analysis> analyse) {
        List<List<Double>> seen = new ArrayList<>();
        Validation.of(problem, analyse.apply(problem), 4, 1, fold -> {
            seen.add(Arrays.stream(MemoryTable.copyOf(fold.table()).numbers(column))
                    .boxed()
                    .toList());
            return analyse.apply(fold);
        });
        return seen;
    }

    @Test
    void leavingOneOutOfLeastSquaresGivesThePressStatistic() {
        double[] x = {1, 2, 3, 4, 5, 6, 7, 8};
        double[] y = {2, 4, 5, 9, 10, 11, 15, 14};
        Problem problem =
                Problem.of(MemoryTable.builder().numbers("x", x).numbers("y", y).build(), "y");
        double slope =
                IntStream.range(0, 8).mapToDouble(i -> (x[i] - 4.5) * y[i]).sum() / 42;
        double press = IntStream.range(0, 8)
                .mapToDouble(i ->
                        Math.pow((y[i] - 8.75 - slope * (x[i] - 4.5)) / (1 - 0.125 - Math.pow(x[i] - 4.5, 2) / 42), 2))
                .sum();

        Validation validation =
                Validation.of(problem, 8, fold -> Occam.fit(fold, FitOptions.DEFAULTS.with("always", "x")));

        assertThat(validation.forecast().error()).isCloseTo(Math.sqrt(press / 8), within(1e-9));
    }

    @Test
    void aSelectionIsScoredInTheUsersUnitsWithItsKeptFeatures() {
        Validation all = Validation.of(HOMES, 4, ValidationTest::select);
        Validation one = Validation.of(
                HOMES.with("log", "price"), 4, fold -> select(fold).keep(Keep.ALL.withTop(1)));

        assertThat(all.rows()).isEqualTo(120);
        assertThat(all.forecast().error()).isCloseTo(10, within(2.0));
        assertThat(all.forecast().coverage()).isBetween(0.9, 0.99);
        assertThat(all.kept()).containsEntry("area", 1.0).containsEntry("floor", 0.0);
        // Without district and garden the noise has a variance of 100 + 1600 × 2/3 + 625/4, or 36².
        assertThat(one.keptAlone().orElseThrow().error()).isCloseTo(36, within(5.0));
    }

    @Test
    void neitherSelectionNorCopiesLeak() {
        Random random = new Random(1);
        double[][] rows = Stream.generate(() ->
                        DoubleStream.generate(random::nextGaussian).limit(31).toArray())
                .limit(40)
                .toArray(double[][]::new);
        List<String> names = IntStream.range(0, 31).mapToObj(j -> "v" + j).toList();
        Problem copied = Problem.of(
                MemoryTable.of(names, rows)
                        .rows(IntStream.range(0, 200).map(i -> i % 40).toArray()),
                "v0");

        Validation validation = Validation.of(copied, 4, fold -> Occam.fit(fold, FitOptions.DEFAULTS));

        assertThat(validation.scheme()).contains("copied rows");
        assertThat(validation.forecast().error()).isGreaterThan(validation.featurelessError());
    }

    @Test
    void rowsThatAreAlikeByChanceAreNoCopies() {
        Random random = new Random(1);
        Table coarse = MemoryTable.builder()
                .numbers("x", random.ints(80, 0, 2).asDoubleStream().toArray())
                .numbers("y", random.ints(80, 0, 2).asDoubleStream().toArray())
                .build();

        assertThat(Validation.of(Problem.of(coarse, "y"), 5, fold -> Occam.fit(fold, FitOptions.DEFAULTS))
                        .scheme())
                .isEqualTo("stratified by class");
    }

    @Test
    void aClusterIsHeldOutWhole() {
        List<List<Double>> floors = trained(
                HOMES, "floor", fold -> Occam.fit(fold, FitOptions.DEFAULTS.withNoise(Noise.clusters("floor"))));

        assertThat(floors.stream()
                        .mapToLong(fold -> 6 - fold.stream().distinct().count())
                        .sum())
                .isEqualTo(6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "ar1"})
    void aSeriesIsForecastFromItsPast(String noise) {
        Random random = new Random(2);
        double[] time = IntStream.range(0, 160).asDoubleStream().toArray();
        double[] y = DoubleStream.iterate(0, last -> 0.8 * last + random.nextGaussian())
                .limit(160)
                .toArray();
        Problem series = Problem.of(
                MemoryTable.builder().numbers("t", time).numbers("y", y).build(), "y");

        assertThat(trained(series, "t", fold -> Occam.select(fold, SelectOptions.DEFAULTS.with("noise", noise))))
                .isEqualTo(IntStream.of(80, 100, 120, 140)
                        .mapToObj(end -> Arrays.stream(time, 0, end).boxed().toList())
                        .toList());
    }

    @Test
    void aPartOfATableIsNumberedAfreshAcrossBatches() {
        MemoryTable whole = Homes.table(20_000, 2);
        int[] rows = {3, 8191, 17_000, 19_999};
        MemoryTable part = MemoryTable.copyOf(
                new TablePart(whole, Arrays.stream(rows).asLongStream().toArray()));

        assertThat(Homes.named(part)).isEqualTo(Homes.named(whole.rows(rows)));
    }

    @Test
    void tooManyFoldsAreRefused() {
        assertThatThrownBy(() -> Validation.of(HOMES, 121, ValidationTest::select))
                .hasMessageContaining("121 folds", "120");
    }

    @Test
    void aPanelOfAbsorbedUnitsIsForecastInTimeAndAbsorbingAloneMakesNoSeries() {
        Random random = new Random(3);
        Table rows = MemoryTable.builder()
                .labels(
                        "unit",
                        IntStream.range(0, 128).mapToObj(i -> "u" + i / 16).toArray(String[]::new))
                .numbers("t", IntStream.range(0, 128).mapToDouble(i -> i % 16).toArray())
                .numbers("x", random.doubles(128).toArray())
                .numbers("y", random.doubles(128).toArray())
                .build();
        Problem panel = Problem.of(rows, "y");
        FitOptions absorbing = FitOptions.DEFAULTS.with("absorb", "unit");

        assertThat(trained(panel, "t", fold -> Occam.fit(fold, absorbing.with("noise", "panel:unit,t"))))
                .map(Collections::max)
                .containsExactly(7.0, 9.0, 11.0, 13.0);
        assertThat(Validation.of(panel, 4, fold -> Occam.fit(fold, FitOptions.DEFAULTS.with("noise", "panel:unit,t")))
                        .scheme())
                .contains("one \"unit\"");
        assertThat(Validation.of(panel, 4, fold -> Occam.fit(fold, absorbing)).scheme())
                .isEqualTo("random");
    }

    @Test
    void theAreaIsTheShareOfPairsInTheRightOrder() {
        Random random = new Random(1);
        double[] classes = random.ints(60, 0, 2).asDoubleStream().toArray();
        double[] scores =
                Arrays.stream(classes).map(own -> own + random.nextInt(4)).toArray();
        double right = 0;
        double pairs = 0;
        for (int i = 0; i < 60; i++) {
            for (int j = 0; j < 60; j++) {
                if (classes[i] > classes[j]) {
                    right += (1 + Math.signum(scores[i] - scores[j])) / 2;
                    pairs++;
                }
            }
        }

        assertThat(Auc.of(classes, (row, label) -> label == 1 ? scores[row] : -scores[row]))
                .isCloseTo(right / pairs, within(1e-12));
    }

    /** The flag is constant in the fold that holds out its one row. */
    @Test
    void foldsShareARareClassEquallyAndMaySetAColumnAside() {
        Random random = new Random(1);
        double[] y =
                IntStream.range(0, 120).mapToDouble(i -> i % 15 == 0 ? 1 : 0).toArray();
        Problem problem = Problem.of(
                MemoryTable.builder()
                        .numbers(
                                "x",
                                Arrays.stream(y)
                                        .map(own -> 3 * own + random.nextGaussian())
                                        .toArray())
                        .numbers(
                                "flag",
                                IntStream.range(0, 120)
                                        .mapToDouble(i -> i == 7 ? 1 : 0)
                                        .toArray())
                        .numbers("y", y)
                        .build(),
                "y");

        assertThat(trained(problem, "y", ValidationTest::select))
                .allSatisfy(fold -> assertThat(fold).filteredOn(own -> own == 1).hasSize(6));
        assertThat(Validation.of(problem, 4, ValidationTest::select).forecast().auc())
                .isGreaterThan(0.9);
    }
}
