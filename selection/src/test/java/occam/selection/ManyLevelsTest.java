package occam.selection;

import static occam.selection.MixedTable.byRow;
import static occam.selection.MixedTable.codes;
import static occam.selection.MixedTable.normals;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.probability.LogSum;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Categories of many levels, whose effects have a variance of their own. */
class ManyLevelsTest {
    private static final SelectOptions UNIFORM = SelectOptions.DEFAULTS.withModelPrior(ModelPrior.UNIFORM);

    @Test
    void aCategoryOfModestEffectsIsFoundAndOneOfNoiseIsNot() {
        int noiseKept = 0;
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            int[] store = codes(random, 600, 60);
            double[] effects = normals(random, 60);
            double[] x = normals(random, 600);
            ModelAverage average = new MixedTable()
                    .number("x", x)
                    .category("store", store)
                    .category("batch", codes(random, 600, 6 + seed))
                    .select(
                            byRow(600, i -> x[i] + 0.7 * effects[store[i]] + random.nextGaussian()),
                            SelectOptions.DEFAULTS);

            assertThat(average.inclusion().get("store")).isGreaterThan(0.99);
            noiseKept += average.best().features().contains("batch") ? 1 : 0;
        }
        assertThat(noiseKept).isLessThanOrEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"1, exhaustive", "2, exhaustive", "3, sample", "4, exhaustive"})
    void aNestedFeatureIsJudgedAsTheDenseDensityIntegratedOverTheVarianceJudgesIt(long seed, String search) {
        Random random = new Random(seed);
        int rows = 90;
        int[] site = codes(random, rows, 9);
        double[] effects = normals(random, 9);
        double[] grazed = byRow(rows, i -> site[i] % 2);
        double[] y = byRow(rows, i -> 2 * grazed[i] + 1.5 * effects[site[i]] + random.nextGaussian());

        ModelAverage average = new MixedTable()
                .category("site", site)
                .number("grazed", grazed)
                .select(y, UNIFORM.with("search", search));

        double[] without = DoubleStream.iterate(-8, log -> log < 8, log -> log + 0.1)
                .map(log -> dense(site, Math.exp(log), y, null) + log - 2 * Math.log1p(Math.exp(log)))
                .toArray();
        double[] with = DoubleStream.iterate(-8, log -> log < 8, log -> log + 0.1)
                .map(log -> dense(site, Math.exp(log), y, grazed) + log - 2 * Math.log1p(Math.exp(log)))
                .toArray();
        // The grid of the search leaves out tails of e⁻⁷, and it holds the variance where that moves nothing by 0.005.
        assertThat(average.inclusion().get("grazed"))
                .isCloseTo(1 / (1 + Math.exp(LogSum.of(without) - LogSum.of(with))), within(0.01));
        assertThat(average.best().logBayesFactor())
                .isCloseTo(
                        Math.max(LogSum.of(with), LogSum.of(without)) + Math.log(0.1) - dense(site, 0, y, null),
                        within(0.02));
    }

    /** Returns log p(y) up to a constant, for noise I + τZZᵀ, a flat intercept, and x under Zellner's prior with g ≥ m. */
    private static double dense(int[] site, double variance, double[] y, double[] x) {
        int rows = y.length;
        Cholesky noise = Dense.factor(rows, (i, j) -> (i == j ? 1 : 0) + (site[i] == site[j] ? variance : 0));
        double[] ones = noise.solveLower(byRow(rows, i -> 1));
        ToDoubleBiFunction<double[], double[]> product = (a, b) -> {
            double[] u = noise.solveLower(a);
            double[] v = noise.solveLower(b);
            return Vector.dot(u, v, rows)
                    - Vector.dot(u, ones, rows) * Vector.dot(v, ones, rows) / Vector.dot(ones, ones, rows);
        };
        double d = rows - 1;
        double total = product.applyAsDouble(y, y);
        double base = -0.5 * (noise.logDeterminant() + Math.log(Vector.dot(ones, ones, rows)) + d * Math.log(total));
        if (x == null) {
            return base;
        }
        double r = 1 - Math.pow(product.applyAsDouble(x, y), 2) / product.applyAsDouble(x, x) / total;
        double g = Math.max(rows, (1 - r) * (d - 1) / r - 1);
        return base + (d - 1) / 2 * Math.log1p(g) - d / 2 * Math.log1p(g * r);
    }

    @Test
    void twoNamesForOneCategoryShareItsProbability() {
        Random random = new Random(1);
        int[] store = codes(random, 800, 40);
        double[] effects = normals(random, 40);

        ModelAverage average = new MixedTable()
                .category("id", store)
                .category("name", Arrays.stream(store).map(s -> 39 - s).toArray())
                .select(byRow(800, i -> effects[store[i]] + random.nextGaussian()), UNIFORM);

        assertThat(average.inclusion().get("id"))
                .isCloseTo(average.inclusion().get("name"), within(0.01))
                .isBetween(0.5, 0.8);
    }

    @Test
    void aFewHugeCategoriesAreEnumeratedThoughThatIsOverTheBudget() {
        Random random = new Random(2);
        int[] store = codes(random, 2500, 220);
        double[] effects = normals(random, 220);

        ModelAverage average = new MixedTable()
                .category("store", store)
                .category("clerk", codes(random, 2500, 220))
                .category("batch", codes(random, 2500, 220))
                .category("shift", codes(random, 2500, 3))
                .select(byRow(2500, i -> effects[store[i]] + random.nextGaussian()), SelectOptions.DEFAULTS);

        assertThat(average.search().method()).isEqualTo(Search.EXHAUSTIVE);
        assertThat(average.best().features()).containsExactly("store");
    }

    @Test
    void aWeakCategoryIsFoundBesideOneAThousandTimesStronger() {
        Random random = new Random(1);
        int[] store = codes(random, 1000, 80);
        int[] region = codes(random, 1000, 8);
        double[] effects = normals(random, 88);

        ModelAverage average = new MixedTable()
                .category("store", store)
                .category("region", region)
                .select(
                        byRow(
                                1000,
                                i -> 0.6 * effects[store[i]] + 600 * effects[80 + region[i]] + random.nextGaussian()),
                        SelectOptions.DEFAULTS);

        assertThat(average.inclusion().values()).allMatch(p -> p > 0.99);
    }

    @Test
    void namingAGChargesForEveryLevel() {
        Random random = new Random(1);
        int[] store = codes(random, 600, 60);
        double[] effects = normals(random, 60);
        double[] y = byRow(600, i -> 0.5 * effects[store[i]] + random.nextGaussian());
        MixedTable table = new MixedTable().category("store", store);

        assertThat(table.select(y, SelectOptions.DEFAULTS).inclusion().get("store"))
                .isGreaterThan(0.99);
        assertThat(table.select(y, SelectOptions.DEFAULTS.withG(GPrior.AUTO))
                        .inclusion()
                        .get("store"))
                .isLessThan(1e-6);
    }
}
