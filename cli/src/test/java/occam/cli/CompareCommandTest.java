package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.mockito.Mockito.inOrder;
import static org.mockito.Mockito.mock;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.Progress;
import occam.core.data.Dataset;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.core.predict.NewRow;
import occam.core.probability.Distribution;
import occam.datasets.Datasets;
import occam.datasets.synthetic.Generator;
import occam.pipeline.CompareOptions;
import occam.pipeline.Comparison;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mockito.InOrder;

class CompareCommandTest {
    private static JsonNode json(String line) {
        return Run.of((Object[]) (line + " --json").split(" ")).json();
    }

    @Test
    void nineHypothesesAreRankedByTheChargedEvidenceOfTheirFits() {
        JsonNode json = json("compare uscrime");
        JsonNode models = json.get("models");
        assertThat(models).hasSize(9);
        double total = 0;
        double pooled = 0;
        for (JsonNode model : models) {
            String prior = model.get("weightPrior").asText();
            String noise = model.get("noise").asText();
            JsonNode fit = json("fit uscrime --weight-prior " + prior + " --noise " + noise);
            double charge = (prior.equals("diagonal") ? 14 : 0) + (noise.equals("scalar") ? 0 : Math.log(47) / 2);
            double score = fit.get("logEvidence").asDouble() - charge;
            double odds = Math.exp(score - models.get(0).get("score").asDouble());
            assertThat(model.get("score").asDouble()).isCloseTo(score, within(1e-9));
            assertThat(model.get("odds").asDouble())
                    .isCloseTo(odds, within(1e-9))
                    .isLessThanOrEqualTo(1);
            assertThat(model.get("log10Odds").asDouble()).isCloseTo(Math.log10(odds), within(1e-9));
            total += odds;
            pooled += odds * fit.at("/coefMean/Ed").asDouble();
        }
        assertThat(models.get(0).get("probability").asDouble()).isCloseTo(1 / total, within(1e-9));
        assertThat(json.at("/coefMean/Ed").asDouble()).isCloseTo(pooled / total, within(1e-9));
    }

    @Test
    void featureSetsHaveTheOddsThatSelectGivesThem() {
        JsonNode top = json("select uscrime --features Ed,Po1,Ineq --top 8").get("topModels");
        StringBuilder line = new StringBuilder("compare uscrime --model-prior beta-binomial");
        for (int i = 0; i < top.size(); i++) {
            List<String> features = new ArrayList<>();
            top.get(i).get("features").forEach(name -> features.add(name.asText()));
            line.append(" --set m").append(i).append('=').append(String.join(",", features));
        }
        JsonNode models = json(line.toString()).get("models");
        for (int i = 0; i < 8; i++) {
            assertThat(models.get(i).get("name").asText()).isEqualTo("m" + i);
            assertThat(models.get(i).get("probability").asDouble())
                    .isCloseTo(top.get(i).get("probability").asDouble(), within(1e-9));
        }
    }

    @Test
    void aFixedValueHoldsWhereItApplies() {
        JsonNode models =
                json("compare lakehuron --noise scalar --noise ar1 --weight-prior scalar --fix rho=0.7 --model-prior favour:scalar/scalar=0.9")
                        .get("models");
        assertThat(models.get(0).at("/noiseParameters/rho").asDouble()).isEqualTo(0.7);
        assertThat(models.get(0).get("score")).isEqualTo(models.get(0).get("logEvidence"));
        assertThat(models.get(1).get("priorProbability").asDouble()).isCloseTo(0.9, within(1e-12));
    }

