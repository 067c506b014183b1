package occam.experiments.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPosterior;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.table.MemoryTable;
import occam.datasets.Datasets;
import occam.datasets.synthetic.Generator;
import occam.experiments.Methods;
import occam.experiments.method.Fitted;
import occam.experiments.method.NumericMethod;
import occam.pipeline.Job;
import occam.pipeline.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BaselinesTest {
    @ParameterizedTest
    @CsvSource({
        "diabetes, ridge", "diabetes, elastic-net", "diabetes, lasso",
        "uscrime, ridge", "uscrime, elastic-net", "uscrime, lasso",
        "wide, ridge", "wide, elastic-net", "wide, lasso"
    })
    void penalisedFitsEqualGlmnetOnTheSameFolds(String name, String method) throws IOException {
        Dataset data = data(name);
        int[] folds = IntStream.range(0, data.size()).map(i -> i % 4).toArray();
        for (String rule : List.of("min", "one-se")) {
            JsonNode expected = reference(name, method).get(rule);
            Hyperplane.WithNoise fit =
                    ((ElasticNet) Methods.DEFAULTS.named(method).with("rule", rule)).train(data, folds);

            assertThat(fit.usedColumns()).hasSize(expected.get("size").asInt());
            // Descent stops at moves of 1e-9 sd. The next penalty on the path moves fitted values by 0.004% or more.
            assertThat(fit.sd()).isCloseTo(expected.get("error").asDouble(), withinPercentage(1e-4));
            for (int row = 0; row < 5; row++) {
                assertThat(predict(fit, data, row).mean())
                        .isCloseTo(expected.get("fitted").get(row).asDouble(), withinPercentage(1e-4));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"diabetes, least-squares", "uscrime, least-squares", "diabetes, stepwise", "uscrime, stepwise"})
    void leastSquaresAndStepwiseEqualR(String name, String method) throws IOException {
        Dataset data = data(name);
        JsonNode expected = reference(name, method);

        Predictor fit = ((NumericMethod) Methods.DEFAULTS.named(method)).train(data, 1);

        assertThat(fit.usedColumns().stream().map(data.layout().columns()::get))
                .containsExactlyInAnyOrderElementsOf(expected.get("features")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList());
        for (int row = 0; row < 5; row++) {
            Distribution forecast = predict(fit, data, row);
            // The reference has 12 decimals, and the correlation matrices' condition numbers are below 1e4.
            assertThat(forecast.mean())
                    .isCloseTo(expected.get("fitted").get(row).asDouble(), within(1e-8));
            assertThat(forecast.quantile(0.975))
                    .isCloseTo(expected.get("upper").get(row).asDouble(), within(1e-6));
        }
    }

    @Property(tries = 40, seed = "1")
    void coordinateDescentMeetsTheOptimalityConditions(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 60) int features,
            @ForAll @DoubleRange(min = 0.05, max = 1) double l1Ratio,
            @ForAll @DoubleRange(min = 0.01, max = 1) double penalty) {
        Standardised data = new Standardised(
                Generator.of(Generator.Kind.SPARSE, 30, features).generate(seed).data());

        double[] w = new CoordinateDescent(data, l1Ratio).solve(penalty);

        for (int j = 0; j < features; j++) {
            double pull = data.correlation(j, features)
                    - Vector.dot(data.correlations(j), w, features)
                    - penalty * (1 - l1Ratio) * w[j];
            // After its own update, up to 60 others move by 1e-9 each.
            assertThat(pull)
                    .isCloseTo(
                            penalty * l1Ratio * Math.signum(w[j]), within(1e-7 + (w[j] == 0 ? penalty * l1Ratio : 0)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"least-squares", "stepwise", "ridge", "lasso", "elastic-net"})
    void unitsAndConstantColumnsChangeNothing(String name) {
        NumericMethod method = (NumericMethod) Methods.DEFAULTS.named(name);
        Dataset data = Generator.of(Generator.Kind.SPARSE, 60, 4).generate(3).data();
        double[][] rows = IntStream.range(0, 60)
                .mapToObj(data::features)
                .map(x -> new double[] {x[0] * 1e-9, x[1] + 1e6, x[2], x[3], 0.1})
                .toArray(double[][]::new);
        Dataset rescaled =
                Dataset.of(rows, Arrays.stream(data.target()).map(y -> y * 1e6).toArray());

        Distribution plain = predict(method.train(data, 1), data, 0);
        Distribution scaled = predict(method.train(rescaled, 1), rescaled, 0);

        assertThat(scaled.mean() / 1e6).isCloseTo(plain.mean(), within(1e-6));
        assertThat(scaled.sd() / 1e6).isCloseTo(plain.sd(), within(1e-6));
    }

    @Test
    void leastSquaresLeavesOutACombinationAndRefusesTooFewRows() {
        Dataset data = Generator.of(Generator.Kind.SPARSE, 20, 2).generate(1).data();
        double[][] rows = IntStream.range(0, 20)
                .mapToObj(data::features)
                .map(x -> new double[] {x[0], x[1], x[0] + x[1]})
                .toArray(double[][]::new);

        LinearPosterior fit = new LeastSquares().train(Dataset.of(rows, data.target()), 1);

        assertThat(fit.columns()).containsExactly(0, 1);
        assertThatThrownBy(() -> new LeastSquares().train(data("wide"), 1))
                .hasMessageContaining("cannot fit 15 columns to 12 rows");
    }

    @Test
    void stepwiseTakesACategoryWholeAndReportsItsCoefficients() {
        double[] noise =
                Generator.of(Generator.Kind.NOISE, 90, 1).generate(1).data().target();
        MemoryTable table = MemoryTable.builder()
                .labels(
                        "kind",
                        IntStream.range(0, 90).mapToObj(i -> "k" + i % 3).toArray(String[]::new))
                .numbers(
                        "y",
                        IntStream.range(0, 90)
                                .mapToDouble(i -> (i % 3 == 2 ? 5 : 0) + 0.01 * noise[i])
                                .toArray())
                .build();

        Fitted fit = BicStepwise.DEFAULTS.fit(Problem.of(table, "y"), 1);

        assertThat(fit.selected()).containsExactly("kind");
        assertThat(fit.coefficients().values().stream().map(Math::round)).containsExactly(0L, 5L);
    }

    private static Distribution predict(Predictor fit, Dataset data, int row) {
        return fit.predict(NewRow.of(data.features(row)));
    }

    private static Dataset data(String name) {
        if (name.equals("wide")) {
            return data("uscrime").rows(IntStream.range(0, 12).toArray());
        }
        return Job.start(Problem.of(Datasets.load(name), Datasets.target(name)), List.of(), true)
                .load(Execution.SERIAL);
    }

    private static JsonNode reference(String data, String method) throws IOException {
        try (var in = BaselinesTest.class.getResourceAsStream("reference.json")) {
            return new ObjectMapper().readTree(in).get(data).get(method);
        }
    }
}
