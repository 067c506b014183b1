package occam.pipeline;

import static occam.pipeline.FamilyTables.csv;
import static occam.pipeline.FamilyTables.draw;
import static occam.pipeline.FamilyTables.event;
import static occam.pipeline.FamilyTables.features;
import static occam.pipeline.FamilyTables.resource;
import static occam.pipeline.FamilyTables.targets;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.Seeds;
import occam.core.family.ClassForecast;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.table.Table;
import occam.datasets.Datasets;
import occam.datasets.Tables;
import occam.pipeline.model.Model;
import occam.selection.GPrior;
import occam.selection.ModelPrior;
import occam.selection.Search;
import occam.selection.SearchReport;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FamilySearchTest {
    private static final SelectOptions UNIFORM = SelectOptions.DEFAULTS.withModelPrior(ModelPrior.UNIFORM);

    /** The files hold one fit by R's glm.fit for each subset: its BIC, and Laplace's evidence from a Newton loop in R. */
    @ParameterizedTest
    @CsvSource({"pima,bic,bic", "pima,n,laplace", "ships,bic,bic", "ships,n,laplace"})
    void agreesWithPlainFitsInR(String name, String g, String kind) throws IOException {
        JsonNode expected = new ObjectMapper()
                .readTree(resource(name + "-glm.json").toFile())
                .at("/cases/" + kind);
        Selection found = name.equals("pima")
                ? Occam.select(Problem.of(Datasets.load("pima"), "type"), UNIFORM.with("g", g))
                : Occam.select(
                        Problem.of(Tables.read(resource("ships.csv")), "incidents"),
                        UNIFORM.with("g", g).withFamily(Family.POISSON).with("offset", "logService"));

        found.inclusion()
                .forEach((feature, p) -> assertThat(p)
                        .isCloseTo(expected.get("inclusion").get(feature).asDouble(), within(1e-7)));
        for (int rank = 0; rank < 5; rank++) {
            assertThat(found.topModels().get(rank).logBayesFactor())
                    .isCloseTo(
                            expected.at("/topModels/" + rank + "/logBayesFactor")
                                    .asDouble(),
                            within(1e-6));
        }
    }

    @ParameterizedTest
    @EnumSource(names = "GAUSSIAN", mode = EnumSource.Mode.EXCLUDE)
    void quickEnumerationAndSamplingAgreeWithFittingEveryModelInFull(Family family) {
        Random random = new Random(3);
        double[][] x = features(random, 120, 9, 0.85);
        Problem problem = problem(family, x, targets(x, row -> draw(random, family, row[1] - row[5] + 0.4 * row[7])));
        SelectOptions options = options(family);
        // Ranking every model leaves none to be fitted roughly.
        Selection plain =
                Occam.select(problem, options.withSearch(Search.EXHAUSTIVE).withTop(512));
        Selection quick =
                Occam.select(problem, options.withSearch(Search.EXHAUSTIVE).withTop(1));
        Selection sampled = Occam.select(problem, options.withSearch(Search.SAMPLE));
        double error = sampled.average().search().error();

        assertThat(sampled.average().search().accuracy()).isEqualTo(SearchReport.Accuracy.SAMPLED);
        assertThat(error).isBetween(1e-5, 0.01 / 3);
        plain.inclusion().forEach((feature, p) -> {
            assertThat(quick.inclusion().get(feature)).isCloseTo(p, within(1e-7));
            assertThat(sampled.inclusion().get(feature)).isCloseTo(p, within(3 * error));
        });
        plain.average()
                .coefficients()
                .forEach((column, exact) -> assertThat(Objects.requireNonNull(
                                        sampled.average().coefficients().get(column))
                                .mean())
                        .isCloseTo(exact.mean(), within(0.15 * exact.sd())));
        assertThat(sampled.topModels().get(0).probability())
                .isCloseTo(plain.topModels().get(0).probability(), within(0.01));
        assertThat(Occam.select(problem.withExecution(Execution.SERIAL), options.withSearch(Search.SAMPLE))
                        .inclusion())
                .isEqualTo(sampled.inclusion());
    }

    /** Here the approximation that proposes is at its worst, and most models are not among the landmarks. */
    @Test
    void samplingNearlySeparableClassesIsWithinItsError() {
        Random random = new Random(5);
        double[][] x = features(random, 40, 13, 0.5);
        Problem problem = Problem.of(x, targets(x, row -> event(random, 4 * row[0] - 3 * row[6])));
        Selection sampled = Occam.select(problem, UNIFORM.withSearch(Search.SAMPLE));

        Occam.select(problem, UNIFORM.withSearch(Search.EXHAUSTIVE))
                .inclusion()
                .forEach((feature, p) -> assertThat(sampled.inclusion().get(feature))
                        .isCloseTo(p, within(3 * sampled.average().search().error())));
    }

    @ParameterizedTest
    @EnumSource(names = "GAUSSIAN", mode = EnumSource.Mode.EXCLUDE)
    void noiseKeepsAtMostAFifthOfAFeature(Family family) {
        int kept = 0;
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            double[][] x = features(random, 150, 8, 0);
            kept += Occam.select(problem(family, x, targets(x, row -> draw(random, family, 0))), options(family))
                    .selected()
                    .size();
        }
        assertThat(kept / 30.0).isLessThanOrEqualTo(0.2);
    }

    @Test
    void separableClassesHaveAFiniteAnswerAndAWarning() {
        double[][] x = features(new Random(1), 200, 5, 0);
        Problem problem = Problem.of(x, targets(x, row -> row[2] > 0 ? 1 : 0));
        for (Analysis analysis : List.of(
                Occam.select(problem, SelectOptions.DEFAULTS),
                Occam.select(problem, UNIFORM.withG(GPrior.BIC)),
                Occam.fit(problem, FitOptions.DEFAULTS),
                Occam.compare(problem, CompareOptions.DEFAULTS))) {
            assertThat(analysis.warnings()).anyMatch(warning -> warning.contains("separate the classes"));
            assertThat(analysis.model().mean(new double[] {0, 0, 1, 0, 0})).isBetween(0.97, 1.0);
            assertThat(analysis.model().mean(new double[] {0, 0, -1, 0, 0})).isBetween(0.0, 0.03);
        }
        assertThat(Occam.select(problem, SelectOptions.DEFAULTS).selected()).containsExactly("x3");
    }

    /** Thirty rows of twelve features are often separable by chance, which says little of the next rows. */
    @Test
    void classesThatSeparateByChanceStillForecastBetterThanACoin() {
        for (String prior : List.of("scalar", "diagonal")) {
            double loss = 0;
            for (int seed = 0; seed < 10; seed++) {
                Random random = new Random(seed);
                double[][] x = features(random, 230, 12, 0);
                double[] y = targets(x, row -> 2 * (row[0] + row[1]) + random.nextGaussian() > 0 ? 1 : 0);
                Model model = Occam.fit(
                                Problem.of(Arrays.copyOf(x, 30), Arrays.copyOf(y, 30)),
                                FitOptions.DEFAULTS.with("weight-prior", prior))
                        .model();
                for (int i = 30; i < x.length; i++) {
                    loss -= Math.log(y[i] == 1 ? model.mean(x[i]) : 1 - model.mean(x[i])) / 2000;
                }
            }
            assertThat(loss).as(prior).isLessThan(Math.log(2));
        }
    }

    @Test
    void rareEventsAreFoundAndForecastAtTheirRate() {
        Random random = new Random(2);
        double[][] x = features(random, 4000, 6, 0);
        double[] y = targets(x, row -> event(random, row[0] - 5.1));
        Selection found = Occam.select(Problem.of(x, y), SelectOptions.DEFAULTS);

        assertThat(found.selected()).containsExactly("x1");
        assertThat(Arrays.stream(x).mapToDouble(found.model()::mean).sum())
                .isCloseTo(Arrays.stream(y).sum(), within(2.0));
    }

    @ParameterizedTest
    @CsvSource({"binomial,3", "binomial,8", "count,3", "poisson,8"})
    void aLevelWithNoEventsIsForecastFewOfThem(String family, int levels, @TempDir Path folder) {
        Random random = new Random(4);
        Table table = csv(
                folder,
                "site,x,y",
                600,
                i -> "s" + (i < 100 ? 1 : 2 + i % (levels - 1)) + "," + random.nextGaussian() + ","
                        + (i < 100 ? 0 : event(random, 0)));
        Selection found = Occam.select(Problem.of(table, "y"), SelectOptions.DEFAULTS.with("family", family));

        assertThat(found.selected()).containsExactly("site");
        assertThat(found.bestModel().mean(Map.of("site", "s1", "x", 0))).isBetween(1e-6, 0.15);
        assertThat(found.model().mean(Map.of("site", "s1", "x", 0))).isBetween(1e-6, 0.15);
    }

    /** Each rare site has one class nearly always, so the background's quadratic there is at its worst. */
    @Test
    void rareLevelsThatNearlySeparateClassesDoNotDerailTheForecast(@TempDir Path folder) {
        Random random = new Random(10);
        int[] sites = IntStream.range(0, 900).map(i -> i < 96 ? i % 8 : 8).toArray();
        double[] x = random.doubles(900, -2, 2).toArray();
        int[] y = IntStream.range(0, 900)
                .map(i -> i >= 4 && i < 96 ? sites[i] % 3 : (int) draw(random, Family.MULTINOMIAL, 3 * x[i]))
                .toArray();
        Selection found =
                Occam.select(csv(folder, "site,x,y", 900, i -> "s" + sites[i] + "," + x[i] + ",c" + y[i]), "y");
        ToDoubleFunction<Model> loss = model -> IntStream.range(0, 900)
                .mapToDouble(i -> -model.predict(Map.of("site", "s" + sites[i], "x", x[i]))
                        .logDensity(y[i]))
                .average()
                .orElseThrow();

        assertThat(loss.applyAsDouble(found.model())).isLessThan(1.05 * loss.applyAsDouble(found.bestModel()));
    }

    /** The wider table has its curvatures computed on demand. */
    @ParameterizedTest
    @CsvSource({"300", "2100"})
    void moreFeaturesThanRows(int columns) {
        Random random = new Random(6);
        double[][] x = features(random, 100, columns, 0);
        Selection found = Occam.select(
                Problem.of(x, targets(x, row -> event(random, 4 * row[7] - 4 * row[200]))),
                SelectOptions.DEFAULTS.withSearch(Search.STEPWISE));
        double[] row = new double[columns];
        row[7] = 1;

        assertThat(found.selected()).containsExactly("x8", "x201");
        assertThat(found.model().mean(row)).isBetween(0.75, 1.0);
    }

    @Test
    void manyLevelsDoNotPayForEachUnlessAGIsNamed(@TempDir Path folder) {
        Random random = new Random(7);
        double[] effects = random.doubles(60, -1, 1).toArray();
        Problem problem = Problem.of(
                csv(
                        folder,
                        "store,other,y",
                        1800,
                        i -> "s" + i % 60 + ",o" + random.nextInt(30) + "," + event(random, effects[i % 60])),
                "y");

        assertThat(Occam.select(problem, SelectOptions.DEFAULTS).selected()).containsExactly("store");
        assertThat(Occam.select(problem, SelectOptions.DEFAULTS.with("g", "n")).selected())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"2", "3"})
    void renamingTheLabelsChangesNoProbability(int classes, @TempDir Path folder) {
        Random random = new Random(8);
        double[][] x = features(random, 200, 3, 0.3);
        double[] y = targets(
                x, row -> draw(random, classes == 2 ? Family.BINOMIAL : Family.MULTINOMIAL, row[0] + 0.3 * row[1]));
        List<List<Analysis>> both = new ArrayList<>();
        for (String labels : List.of("abc", "zxy")) {
            Problem problem = Problem.of(
                    csv(
                            folder,
                            "u,v,w,site,y",
                            y.length,
                            i -> x[i][0] + "," + x[i][1] + "," + x[i][2] + ",s" + i % 7 + ","
                                    + labels.charAt((int) y[i])),
                    "y");
            both.add(List.of(
                    Occam.select(problem, SelectOptions.DEFAULTS), Occam.compare(problem, CompareOptions.DEFAULTS)));
        }
        Map<String, Object> row = Map.of("u", 1, "v", -1, "w", 0.5, "site", "s2");

        ((Selection) both.get(0).get(0))
                .inclusion()
                .forEach((feature, p) -> assertThat(
                                ((Selection) both.get(1).get(0)).inclusion().get(feature))
                        .isCloseTo(p, within(1e-6)));
        for (int i = 0; i < 2; i++) {
            assertThat(((ClassForecast) both.get(1).get(i).model().predict(row)).probability("z"))
                    .isCloseTo(
                            ((ClassForecast) both.get(0).get(i).model().predict(row)).probability("a"), within(1e-5));
        }
    }

    @ParameterizedTest
    @EnumSource(
            names = {"GAUSSIAN", "SUCCESSES", "BETA_BINOMIAL"},
            mode = EnumSource.Mode.EXCLUDE)
    void countsStandForRowsAndUnitsChangeNothing(Family family, @TempDir Path folder) {
        Random random = new Random(9);
        double[][] x = features(random, 90, 2, 0);
        double[] y = targets(x, row -> draw(random, family, 0.4 * row[0]));
        int[] repeated = IntStream.range(0, 90)
                .flatMap(i -> IntStream.range(0, i % 3).map(copy -> i))
                .toArray();
        SelectOptions options = UNIFORM.withFamily(family);
        Selection weighted = Occam.select(
                Problem.of(
                        csv(
                                folder,
                                "u,v,n,y",
                                90,
                                i -> x[i][0] * 1e-6 + "," + (x[i][1] + 1e6) + "," + i % 3 + "," + y[i]),
                        "y"),
                options.with("noise", "counts:n"));

        Occam.select(
                        Problem.of(
                                csv(
                                        folder,
                                        "u,v,y",
                                        repeated.length,
                                        i -> x[repeated[i]][0] + "," + x[repeated[i]][1] + "," + y[repeated[i]]),
                                "y"),
                        options.withNoise(Noise.SCALAR))
                .inclusion()
                .forEach((feature, p) ->
                        assertThat(weighted.inclusion().get(feature)).isCloseTo(p, within(1e-4)));
    }

    /** Successes are out of three, which takes the place of the first feature. */
    private static Problem problem(Family family, double[][] x, double[] y) {
        if (family.hasTrials()) {
            Arrays.stream(x).forEach(row -> row[0] = 3);
        }
        return Problem.of(x, y);
    }

    private static SelectOptions options(Family family) {
        return family.hasTrials()
                ? SelectOptions.DEFAULTS.withFamily(family).with("trials", "x1")
                : SelectOptions.DEFAULTS.withFamily(family);
    }

    /** The means run from 0 to about 10⁹, where a Poisson count is normal. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void hugeCountsKeepTheirThreeFeatures(int seed) {
        Random random = new Random(Seeds.derive(0, seed));
        double[][] x = features(random, 100, 200, 0);
        double[] y = targets(x, row -> {
            double mean = Math.exp(5 + 3 * (row[0] + row[1] + row[2]));
            return mean < 100
                    ? FamilyTables.poisson(random, mean)
                    : Math.rint(mean + Math.sqrt(mean) * random.nextGaussian());
        });

        Selection selection = Occam.select(Problem.of(x, y), options(Family.COUNT));

        assertThat(selection.selected()).containsExactly("x1", "x2", "x3");
        assertThat(selection.dispersion()).isLessThan(1e-3);
        assertThat(selection.warnings()).noneMatch(warning -> warning.startsWith("Set aside"));
    }
}
