package occam.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import occam.selection.search.Outcome;
import occam.selection.search.Scorer;
import occam.selection.space.SizePrior;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.apache.commons.math3.util.CombinatoricsUtils;
import org.junit.jupiter.api.Test;

/** Dilution, exclusions and prior probabilities against sums over every model, with determinants from Commons Math. */
class DilutionTest {
    private static final int ROWS = 40;
    private static final int FEATURES = 9;
    private static final SelectOptions PLAIN =
            SelectOptions.DEFAULTS.withG(GPrior.UNIT_INFORMATION).withTop(1 << FEATURES);
    private static final SelectOptions DILUTED = PLAIN.withModelPrior(ModelPrior.DILUTION)
            .withExclusive(Problems.names(1, 2, 7))
            .withExclusive(Problems.names(2, 3))
            .withMaxSize(6);

    private final Random random = new Random(4);
    private final double[][] x = Problems.gaussian(ROWS, FEATURES, random);
    private final double[] y;

    DilutionTest() {
        for (double[] row : x) {
            for (int j = 1; j < FEATURES; j++) {
                row[j] += 0.9 * row[j - 1];
            }
        }
        y = Problems.target(x, row -> row[0] + row[1] - 0.4 * row[5] + 1.5 * random.nextGaussian());
    }

    /** Beta-binomial(1, 1) times the determinant, or 0 where the options forbid the model. */
    private double prior(List<String> features) {
        int[] columns = features.stream()
                .mapToInt(name -> Integer.parseInt(name.substring(1)) - 1)
                .toArray();
        if (columns.length > 6
                || DILUTED.exclusive().stream()
                        .anyMatch(set -> set.stream().filter(features::contains).count() > 1)) {
            return 0;
        }
        double determinant = columns.length == 0
                ? 1
                : new LUDecomposition(new PearsonsCorrelation(x)
                                .getCorrelationMatrix()
                                .getSubMatrix(columns, columns))
                        .getDeterminant();
        return determinant / CombinatoricsUtils.binomialCoefficientDouble(FEATURES, columns.length);
    }

    private static Map<String, Double> inclusion(List<RankedModel> models, ToDoubleFunction<RankedModel> weight) {
        Map<String, Double> sums = new HashMap<>();
        double[] weights = models.stream().mapToDouble(weight).toArray();
        double total = Arrays.stream(weights).sum();
        for (int i = 0; i < weights.length; i++) {
            for (String name : models.get(i).features()) {
                sums.merge(name, weights[i] / total, Double::sum);
            }
        }
        return sums;
    }

    private static void assertClose(Map<String, Double> actual, Map<String, Double> expected, double tolerance) {
        expected.forEach((name, p) -> assertThat(actual.get(name)).as(name).isCloseTo(p, within(tolerance)));
    }

    @Test
    void everySearchAgreesWithBruteForceAndBayesFactorsAreUnchanged() {
        List<RankedModel> all = Problems.select(x, y, PLAIN).topModels();
        assertThat(all).hasSize(1 << FEATURES);
        ToDoubleFunction<RankedModel> weight = model -> Math.exp(model.logBayesFactor()) * prior(model.features());
        Map<String, Double> expected = inclusion(all, weight);
        RankedModel best = all.stream().max(Comparator.comparingDouble(weight)).orElseThrow();
        for (Search search : Search.values()) {
            ModelAverage found = Problems.select(x, y, DILUTED.withTop(10).withSearch(search));
            assertClose(
                    found.inclusion(),
                    expected,
                    search == Search.SAMPLE ? 0.01 : found.search().error() + 1e-10);
            assertThat(found.best().features()).isEqualTo(best.features());
            assertThat(found.best().logBayesFactor()).isCloseTo(best.logBayesFactor(), within(1e-9));
        }
        PriorInclusion before = Problems.select(x, y, DILUTED).priorInclusion();
        assertThat(before.error()).isZero();
        assertClose(before.probabilities(), inclusion(all, model -> prior(model.features())), 1e-10);
    }

