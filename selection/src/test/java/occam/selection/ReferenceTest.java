package occam.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import occam.core.Execution;
import occam.core.predict.LinearPosterior;
import occam.core.stats.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Results against those of other programs; the README beside the values names them. */
class ReferenceTest {
    private static final SelectOptions GROWTH =
            SelectOptions.DEFAULTS.withG(GPrior.BRIC).withModelPrior(ModelPrior.UNIFORM);

    @ParameterizedTest
    @CsvSource({
        "gnUniform, n, uniform, 1e-9",
        "gnBetaBinomial, n, beta-binomial, 1e-9",
        "ebLocalUniform, auto, uniform, 1e-9",
        "hyperG3Uniform, hyper-g, uniform, 1e-6",
        "jzsUniform, zellner-siow, uniform, 1e-6",
        "bicUniform, bic, uniform, 1e-6"
    })
    void crimeAgreesWithEnumerationInR(String name, String g, String modelPrior, double tolerance) {
        JsonNode expected =
                Problems.reference("uscrime-enumeration").get("cases").get(name);
        SelectOptions options = SelectOptions.DEFAULTS.with("g", g).with("model-prior", modelPrior);

        ModelAverage average =
                Problems.select(Problems.bundled("uscrime", 15), g.equals("auto") ? options.withMinG(0) : options);

        assertThat(average.search().models()).isEqualTo(1 << 15);
        assertThat(average.search().error()).isZero();
        average.inclusion()
                .forEach((feature, probability) -> assertThat(probability)
                        .isCloseTo(expected.get("inclusion").get(feature).asDouble(), within(tolerance)));
        for (int i = 0; i < 10; i++) {
            RankedModel model = average.topModels().get(i);
            JsonNode theirs = expected.get("topModels").get(i);
            assertThat(model.features())
                    .isEqualTo(theirs.get("features")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList());
            assertThat(model.logBayesFactor())
                    .isCloseTo(theirs.get("logBayesFactor").asDouble(), within(tolerance));
            assertThat(model.probability()).isCloseTo(theirs.get("probability").asDouble(), within(tolerance));
        }
        if (expected.has("coefSd")) {
            average.coefficients().forEach((column, coefficient) -> {
                double sd = expected.get("coefSd").get(column).asDouble();
                assertThat(coefficient.mean())
                        .isCloseTo(expected.get("coefMean").get(column).asDouble(), within(tolerance * sd));
                assertThat(coefficient.sd()).isCloseTo(sd, within(tolerance * sd));
            });
        }
    }

    @Test
    void longleyHasTenCertifiedDigitsWhetherItsFeaturesAreForcedOrChosen() {
        JsonNode certified = Problems.reference("longley-certified").get("coef");
        Statistics longley = Problems.bundled("longley", 6);
        List<String> all = longley.layout().termNames();

        ModelAverage forced = Problems.select(longley, SelectOptions.DEFAULTS.withAlways(all));
        LinearPosterior chosen = Problems.select(longley, SelectOptions.DEFAULTS.withG(GPrior.BIC))
                .posterior(all);

        assertThat(forced.intercept() / certified.get("intercept").asDouble()).isCloseTo(1, within(1e-10));
        for (int j = 0; j < all.size(); j++) {
            double expected = certified.get(all.get(j)).asDouble();
            assertThat(forced.coefficients().get(all.get(j)).mean() / expected).isCloseTo(1, within(1e-10));
            assertThat(chosen.coefficient(j).mean() / expected).isCloseTo(1, within(1e-10));
        }
    }

    @Test
    void growthAgreesWithALongGibbsRunAndItsBestModelIsProven() {
        JsonNode gibbs = Problems.reference("fls-gibbs").get("inclusion");

        ModelAverage average =
                Subsets.search(Problems.bundled("fls", 41), GROWTH.withSearch(Search.BEST), Execution.DEFAULTS);

        assertThat(average.search().rankingProven()).isTrue();
        assertThat(average.best().features()).hasSize(10);
        assertThat(average.best().logBayesFactor()).isCloseTo(33.770884, within(1e-6));
        average.inclusion()
                .forEach((feature, probability) ->
                        assertThat(probability).isCloseTo(gibbs.get(feature).asDouble(), within(0.0125)));
    }
}
