package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import occam.core.encoding.EncodingOptions;
import occam.core.encoding.Interactions;
import occam.core.fit.FitOptions;
import occam.core.fit.GivenMatrix;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.core.linalg.Matrix;
import occam.core.option.Options;
import occam.datasets.ReadOptions;
import occam.multilevel.PartitionBy;
import occam.multilevel.PartitionOptions;
import occam.pipeline.CompareOptions;
import occam.selection.ModelPrior;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What every class of options promises, and that Java and the command line mean the same by an option. */
class OptionsTest {
    private static final List<String> AWKWARD = List.of("Weight, kg", "a;b", " padded ", "back\\", "c\\,d");
    private static final Matrix MATRIX = Matrix.ofRows(new double[][] {{2, 1 / 3.0}, {1 / 3.0, 1e-300}});

    @TempDir
    Path folder;

    static List<Options<?>> samples() {
        WeightPrior labelled = WeightPrior.parse("matrix:A.csv")
                .read(name -> new GivenMatrix(name, Optional.of(MATRIX), List.of("a|b", "Weight, kg")));
        return List.of(
                EncodingOptions.DEFAULTS
                        .withFeatures(AWKWARD)
                        .withInteractions(new Interactions(AWKWARD))
                        .with("powers", "Weight, kg:3,2"),
                ReadOptions.DEFAULTS.withNa(AWKWARD).withSkip(2).with("separator", ";"),
                FitOptions.DEFAULTS
                        .withWeightPrior(labelled)
                        .withNoise(Noise.matrix(MATRIX))
                        .withAlways(AWKWARD)
                        .withFix("ratio[a, b]", 2),
                SelectOptions.DEFAULTS
                        .with("alpha", "2")
                        .withGroup(AWKWARD)
                        .withGroup(List.of("x"))
                        .withPriorInclusion("Weight, kg", 0.9)
                        .withModelPrior(ModelPrior.bernoulli(0.2)),
                CompareOptions.DEFAULTS
                        .withWeightPriors(labelled, WeightPrior.FULL)
                        .withSet("one; two", AWKWARD)
                        .withSet("none", List.of()),
                PartitionOptions.DEFAULTS
                        .withBy(PartitionBy.order("Weight, kg"))
                        .withBlocks(3)
                        .withIntercept(false));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void whatIsDescribedReadsBack(Options<?> options) {
        Options<?> read = options;
        for (var option : options.declared()) {
            read = read.without(option);
        }
        assertThat(read).isNotEqualTo(options);
        assertThat(read.with(options.describe())).isEqualTo(options).hasSameHashCodeAs(options);
    }

    @ParameterizedTest
    @MethodSource("samples")
    void serialisingKeepsTheValuesAndWhichWereGiven(Options<?> options) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(options);
        Options<?> read =
                (Options<?>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        assertThat(read).isEqualTo(options);
        assertThat(read.describeGiven()).isEqualTo(options.describeGiven());
    }

    @Test
    void namesThatAreWholeStayAsTheyAre() {
        assertThat(FitOptions.DEFAULTS.withAlways(AWKWARD).naming(AWKWARD).always())
                .isEqualTo(AWKWARD);
    }

    @Test
    void provenanceNamesAMatrixWithoutItsEntries() {
        assertThat(FitOptions.DEFAULTS.withNoise(Noise.matrix(MATRIX)).provenance())
                .containsEntry("noise", "matrix:B");
    }

    @Test
    void aDefaultThatIsNamedCountsAsGiven() {
        assertThat(SelectOptions.DEFAULTS.isGiven(SelectOptions.G)).isFalse();
        assertThat(SelectOptions.DEFAULTS.with("g", "auto").isGiven(SelectOptions.G))
                .isTrue();
    }

    @Test
    void aFixedValueImpliesItsWeightPriorUnlessOneIsGiven() {
        assertThat(SelectOptions.DEFAULTS.with("alpha", "2").weightPrior()).isEqualTo(WeightPrior.SCALAR);
        assertThat(SelectOptions.DEFAULTS
                        .withWeightPrior(WeightPrior.FULL)
                        .with("alpha", "2")
                        .weightPrior())
                .isEqualTo(WeightPrior.FULL);
        assertThat(FitOptions.DEFAULTS.withG(5).describe()).containsEntry("weight-prior", "zellner");
    }

    @Test
    void javaIsToldOfMethodsAndTheCommandLineOfFlags() {
        assertThatThrownBy(() -> SelectOptions.DEFAULTS.withMaxSize(-1))
                .hasMessage("withMaxSize must be at least 0, not -1.");
        assertThatThrownBy(() -> SelectOptions.DEFAULTS.with("top", "a --b")).hasMessageContaining("\"a --b\"");
        assertThat(Run.of("select", "nile", "--max-size=-1").refusal()).contains("--max-size must be at least 0");
    }

    @Test
    void bricCountsACategoryOnce() throws IOException {
        // 60 rows of 3 features in 8 columns: max(60, 3²), where columns would give 64.
        assertThat(Run.of("fit", table("w", "site"), "--target", "y", "--min-level-rows=1", "--g", "bric", "--json")
                        .json()
                        .get("g")
                        .asDouble())
                .isEqualTo(60);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "select | --always | W", "select | --always | x,S", "select | --group | W,x",
                        "select | --prior-inclusion | W=0.9,x=0.2",
                "select | --interactions | x:W", "select | --interactions | W,x", "select | --powers | W:2",
                        "fit | --always | S",
                "fit | --prior-mean | W=1", "fit | --noise | variance:W,x", "compare | --set | a=W;b=x,W"
            })
    void aNameWithACommaWorksAsAnyOther(String command, String flag, String value) throws IOException {
        assertThat(means(command, flag, value, "Weight, kg", "Site, code"))
                .isNotEmpty()
                .isEqualTo(means(command, flag, value, "w", "site"));
    }

    private List<Double> means(String command, String flag, String value, String weight, String site)
            throws IOException {
        String typed = value.replace("S", site).replace("W", weight);
        JsonNode means = Run.of(command, table(weight, site), "--target", "y", flag, typed, "--json")
                .json()
                .get("coefMean");
        return means.valueStream().map(JsonNode::asDouble).toList();
    }

    /** Two of the seven sites have two rows, and are pooled unless the site is forced in. */
    private Path table(String weight, String site) throws IOException {
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder("\"" + weight + "\",x,\"" + site + "\",y\n");
        for (int i = 0; i < 60; i++) {
            double w = random.nextGaussian();
            double x = random.nextGaussian();
            csv.append(String.format(
                    Locale.ROOT, "%f,%f,s%d,%f\n", w, x, i < 4 ? 5 + i / 2 : i % 5, w + x + random.nextGaussian()));
        }
        return Files.writeString(folder.resolve("table.csv"), csv);
    }
}