    @Test
    void fastPathsAgreeWithPlainFitsOnRandomProblems() {
        for (int seed = 0; seed < 14; seed++) {
            RandomProblem drawn = seed % 9 == 0 ? RandomProblem.categorical(seed / 9) : RandomProblem.of(seed, 8, 11);
            SelectOptions options =
                    drawn.options().withModelPrior(drawn.options().modelPrior().diluted());
            options = seed % 3 == 1 && options.always().isEmpty()
                    ? options.withExclusive(List.of("f2", "f4", "f5"))
                    : options;
            RandomProblem problem = new RandomProblem(drawn.x(), drawn.y(), drawn.layout(), options);
            Outcome plain = problem.plainly();
            for (Search search : List.of(Search.EXHAUSTIVE, Search.BOUNDED, Search.SAMPLE)) {
                Outcome found = problem.searched(
                        options.withSearch(search).withTolerance(search == Search.SAMPLE ? 0.03 : 0.01));
                assertThat(found.means().inclusion)
                        .as("seed %d, %s", seed, search)
                        .containsExactly(
                                plain.means().inclusion, within(search == Search.SAMPLE ? 0.03 : found.error() + 1e-7));
                assertThat(found.top().get(0).score())
                        .isCloseTo(plain.top().get(0).score(), within(1e-6));
            }
        }
    }

    @Test
    void summedPriorProbabilitiesEqualListedOnes() {
        for (int seed = 0; seed < 30; seed++) {
            RandomProblem drawn = RandomProblem.of(seed, 8, 10);
            SelectOptions options = drawn.options().always().isEmpty() && seed % 2 == 0
                    ? drawn.options().withExclusive(List.of("f0", "f4", "f5"))
                    : drawn.options();
            Scorer scorer = new RandomProblem(drawn.x(), drawn.y(), drawn.layout(), options).chosenScorer();
            assertThat(SizePrior.inclusion(scorer.space()).orElseThrow())
                    .as("seed %d", seed)
                    .containsExactly(PriorSearch.run(scorer, 0).inclusion(), within(1e-10));
        }
    }

    @Test
    void tooManyExclusionsToSumAreEstimatedAndSaySo() {
        SelectOptions options = SelectOptions.DEFAULTS.withModelPrior(ModelPrior.UNIFORM);
        for (int pair = 0; pair < 10; pair++) {
            options = options.withExclusive(Problems.names(2 * pair + 1, 2 * pair + 2));
        }
        PriorInclusion prior =
                Problems.select(Problems.gaussian(ROWS, 20, random), y, options).priorInclusion();
        assertThat(prior.error()).isStrictlyBetween(0.0, 0.02);
        // A pair holds its first, its second or neither.
        assertThat(prior.probabilities().values())
                .allSatisfy(p -> assertThat(p).isCloseTo(1 / 3.0, within(4 * prior.error())));
    }

    @Test
    void contradictoryExclusionsAreRefused() {
        SelectOptions apart = PLAIN.withExclusive(Problems.names(1, 2));
        assertThatThrownBy(() -> Problems.select(x, y, apart.withAlways(List.of("x1"))))
                .hasMessageContaining("in every model");
        assertThatThrownBy(() -> Problems.select(x, y, apart.withGroup(Problems.names(1, 2))))
                .hasMessageContaining("must enter together");
        assertThatThrownBy(() -> Problems.select(x, y, PLAIN.withExclusive(List.of("x1"))))
                .hasMessageContaining("two features or more");
    }

    @Test
    void peersSpellingsAreReadOrAnswered() {
        Map.of(
                        "UIP",
                        GPrior.UNIT_INFORMATION,
                        "BRIC",
                        GPrior.BRIC,
                        "ZS-null",
                        GPrior.ZELLNER_SIOW,
                        "JZS",
                        GPrior.ZELLNER_SIOW,
                        "hyper=3",
                        GPrior.HYPER_G,
                        "EB-local",
                        GPrior.EBL)
                .forEach((text, g) -> assertThat(GPrior.parse(text)).isEqualTo(g));
        Map.of(
                        "random",
                        "beta-binomial:1,1",
                        "random:7",
                        "expected-size:7",
                        "fixed",
                        "uniform",
                        "beta.binomial(1, 4)",
                        "beta-binomial:1,4",
                        "Bernoulli(0.2)",
                        "bernoulli:0.2",
                        "uniform()",
                        "uniform",
                        "dilution:fixed",
                        "dilution:uniform",
                        "dilution",
                        "dilution")
                .forEach((text, ours) -> assertThat(ModelPrior.parse(text)).hasToString(ours));
        assertThat(Problems.select(x, y, SelectOptions.DEFAULTS.with("g", "EBL"))
                        .inclusion())
                .isEqualTo(Problems.select(x, y, SelectOptions.DEFAULTS.withMinG(0))
                        .inclusion());
        assertThatThrownBy(() -> GPrior.parse("hyper=UIP")).hasMessageContaining("hyper-g");
        assertThatThrownBy(() -> ModelPrior.parse("fixed:7")).hasMessageContaining("bernoulli:P");
    }
}
