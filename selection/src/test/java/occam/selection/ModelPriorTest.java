package occam.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.linalg.Vector;
import occam.core.stats.Statistics;
import occam.selection.space.Subset;
import occam.selection.tree.ZellnerScorer;
import org.apache.commons.math3.special.Beta;
import org.apache.commons.math3.util.CombinatoricsUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With a scorer that learns nothing from the data, the posterior is the prior. */
class ModelPriorTest {
    private static final int FEATURES = 7;

    private static ModelAverage prior(Statistics statistics, SelectOptions options) {
        Candidates candidates = new Candidates(statistics, options);
        ZellnerScorer zellner =
                new ZellnerScorer(candidates.gram(), candidates.space(), Subsets.evidence(candidates, options));
        SubsetScorer.Fit indifferent = mock();
        when(indifferent.posterior()).thenReturn(zellner.posterior(Subset.EMPTY));
        return Subsets.search(
                statistics, options, columns -> zellner.fit(columns).map(possible -> indifferent), Execution.SERIAL);
    }

    private static ModelAverage prior(int rows, SelectOptions options) {
        Random random = new Random(5);
        double[][] x = Problems.gaussian(rows, FEATURES, random);
        return prior(
                Statistics.of(
                        Layout.numbered(FEATURES),
                        x,
                        Problems.target(x, row -> random.nextGaussian()),
                        Execution.SERIAL),
                options);
    }

    private static double closedForm(String prior, int k, int n) {
        return switch (prior) {
            case "uniform" -> 1;
            case "parsimony" -> Math.pow(2, -k);
            case "bernoulli:0.2" -> Math.pow(0.2, k) * Math.pow(0.8, n - k);
            case "beta-binomial:2,3" -> Math.exp(Beta.logBeta(2 + k, 3 + n - k));
            default -> Math.exp(Beta.logBeta(1 + k, 1 + n - k));
        };
    }

    @ParameterizedTest
    @CsvSource({"uniform", "parsimony", "bernoulli:0.2", "'beta-binomial:2,3'", "beta-binomial"})
    void priorsSumToOneOverWhatForcedFeaturesAndACapAllow(String name) {
        SelectOptions options = SelectOptions.DEFAULTS
                .with("model-prior", name)
                .withAlways(Problems.names(2, 5))
                .withMaxSize(5);
        double total = IntStream.rangeClosed(0, 3)
                .mapToDouble(k -> CombinatoricsUtils.binomialCoefficientDouble(5, k) * closedForm(name, k, 5))
                .sum();

        List<RankedModel> models = prior(100, options).topModels(1000);

        assertThat(models).hasSize(1 + 5 + 10 + 10).allSatisfy(model -> {
            assertThat(model.features()).contains("x2", "x5").hasSizeLessThanOrEqualTo(5);
            assertThat(model.probability())
                    .isCloseTo(closedForm(name, model.features().size() - 2, 5) / total, within(1e-13));
        });
    }

    @Test
    void theDefaultLeansToSmallModelsWhenRowsAreScarce() {
        assertThat(prior(12, SelectOptions.DEFAULTS).modelPrior()).isEqualTo(ModelPrior.betaBinomial(1, 7 + 6 - 8));
        assertThat(prior(18, SelectOptions.DEFAULTS).modelPrior()).isEqualTo(ModelPrior.betaBinomial(1, 1));
    }

    @Test
    void anExpectedSizeAndAFeaturesOwnProbabilityAreWhatTheySay() {
        ModelAverage average = prior(
                100,
                SelectOptions.DEFAULTS
                        .withModelPrior(ModelPrior.expectedSize(2))
                        .withPriorInclusion("x3", 0.9));

        assertThat(average.inclusion().get("x3")).isCloseTo(0.9, within(1e-13));
        assertThat(average.inclusion().get("x1")).isCloseTo(2.0 / 6, within(1e-13));
    }

    @Test
    void theSizePriorIsTheSumOverTheAllowedModels() {
        for (long seed = 0; seed < 30; seed++) {
            RandomProblem drawn = RandomProblem.of(seed, 7, 9);
            Random random = new Random(seed);
            double[][] x = Problems.gaussian(50, drawn.layout().width(), random);
            Statistics statistics = Statistics.of(
                    drawn.layout(), x, Problems.target(x, row -> random.nextGaussian()), Execution.SERIAL);

            ModelAverage average = prior(statistics, drawn.options());

            Vector expected = average.sizePosterior();
            assertThat(average.sizePrior().orElseThrow().toArray()).containsExactly(expected.toArray(), within(1e-12));
            assertThat(Arrays.stream(expected.toArray()).sum()).isCloseTo(1, within(1e-12));
        }
    }

    @ParameterizedTest
    @CsvSource({"STRONG, 5", "WEAK, 7", "NONE, 8"})
    void heredityAllowsAnInteractionOnlyWithItsParents(Heredity heredity, int models) {
        double[][] x = Problems.gaussian(30, 3, new Random(1));
        Layout layout = new Layout(
                "y",
                List.of(Term.numeric("a"), Term.numeric("b"), new Term("a:b", List.of("a:b"), List.of("a", "b"))),
                List.of());
        Statistics statistics =
                Statistics.of(layout, x, Problems.target(x, row -> Math.sin(9 * row[0])), Execution.SERIAL);

        ModelAverage average = Problems.select(statistics, SelectOptions.DEFAULTS.withHeredity(heredity));

        assertThat(average.topModels(100)).hasSize(models);
        assertThat(average.search().models()).isEqualTo(models);
    }
}
