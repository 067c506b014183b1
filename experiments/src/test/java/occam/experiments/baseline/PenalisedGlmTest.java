package occam.experiments.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.family.Family;
import occam.core.family.FamilyPredictor;
import occam.core.family.Response;
import occam.core.linalg.Dense;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.table.MemoryTable;
import occam.datasets.Datasets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PenalisedGlmTest {
    private static final int ROWS = 150;
    private static final MemoryTable PIMA = MemoryTable.copyOf(Datasets.load("pima"));

    private static Dataset rows(Family family) {
        List<String> names =
                PIMA.names().subList(family == Family.POISSON ? 1 : 0, family == Family.MULTINOMIAL ? 6 : 7);
        double[] age = PIMA.numbers("age");
        return Dataset.of(
                Dense.tabulate(ROWS, names.size(), (i, j) -> PIMA.numbers(names.get(j))[i]),
                IntStream.range(0, ROWS)
                        .mapToDouble(i -> switch (family) {
                            case BINOMIAL -> "Yes".equals(PIMA.labels("type")[i]) ? 1 : 0;
                            case MULTINOMIAL -> (age[i] > 24 ? 1 : 0) + (age[i] > 35 ? 1 : 0);
                            default -> PIMA.numbers("npreg")[i];
                        })
                        .toArray());
    }

    private static Response response(Family family) {
        return new Response(
                family,
                List.of("a", "b", "c").subList(0, family == Family.BINOMIAL ? 2 : family == Family.MULTINOMIAL ? 3 : 0),
                List.of());
    }

    @ParameterizedTest
    @EnumSource(names = {"BINOMIAL", "MULTINOMIAL", "POISSON"})
    void forecastsAreGlmnets(Family family) throws IOException {
        JsonNode all = new ObjectMapper()
                .readTree(PenalisedGlmTest.class.getResourceAsStream("families.json"))
                .get(family.toString());
        Dataset rows = rows(family);
        int[] folds = IntStream.range(0, ROWS).map(i -> i % 4).toArray();
        Map.of("ridge", ElasticNet.RIDGE, "elastic-net", ElasticNet.DEFAULTS, "lasso", ElasticNet.LASSO)
                .forEach((name, net) -> {
                    for (String rule : List.of("min", "one-se")) {
                        JsonNode expected = all.get(name).get(rule);
                        for (ElasticNet options : List.of(
                                net.with("rule", rule),
                                net.with("penalty", expected.get("penalty").asText()))) {
                            FamilyPredictor fit = new PenalisedGlm(options, response(family)).train(rows, folds);
                            for (int k = 0; k < expected.get("fitted").size(); k++) {
                                Distribution forecast = fit.predict(NewRow.of(rows.features(k % 5)));
                                int label = k / 5;
                                // Descent stops within about the root of its tolerance, 1e-5 a step. The next penalty
                                // moves a forecast by 1e-3 or more.
                                assertThat(family == Family.MULTINOMIAL ? forecast.massAt(label) : forecast.mean())
                                        .as(options.toString())
                                        .isCloseTo(expected.get("fitted").get(k).asDouble(), within(1e-4));
                            }
                        }
                    }
                });
    }

    @ParameterizedTest
    @EnumSource(names = {"BINOMIAL", "MULTINOMIAL"})
    void separableClassesAndAClassOfOneRowGiveProbabilities(Family family) {
        Random random = new Random(1);
        double[][] x = Dense.tabulate(30, 40, (i, j) -> j == 0 ? i % 2 : j == 1 ? 7 : random.nextGaussian());
        double[] y = IntStream.range(0, 30)
                .mapToDouble(i -> i == 29 && family == Family.MULTINOMIAL ? 2 : i % 2)
                .toArray();
        Predictor fit = new PenalisedGlm(ElasticNet.LASSO, response(family)).train(Dataset.of(x, y), 1);
        assertThat(fit.predict(NewRow.of(x[0])).massAt(0)).isBetween(0.7, 1.0);
        assertThat(fit.usedColumns()).contains(0).doesNotContain(1);
    }
}
