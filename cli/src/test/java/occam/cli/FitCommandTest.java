package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.fit.FitOptions;
import occam.core.fit.WeightPrior;
import occam.core.linalg.Vector;
import occam.core.table.Table;
import occam.datasets.Datasets;
import occam.datasets.MatrixFile;
import occam.datasets.Tables;
import occam.pipeline.Analysis;
import occam.pipeline.CompareOptions;
import occam.pipeline.Job;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Regression;
import occam.pipeline.model.Model;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FitCommandTest {
    private static final int ROWS = 40;

    /** One part in a million, as a percentage. */
    private static final double SIX_DIGITS = 1e-4;

    @TempDir
    private Path folder = Path.of("");

    private Path sites() throws IOException {
        Random random = new Random(3);
        return write("sites.csv", ROWS + 1, i -> {
            double a = random.nextGaussian();
            double b = random.nextGaussian();
            double y = 2 * a - b + (1 + i % 4) * random.nextGaussian() + i % 4;
            return i == 0 ? "a,b,w,site,y" : a + "," + b + "," + i % 7 + ",s" + i % 4 + "," + y;
        });
    }

    private Path write(String name, int lines, IntFunction<String> line) throws IOException {
        return Files.write(
                folder.resolve(name), IntStream.range(0, lines).mapToObj(line).toList());
    }

    private static JsonNode reference(String name) throws IOException {
        try (InputStream in = FitCommandTest.class.getResourceAsStream("fit-reference.json")) {
            return new ObjectMapper().readTree(in).get(name);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"diabetes", "uscrime"})
    void ridgeMatchesScikitLearnAndRelevanceIsNoWorse(String name) throws IOException {
        Dataset data = prepared(name);
        FitOptions options = FitOptions.DEFAULTS.withIntercept(false);
        Regression ridge = Occam.fit(Problem.of(data), options);
        JsonNode peer = reference(name).get("ridge");
        assertThat(ridge.logEvidence()).isCloseTo(peer.get("logEvidence").asDouble(), within(1e-6));
        assertClose(ridge.fit().prior().alpha().orElseThrow(), peer.get("weightPrecision"));
        assertClose(ridge.fit().noise().precision(), peer.get("noisePrecision"));
        for (int j = 0; j < data.layout().width(); j++) {
            assertClose(ridge.fit().coefficient(j).mean(), peer.get("coef").get(j));
            assertClose(ridge.fit().coefficient(j).sd(), peer.get("coefSd").get(j));
        }
        for (int i = 0; i < 3; i++) {
            assertClose(
                    ridge.model().predict(data.features(i)).mean(),
                    peer.get("predictiveMean").get(i));
            assertClose(
                    ridge.model().predict(data.features(i)).sd(),
                    peer.get("predictiveStd").get(i));
        }
        // Where both reach the same maximum, the two evidences differ by their rounding.
        assertThat(Occam.fit(Problem.of(data), options.withWeightPrior(WeightPrior.DIAGONAL))
                        .logEvidence())
                .isGreaterThan(reference(name).get("ardLogEvidence").asDouble() - 1e-9);
    }

    private static void assertClose(double actual, JsonNode expected) {
        assertThat(actual).isCloseTo(expected.asDouble(), withinPercentage(SIX_DIGITS));
    }

    private static Dataset prepared(String name) {
        Problem problem = Problem.of(Datasets.load(name), Datasets.target(name));
        Dataset data = Job.start(problem, List.of(), true).load(problem.execution());
        double[][] rows = new double[data.size()][data.layout().width()];
        for (int j = 0; j < data.layout().width(); j++) {
            double[] centred = centred(data.column(j));
            double sd = Math.sqrt(Vector.dot(centred, centred, rows.length) / rows.length);
            for (int i = 0; i < rows.length; i++) {
                rows[i][j] = centred[i] / sd;
            }
        }
        return Dataset.of(rows, centred(data.target()));
    }

    private static double[] centred(double[] values) {
        double mean = Arrays.stream(values).average().orElseThrow();
        return Arrays.stream(values).map(value -> value - mean).toArray();
    }

    @Test
    void theLikeliestWeightsOnLongleyAreTheCertifiedOnes() throws IOException {
        JsonNode certified = reference("longley").get("coef");
        JsonNode found = Run.of("fit", "longley", "--json").json().get("coefMaxLikelihood");
        assertThat(found).hasSize(6);
        found.properties().forEach(entry -> assertClose(entry.getValue().asDouble(), certified.get(entry.getKey())));
    }

    /** nlme's maximum likelihood gives 0.783, since it does not integrate the weights out. */
    @Test
    void lakeHuronHasStronglyCorrelatedNoise() {
        JsonNode json = Run.of("fit", "lakehuron", "--noise", "ar1", "--json").json();
        assertThat(json.at("/noise/rho").asDouble()).isCloseTo(0.833, within(0.001));
        assertThat(json.get("converged").asBoolean()).isTrue();
        assertThat(json.fieldNames())
                .toIterable()
                .contains(
                        "logEvidence",
                        "weightPrecision",
                        "noisePrecision",
                        "intercept",
                        "coefMean",
                        "coefSd",
                        "rows",
                        "warnings",
                        "seconds");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "scalar",
                "weights:w",
                "groups:site",
                "variance:a,w",
                "robust",
                "ar1",
                "clusters:site",
                "kernel:a,b",
                "matrix:B.csv"
            })
    void savedModelsPredictAsTheFittedOnesDo(String noise) throws IOException {
        Path data = sites();
        Path given = write(
                "B.csv",
                ROWS,
                i -> IntStream.range(0, ROWS)
                        .mapToObj(j -> i == j ? "2" : Math.abs(i - j) == 1 ? "-0.5" : "0")
                        .collect(Collectors.joining(",")));
        Table table = Tables.read(data);
        Problem problem = Problem.of(table, "y");
        String rival = noise.equals("ar1") ? "robust" : "ar1";
        List<Analysis> analyses = List.of(
                Occam.fit(problem, FitOptions.DEFAULTS.with("noise", noise).read(name -> MatrixFile.read(given))),
                Occam.select(
                        problem, SelectOptions.DEFAULTS.with("noise", noise).read(name -> MatrixFile.read(given))),
                Occam.compare(
                        problem,
                        CompareOptions.DEFAULTS
                                .with("noise", noise + ";" + rival)
                                .read(name -> MatrixFile.read(given))));
        for (Analysis analysis : analyses) {
            Path saved = folder.resolve("model.json");
            String typed = noise.replace("B.csv", given.toString());
            String command = analysis.model().provenance().command();
            List<Object> line =
                    new ArrayList<>(List.of(command, data, "--target", "y", "--noise", typed, "--save", saved));
            line.addAll(command.equals("compare") ? List.of("--noise", rival) : List.of());
            assertThat(Run.of(line.toArray()).succeeded().out())
                    .contains(typed.replace("scalar", ""))
                    .doesNotContain("NaN", "n/a");
            assertThat(moments(Model.load(saved), table)).isEqualTo(moments(analysis.model(), table));
            assertThat(moments(Model.load(saved).best(), table))
                    .isEqualTo(moments(analysis.model().best(), table));
        }
    }

    private static List<List<Double>> moments(Model model, Table table) {
        return model.predict(table).stream()
                .map(forecast -> List.of(
                        forecast.orElseThrow().mean(), forecast.orElseThrow().sd()))
                .toList();
    }

    @Test
    void aRoleIsNoFeatureButAVarianceColumnIs() throws IOException {
        JsonNode weighted = Run.of(
                        "fit", sites(), "--target", "y", "--noise", "weights:W", "--ignore", "site", "--json")
                .json();
        assertThat(weighted.get("coefMean").fieldNames()).toIterable().containsExactly("a", "b");
        assertThat(weighted.get("rows").asInt()).isEqualTo(35);
        assertThat(Run.of("fit", "mcycle", "--noise", "variance:times", "--json")
                        .json()
                        .get("coefMean")
                        .has("times"))
                .isTrue();
    }

    @Test
    void aFeatureThatIsSwitchedOffHasNoPrecision() {
        JsonNode json = Run.of("fit", "diabetes", "--weight-prior", "diagonal", "--details", "--json")
                .json();
        assertThat(json.at("/weightPrecision/age").isNull()).isTrue();
        assertThat(json.at("/covariance/bmi/bmi").asDouble())
                .isCloseTo(Math.pow(json.at("/coefSd/bmi").asDouble(), 2), within(1e-12));
        assertThat(json.at("/priorCovariance/bmi/bmi").asDouble()
                        * json.at("/weightPrecision/bmi").asDouble())
                .isCloseTo(1, within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b\n2,0.5\n0.5,1\n",
                "\uFEFFB;A\r\n1;0,5\r\n0,5;2\r\n\r\n",
                "\"\",\"b\",\"a\"\n\"b\",1,0.5\n\"a\",0.5,2\n",
                "\"V1\" \"V2\"\n\"1\" 2 0.5\n\"2\" 0.5 1\n",
                ",0,1\n0,2.0,0.5\n1,0.5,1.0\n",
                "0,1\n2.0,0.5\n0.5,1.0\n",
                "# precision\n2.0e+00  5.0e-01\n5.0e-01  1.0e+00\n",
                "name\ta\tb\na\t2\t.5\nb\t.5\t1\n"
            })
    void aMatrixIsReadHoweverItWasSaved(String text) throws IOException {
        assertThat(underMatrix(text).json().get("logEvidence"))
                .isEqualTo(underMatrix("2,0.5\n0.5,1").json().get("logEvidence"));
    }

    @Test
    void aBadMatrixFileIsNamed() throws IOException {
        assertThat(underMatrix("2,0.5\n0.5,").refusal()).contains("no number at row 2, column 2");
        assertThat(underMatrix("2,0.5\n0.5").refusal()).contains("equally long");
        assertThat(underMatrix("").refusal()).contains("is empty");
        assertThat(underMatrix("1").refusal()).contains("wrong size");
        assertThat(underMatrix("b,c\n2,0.5\n0.5,1").refusal()).contains("names \"c\"");
        assertThat(underMatrix("1,0\n0,1", "--save", folder.resolve("A.csv")).refusal())
                .contains("would overwrite");
        assertThat(Run.of("fit", "nile", "--noise", "matrix:" + folder.resolve("none.csv"))
                        .refusal())
                .contains("no matrix file");
    }

    private Run underMatrix(String text, Object... more) throws IOException {
        Path matrix = Files.writeString(folder.resolve("A.csv"), text);
        List<Object> line = new ArrayList<>(List.of(
                "fit", sites(), "--target", "y", "--features", "a,b", "--weight-prior", "matrix:" + matrix, "--json"));
        line.addAll(List.of(more));
        return Run.of(line.toArray());
    }
}
