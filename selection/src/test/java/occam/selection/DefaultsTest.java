package occam.selection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.stats.CrossProducts;
import occam.datasets.synthetic.Generator;
import occam.datasets.synthetic.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the defaults find when the truth is known. The benchmarks repeat the large cases over more seeds. */
class DefaultsTest {
    @ParameterizedTest
    @CsvSource({"100, 12, 100", "20, 17, 200", "20, 500, 20", "100, 2000, 5"})
    void pureNoiseLeavesAlmostNoFeature(int rows, int features, int seeds) {
        double kept = IntStream.range(0, seeds)
                .parallel()
                .map(seed -> {
                    Random random = new Random(seed);
                    double[][] x = Problems.gaussian(rows, features, random);
                    double[] y = Problems.target(x, row -> random.nextGaussian());
                    // The best model is found long before the probabilities reach the default tolerance.
                    return Problems.select(x, y, SelectOptions.DEFAULTS.withTolerance(0.1))
                            .best()
                            .features()
                            .size();
                })
                .average()
                .orElseThrow();

        assertThat(kept).isLessThanOrEqualTo(0.2);
    }

    @Test
    void tenTrueFeaturesAreFoundAmongTenTimesAsManyAsThereAreRows() {
        Sample sample = Generator.of(Generator.Kind.SPARSE, 200, 2000).generate(1);

        List<String> found = Subsets.search(
                        CrossProducts.of(sample.data(), Execution.DEFAULTS), SelectOptions.DEFAULTS, Execution.DEFAULTS)
                .best()
                .features();

        assertThat(found).hasSizeBetween(9, 11);
        assertThat(found.stream().filter(sample.truth().features()::contains)).hasSizeGreaterThanOrEqualTo(9);
    }
}
