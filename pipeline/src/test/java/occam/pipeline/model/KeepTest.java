package occam.pipeline.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import occam.core.InvalidInputException;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
                .hasMessageContaining("--keep");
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
