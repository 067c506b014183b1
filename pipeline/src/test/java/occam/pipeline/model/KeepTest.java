package occam.pipeline.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.selection.RankedModel;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeepTest {
    private static final List<FeatureScore> SCORES = List.of(
            new FeatureScore("trivial", 1, true, false, 0.0001, List.of()),
            new FeatureScore("strong", 0.99999, true, false, 0.4, List.of()),
            new FeatureScore("forced", 1, true, true, 0, List.of()),
            new FeatureScore("likely", 0.6, false, false, 0.02, List.of()),
            new FeatureScore("noise", 0.05, false, false, 0, List.of()));

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "best | trivial strong forced",
                "all | trivial strong forced likely noise",
                "probability:0.6 | trivial strong forced likely",
                "gain:0.01 | strong forced likely",
                "best,gain:0.01 | strong forced",
                "top:2 | strong forced",
                "top:1 | forced",
                "probability:0.5,top:9 | trivial strong forced likely"
            })
    void rulesKeepWhatMeetsEveryConditionAndReadBack(String rule, String kept) {
        assertThat(Keep.parse(rule).apply(SCORES)).containsExactly(kept.split(" ", -1));
        assertThat(Keep.parse(rule)).hasToString(rule);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "best:3", "top", "top:0", "top:1.5", "probability:50", "gain:-1", "gains:0.1", "0.5"})
    void senselessRulesAreRefused(String rule) {
        assertThatThrownBy(() -> Keep.parse(rule))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("Keep");
    }

    @Test
    void aGroupIsKeptWholeOrNotAtAll() {
        Problem problem = Problem.of(Homes.table(120, 1), "price");
        Model model = Occam.select(problem, SelectOptions.DEFAULTS.with("group", "District,floor"))
                .model();

        assertThat(model.keep(Keep.parse("top:2")).selected()).containsExactly("area", "garden");
        assertThat(model.keep(Keep.parse("top:3")).selected()).containsExactly("area", "district", "floor");
    }

    @ParameterizedTest
    @CsvSource({"strong, x1 x2 x1:x2", "weak, x2 x1:x2", "none, x1:x2"})
    void aProductBringsTheParentsThatHeredityAsksFor(String heredity, String kept) {
        Random random = new Random(7);
        double[][] x = new double[400][];
        double[] y = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            x[i] = new double[] {random.nextGaussian(), random.nextGaussian()};
            y[i] = 0.5 * x[i][1] + 3 * x[i][0] * x[i][1] + random.nextGaussian();
        }
        Problem problem = Problem.of(x, y).with("interactions", "all");
        Model model = Occam.select(problem, SelectOptions.DEFAULTS.with("heredity", heredity))
                .model();

        assertThat(Model.fromJson(model.toJson()).keep(Keep.parse("gain:0.3")).selected())
                .containsExactly(kept.split(" ", -1));
    }

    /** Has x1 and x2 that matter, x3 that does not, and then the columns of a stronger cause, which come with its effect. */
    private static Selection withSet(long seed, Function<Random, double[]> effectThenColumns) {
        Random random = new Random(seed);
        double[][] x = new double[500][];
        double[] y = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            double[] set = effectThenColumns.apply(random);
            x[i] = DoubleStream.concat(
                            DoubleStream.generate(random::nextGaussian).limit(3), Arrays.stream(set, 1, set.length))
                    .toArray();
            y[i] = x[i][0] + 0.5 * x[i][1] + set[0] + random.nextGaussian();
        }
        return Occam.select(Problem.of(x, y), SelectOptions.DEFAULTS);
    }

    private static Function<Random, double[]> oneHot(double... effects) {
        return random -> {
            int level = random.nextInt(effects.length);
            double[] row = new double[effects.length + 1];
            row[0] = effects[level];
            row[level + 1] = 1;
            return row;
        };
    }

    private static Function<Random, double[]> copies(int count, double effect, double blur) {
        return random -> {
            double cause = random.nextGaussian();
            return IntStream.rangeClosed(0, count)
                    .mapToDouble(j -> j == 0 ? effect * cause : j * (cause + blur * random.nextGaussian()))
                    .toArray();
        };
    }

    static Stream<Arguments> sets() {
        Function<Random, double[]> total = random -> {
            double large = random.nextGaussian();
            double small = 0.01 * random.nextGaussian();
            return new double[] {3 * large - 300 * small, large, small, large + small};
        };
        return Stream.of(
                arguments("two copies", copies(2, 5, 0), 1),
                arguments("twelve copies", copies(12, 5, 0), 1),
                arguments("near-duplicates", copies(3, 5, 0.001), 1),
                arguments("two levels", oneHot(0, 10), 1),
                arguments("three levels", oneHot(0, 10, 20), 2),
                arguments(
                        "twelve levels",
                        oneHot(IntStream.range(0, 12).mapToDouble(j -> 9 * j).toArray()),
                        11),
                arguments("two pairs of levels", oneHot(0, 0, 10, 10), 2),
                arguments("a total and its parts", total, 2));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("sets")
    void enoughOfASetIsKeptAndNoMore(String name, Function<Random, double[]> set, int needed) {
        for (long seed = 1; seed <= 3; seed++) {
            Selection selection = withSet(seed, set);
            Model saved = Model.fromJson(selection.model().toJson());

            for (String rule : List.of("top:" + (needed + 2), "probability:0.95")) {
                assertThat(saved.keep(Keep.parse(rule)).selected())
                        .as("%s, seed %d", rule, seed)
                        .contains("x1", "x2")
                        .doesNotContain("x3")
                        .hasSize(needed + 2);
            }
            assertThat(saved.keep(Keep.ALL).selected()).isEqualTo(saved.inputs());
            assertThat(selection.average().substitutes()).singleElement().satisfies(found -> {
                assertThat(found.needed()).isEqualTo(needed);
                assertThat(selection.keep(Keep.ALL.withTop(needed + 2)).keepsEnoughOf(found))
                        .isTrue();
                assertThat(selection.keep(Keep.ALL.withGain(1)).keepsEnoughOf(found))
                        .isFalse();
            });
        }
    }

    @Test
    void theStrongestCauseComesFirstAndCopiesOfNoiseTakeOnePlace() {
        assertThat(withSet(1, oneHot(0, 10)).model().keep(Keep.ALL.withTop(1)).selected())
                .containsAnyOf("x4", "x5");
        assertThat(withSet(1, copies(4, 0, 0)).model().keep(Keep.ALL.withTop(6)).selected())
                .hasSize(4)
                .contains("x1", "x2", "x3");
    }

    @Test
    void aCreditIsTheProbabilityOfHoldingSoManyOfTheSet() {
        Selection selection = withSet(2, copies(3, 0.15, 0.2));
        List<String> set = List.of("x4", "x5", "x6");
        double[] atLeast = new double[3];
        for (RankedModel model : selection.average().topModels(64)) {
            for (int j = 0; j < model.features().stream().filter(set::contains).count(); j++) {
                atLeast[j] += model.probability();
            }
        }

        assertThat(selection.model().scores().stream()
                        .skip(3)
                        .mapToDouble(FeatureScore::credit)
                        .sorted()
                        .toArray())
                .containsExactly(new double[] {atLeast[2], atLeast[1], atLeast[0]}, within(1e-7)); // all 64 models
    }

    @Test
    void theDefaultKeepsOneOfANeededSetThatTheBestModelLacks() {
        assertThat(Keep.BEST.apply(List.of(
                        new FeatureScore("a", 0.04, false, false, 0.1, List.of(), 0.95, false, null, null),
                        new FeatureScore("b", 0.04, false, false, 0.1, List.of(), 0, true, null, null))))
                .containsExactly("a");
    }

    @Test
    void aLeastGainDropsAnEffectThatIsCertainButTrivial() {
        Random random = new Random(5);
        double[][] x = new double[50_000][];
        double[] y = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            x[i] = new double[] {random.nextGaussian(), random.nextGaussian()};
            y[i] = x[i][0] + 0.05 * x[i][1] + random.nextGaussian();
        }
        Model model = Occam.select(Problem.of(x, y), SelectOptions.DEFAULTS).model();

        assertThat(model.selected()).containsExactly("x1", "x2");
        assertThat(model.keep(Keep.BEST.withGain(0.01)).selected()).containsExactly("x1");
        // The shares of the variance 2.0025, to about three standard errors.
        assertThat(model.scores().get(0).gain()).isCloseTo(1 / 2.0025, within(0.01));
        assertThat(model.scores().get(1).gain()).isCloseTo(0.0025 / 2.0025, within(0.0007));
    }
}