    @Test
    void theModelPoolsTheForecastsOfTheHypotheses() {
        Comparison comparison = Occam.compare(Datasets.load("nile"), "flow");
        Distribution all = comparison
                .ranking()
                .pool(hypothesis -> hypothesis.fit().predictor().predict(NewRow.of(1971)));
        // The stored hypotheses leave out under 0.001 of the probability.
        assertThat(comparison.model().predict(new double[] {1971}).cumulative(800))
                .isCloseTo(all.cumulative(800), within(1e-3));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "-1, 1", "1, 3"})
    void sortingByTheTargetIsNotTakenForCorrelatedNoise(int direction, int groups) {
        Dataset data = Generator.of(Generator.Kind.SPARSE, 120, 4).generate(1).data();
        Problem sorted = Problem.of(data.rows(IntStream.range(0, data.size())
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(i -> i % groups)
                        .thenComparingDouble(i -> direction * data.target()[i]))
                .mapToInt(Integer::intValue)
                .toArray()));
        Comparison comparison = Occam.compare(sorted, CompareOptions.DEFAULTS);
        Comparison unsorted =
                Occam.compare(Problem.of(data), CompareOptions.DEFAULTS.withNoises(Noise.SCALAR, Noise.ROBUST));

        assertThat(comparison.coefficient(0).mean())
                .isCloseTo(unsorted.coefficient(0).mean(), within(1e-6));
        assertThat(comparison.warnings()).anyMatch(warning -> warning.contains("ar1 is left out"));
        assertThat(Occam.fit(sorted, FitOptions.DEFAULTS.withNoise(Noise.AR1)).warnings())
                .anyMatch(warning -> warning.contains("sorted by the target"));
    }

    @Test
    void aSeriesThatOnlyGrowsKeepsAr1() {
        double[][] years =
                IntStream.range(0, 50).mapToObj(i -> new double[] {1950 + i}).toArray(double[][]::new);
        double[] level =
                IntStream.range(0, 50).mapToDouble(i -> i + Math.sin(i / 3.0)).toArray();

        assertThat(Occam.compare(Problem.of(years, level), CompareOptions.DEFAULTS)
                        .best()
                        .name())
                .endsWith("/ar1");
    }

    @Test
    void optionsReadTheirOwnDescription() {
        CompareOptions options = CompareOptions.DEFAULTS
                .with("noise", "kernel:a,b;ar1")
                .with("set", "s=a,b;none=")
                .with("model-prior", "bernoulli:0.2")
                .with("beta", "2");
        CompareOptions read = CompareOptions.DEFAULTS;
        for (Map.Entry<String, String> option : options.describe().entrySet()) {
            read = read.with(option.getKey(), option.getValue());
        }
        assertThat(read).isEqualTo(options);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "compare nile --noise ar1 --weight-prior scalar|only one hypothesis",
                "compare nile --model-prior weights:1,2|2 weights for 9 models",
                "compare nile --model-prior favour:ar1=0.5|no model \"ar1\"",
                "compare nile --fix range=2|has only \"nu\", \"rho\"",
                "compare uscrime --set a=Ed --set a=Po1|name of its own",
                "compare uscrime --set a=Edd --set b=Po1|Did you mean \"Ed\"",
                "select uscrime --weight-prior scalar --g 5|has no g",
                "select uscrime --beta 5 --g hyper-g|without --beta",
                "select uscrime --fix rho=0.5|nothing for it to fix",
                "fit nile --noise groups|groups:COL"
            })
    void mistakesAreNamed(String line, String reason) {
        assertThat(Run.of((Object[]) line.split(" ")).refusal()).contains(reason);
    }

    @Test
    void aListenerHearsOfEachHypothesisInTurn() {
        Progress progress = mock();
        Problem problem = Problem.of(Datasets.load("longley"), Datasets.target("longley"));
        Occam.compare(
                problem.withExecution(Execution.SERIAL.withProgress(progress)),
                CompareOptions.DEFAULTS
                        .withWeightPriors(WeightPrior.SCALAR, WeightPrior.ZELLNER)
                        .withNoises(Noise.SCALAR));

        InOrder heard = inOrder(progress);
        heard.verify(progress).update("Fitting hypotheses", 0);
        heard.verify(progress).update("Fitting hypotheses", 0.5);
    }
}
