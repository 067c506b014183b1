package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.family.Family;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.probability.Distribution;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.pipeline.model.Forecast;
import occam.pipeline.model.Model;
import occam.pipeline.model.Transformer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Categories whose levels are rare, or too many for a column each. */
class LevelEffectsTest {
    private static final int LEVELS = 400;

    /** Each lecturer has an effect of sd 1.5, and a value of x2, which has none. The rooms have none either. */
    private static Flawed lecturers(Family family, int rows, int levels, long seed) {
        Flawed table = new Flawed(family, rows, seed);
        double[] effects = DoubleStream.generate(new Random(1)::nextGaussian)
                .limit(levels)
                .map(z -> 1.5 * z)
                .toArray();
        double[] ages = new Random(2).doubles(levels).toArray();
        int[] who = table.random.ints(rows, 0, levels).toArray();
        return table.set("x2", i -> ages[who[i]])
                .set("z", i -> table.at("x1", i) + effects[who[i]])
                .label("lecturer", i -> "L" + who[i])
                .label("room", i -> "r" + table.random.nextInt(150))
                .observe(i -> table.at("z", i));
    }

    private static Selection select(Flawed table) {
        return Occam.select(table.problem().withIgnore("z"), table.options());
    }

    private static double logLoss(Model model, Flawed table) {
        List<Optional<Distribution>> forecasts = model.predict(table.problem().table());
        return IntStream.range(0, forecasts.size())
                .mapToDouble(i -> -forecasts.get(i).orElseThrow().logDensity(table.at("y", i)))
                .average()
                .orElseThrow();
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "MULTINOMIAL", "COUNT"})
    void anEliminatedCategoryMattersAndImprovesTheForecast(Family family) {
        Flawed table = lecturers(family, 4 * LEVELS, LEVELS, 1);
        Flawed fresh = lecturers(family, 2000, LEVELS, 2);
        Selection found = select(table);
        Model saved = Model.fromJson(found.model().toJson());
        Model without = Occam.select(
                        table.problem().withIgnore("z", "lecturer"),
                        table.options().withNoise(Noise.SCALAR))
                .model();

        assertThat(found.selected()).containsExactly("x1", "lecturer");
        assertThat(found.inclusion().get("room")).isLessThan(0.3);
        assertThat(logLoss(saved, fresh))
                .isEqualTo(logLoss(found.model(), fresh))
                .isLessThan(logLoss(without, fresh) - 0.05);
    }

    /** With four rows a level on average, the best possible error is that of the noise and of the effects' posterior. */
    @Test
    void intervalsCoverForLevelsSeenAndUnseen() {
        Model model = select(lecturers(Family.GAUSSIAN, 4 * LEVELS, LEVELS, 1)).model();
        Flawed fresh = lecturers(Family.GAUSSIAN, 3000, 2 * LEVELS, 2);
        List<Forecast> forecasts = model.forecast(fresh.problem().table()).stream()
                .map(Optional::orElseThrow)
                .toList();

        for (boolean seen : List.of(true, false)) {
            int[] rows = IntStream.range(0, 3000)
                    .filter(i -> forecasts.get(i).unseen().containsKey("lecturer") != seen)
                    .toArray();
            assertThat(Arrays.stream(rows)
                            .mapToDouble(i ->
                                    Math.abs(forecasts.get(i).distribution().cumulative(fresh.at("y", i)) - 0.5) < 0.475
                                            ? 1
                                            : 0)
                            .average()
                            .orElseThrow())
                    .isBetween(0.92, 0.975);
            assertThat(Math.sqrt(Arrays.stream(rows)
                            .mapToDouble(i ->
                                    Math.pow(forecasts.get(i).distribution().mean() - fresh.at("y", i), 2))
                            .average()
                            .orElseThrow()))
                    .isCloseTo(seen ? 1.15 : Math.hypot(1, 1.5), within(0.1));
        }
    }

    @Test
    void eliminatingGivesTheCoefficientsOfNamedClustersEvenWhenTheyCross() {
        Flawed table = new Flawed(Family.GAUSSIAN, 6000, 1);
        double[] effects = table.wander(6000, 0);
        int[][] levels = {
            table.random.ints(6000, 0, 400).toArray(),
            table.random.ints(6000, 400, 800).toArray()
        };
        table.label("a", i -> "a" + levels[0][i])
                .label("b", i -> "b" + levels[1][i])
                .observe(i -> table.at("x1", i) + effects[levels[0][i]] + 0.5 * effects[levels[1][i]]);
        Selection chosen = table.select();
        Fit exact = Occam.fit(
                        table.problem().withFeatures("x1"), FitOptions.DEFAULTS.with("noise", "clusters:a+clusters:b"))
                .fit();

        assertThat(chosen.selected()).containsExactly("x1", "a", "b");
        assertThat(chosen.average().coefficients().get("x1").mean())
                .isCloseTo(exact.coefficient("x1").mean(), within(1e-3));
        assertThat(chosen.average().coefficients().get("x1").sd())
                .isCloseTo(exact.coefficient("x1").sd(), withinPercentage(1));
        assertThat(chosen.noiseParameters().get("share[b]"))
                .isCloseTo(exact.noise().parameters().get("share[b]"), within(2e-3));
    }

    @Test
    void aModelDownstreamGetsIndicatorsAndNeverEffects() {
        Transformer transformer =
                select(lecturers(Family.GAUSSIAN, 1600, 120, 1)).bestModel().transformer();

        assertThat(transformer.columns()).hasSize(120).contains("lecturer=L7");
        assertThat(Arrays.stream(transformer.transform(Map.of("x1", 0, "lecturer", "L7")))
                        .filter(value -> value != 0))
                .containsExactly(1.0);
    }

    @Test
    void rareLevelsKeepTheirOwnEffects() {
        Flawed table = lecturers(Family.GAUSSIAN, 200, 70, 1);
        Flawed fresh = lecturers(Family.GAUSSIAN, 2000, 70, 2);
        Model pooled = Occam.select(
                        table.problem().withIgnore("z", "room").with("min-level-rows", "5"), table.options())
                .model();

        assertThat(logLoss(
                        Occam.select(table.problem().withIgnore("z", "room"), table.options())
                                .model(),
                        fresh))
                .isLessThan(logLoss(pooled, fresh) - 0.15);
    }

    @ParameterizedTest
    @CsvSource({"6,0", "20,0", "200,0", "6,1", "20,1"})
    void oneOddRowMakesNoCategoryMatter(int rare, int odd) {
        Flawed table = new Flawed(Family.GAUSSIAN, 600, 1);
        table.label("pool", i -> i < rare ? "kind" + i : "none").set("y", i -> table.at("y", i) - (i == odd ? 9 : 0));

        Selection found = table.select();

        assertThat(found.inclusion().get("pool")).isLessThan(0.3);
        assertThat(found.model()
                        .predict(table.problem().table())
                        .get(odd)
                        .orElseThrow()
                        .mean())
                .isCloseTo(table.at("x1", odd), within(1.0));
    }

    @Test
    void featuresThatSpanTheLevelsGiveNoRowAway() {
        Flawed table = new Flawed(Family.GAUSSIAN, 480, 1).label("line", i -> "L" + i % 120);
        double[] effects = table.wander(480, 0);
        IntStream.range(0, 200).forEach(j -> {
            double[] marker = table.wander(480, 0);
            table.set("m" + j, i -> marker[i % 120]);
        });
        Model model = table.observe(i -> table.at("x1", i) + 1.5 * effects[i % 120])
                .select()
                .model();

        assertThat(logLoss(model, table.observe(i -> table.at("x1", i) + 1.5 * effects[i % 120])))
                .isLessThan(1.65); // 1.42 if the effects were known
    }

    @Test
    void aCategoryIsWeighedBesideClustersThatRepeatTheirTarget() {
        Flawed once = lecturers(Family.GAUSSIAN, 1200, 150, 1)
                .label("sale", i -> "s" + i)
                .repeated(2);
        Table copies = once.problem().table();
        MemoryTable.Builder table = MemoryTable.builder();
        List.of("sale", "lecturer")
                .forEach(name ->
                        table.labels(name, copies.labels(name, Execution.SERIAL).toArray(String[]::new)));
        List.of("x1", "x2", "y").forEach(name -> table.numbers(name, ((MemoryTable) copies).numbers(name)));

        assertThat(Occam.select(
                                table.numbers("x3", once.random.doubles(2400).toArray())
                                        .build(),
                                "y")
                        .selected())
                .containsExactly("lecturer", "x1");
    }

    @Test
    void aNumberedUnitsEffectIsForecastToo() {
        Flawed table = new Flawed(Family.GAUSSIAN, 600, 1);
        double[] effects = table.wander(600, 0);
        Model model = table.set("Subject", i -> 301 + i % 30)
                .observe(i -> table.at("x1", i) + 3 * effects[i % 30])
                .select()
                .model();

        assertThat(IntStream.range(0, 30))
                .allSatisfy(unit -> assertThat(model.mean(new double[] {0, 0, 0, 0, 0, 0, 0, 301 + unit}))
                        .isCloseTo(3 * effects[unit], within(0.8)));
    }

    @Test
    void rareClassesHideNoStrongFeature() {
        for (int seed = 0; seed < 3; seed++) {
            Flawed table = new Flawed(Family.BINOMIAL, 320, seed);
            table.observe(i -> 0.6 * table.at("x1", i))
                    .set("y", i -> i < 20 ? 2 + Math.floorDiv(i, 2) : table.at("y", i))
                    .shuffled();

            assertThat(Flawed.isWrong(
                            Occam.select(table.problem(), table.options().withFamily(Family.MULTINOMIAL))))
                    .isFalse();
        }
    }
}
