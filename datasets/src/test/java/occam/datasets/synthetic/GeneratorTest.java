package occam.datasets.synthetic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.linalg.Vector;
import occam.datasets.synthetic.Generator.Kind;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.apache.commons.math3.stat.descriptive.moment.Kurtosis;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class GeneratorTest {
    private static final int ROWS = 20_000;
    // Four standard errors of a correlation from this many rows.
    private static final double CHANCE = 4 / Math.sqrt(ROWS);

    @ParameterizedTest
    @EnumSource
    void theSeedAloneDecidesTheSample(Kind kind) {
        Generator generator = Generator.of(kind, 30, 12);

        assertThat(generator.generate(5).data().target())
                .containsExactly(generator.generate(5).data().target())
                .isNotEqualTo(generator.generate(6).data().target());
        assertThat(generator.generate(5).table().names()).contains("y").hasSizeBetween(13, 14);
    }

    @ParameterizedTest
    @EnumSource
    void whatTheTruthLeavesIsNoiseOfTheStatedSize(Kind kind) {
        Sample sample = Generator.of(kind, ROWS, 12).generate(1);
        double[] noise = noise(sample);

        // The sd of Student-t noise on 3 degrees of freedom settles slowly, since it has no fourth moment.
        assertThat(Math.sqrt(StatUtils.sumSq(noise) / ROWS) / sample.truth().noiseSd())
                .isCloseTo(1, within(kind == Kind.HEAVY_TAILED ? 0.15 : 0.05));
        for (int j = 0; j < 12; j++) {
            assertThat(correlation(noise, sample.data().column(j))).isCloseTo(0, within(2 * CHANCE));
        }
    }

    @Test
    void sparseDataHaveTheStatedCorrelationAndSignal() {
        Sample sample = Generator.of(Kind.SPARSE, ROWS, 30).generate(2);
        Dataset data = sample.data();

        assertThat(sample.truth().features()).hasSize(10);
        assertThat(sample.truth().weights().toArray()).containsOnly(-1, 0, 1);
        assertThat(correlation(data.column(7), data.column(8))).isCloseTo(0.5, within(CHANCE));
        assertThat(correlation(data.column(7), data.column(9))).isCloseTo(0.25, within(CHANCE));
        assertThat(StatUtils.variance(noise(sample)) / StatUtils.variance(data.target()))
                .isCloseTo(0.25, within(CHANCE));
    }

    @Test
    void fixedWeightsHaveOneTruthInEverySample() {
        // By hand, wᵀΣw = 9 + 2.25 + 4 + 2 (4.5 / 2 + 6 / 16 + 3 / 8) = 21.25.
        Generator generator = Generator.of(Kind.SPARSE, ROWS, 8)
                .with("weights", "3, 1.5, 0, 0, 2")
                .with("snr", 21.25 / 9)
                .with("intercept", -4);

        for (int seed = 1; seed <= 2; seed++) {
            Sample sample = generator.generate(seed);
            assertThat(sample.truth().weights().toArray()).containsExactly(3, 1.5, 0, 0, 2, 0, 0, 0);
            assertThat(sample.truth().noiseSd()).isCloseTo(3, within(1e-14));
            assertThat(Math.sqrt(StatUtils.sumSq(noise(sample)) / ROWS)).isCloseTo(3, within(3 * CHANCE));
        }
        assertThat(generator.with("noise-sd", 0.25).generate(1).truth().noiseSd())
                .isEqualTo(0.25);
        assertThatThrownBy(() -> generator.withFeatures(4).generate(1)).hasMessageContaining("5 weights for 4");
        assertThatThrownBy(() -> generator.with("weights", "1,two")).hasMessageContaining("not \"two\"");
    }

    @ParameterizedTest
    @CsvSource({"binomial, 0", "poisson, 0", "count, 0.5"})
    void yesNoAndCountsHaveTheMeanAndVarianceOfTheirFamily(String family, double dispersion) {
        Dataset data = Generator.of(Kind.SPARSE, ROWS, 3)
                .with("family", family)
                .with("weights", "0.8,0,-0.4")
                .with("intercept", 0.5)
                .generate(7)
                .data();
        double[] pearson = new double[ROWS];
        Arrays.setAll(pearson, i -> {
            double rate = Math.exp(0.5 + 0.8 * data.column(0)[i] - 0.4 * data.column(2)[i]);
            double mean = family.equals("binomial") ? rate / (1 + rate) : rate;
            double variance = family.equals("binomial") ? mean * (1 - mean) : mean + dispersion * mean * mean;
            return (data.target()[i] - mean) / Math.sqrt(variance);
        });

        assertThat(StatUtils.mean(pearson)).isCloseTo(0, within(CHANCE));
        // The squares have an sd of at most 2.5.
        assertThat(StatUtils.variance(pearson)).isCloseTo(1, within(2.5 * CHANCE));
        assertThat(correlation(pearson, data.column(0))).isCloseTo(0, within(CHANCE));
    }

    @Test
    void drawnLogOddsHaveTheStatedSignalAgainstLogisticNoise() {
        Sample sample =
                Generator.of(Kind.SPARSE, ROWS, 12).with("family", "binomial").generate(8);
        double[] logOdds = Arrays.stream(sample.rows())
                .mapToDouble(row -> sample.truth().weights().dot(Vector.of(row)))
                .toArray();

        assertThat(StatUtils.variance(logOdds) / (Math.PI * Math.PI)).isCloseTo(1, within(1.5 * CHANCE));
        assertThatThrownBy(() -> Generator.of(Kind.SPARSE)
                        .with("family", "poisson")
                        .with("weights", 30)
                        .generate(1))
                .hasMessageContaining("Lower the weights");
    }

    @ParameterizedTest
    @EnumSource(names = {"SPARSE", "BREAKS", "ORTHOGONAL_COPIES"})
    void testRowsAreMarkedAndLeaveTheTrainingFeaturesAndTheTruthAlone(Kind kind) {
        Sample plain = Generator.of(kind, 30, 12).generate(3);
        Sample tested = Generator.of(kind, 30, 12).with("test-rows", "2").generate(3);

        assertThat(tested.data().role("test")).hasSize(32).endsWith(0, 1, 1);
        assertThat(Arrays.copyOf(tested.rows(), 30)).isDeepEqualTo(plain.rows());
        assertThat(tested.truth().lines()).isEqualTo(plain.truth().lines());
        assertThat(tested.truth().regimes().stream().limit(30))
                .containsExactlyElementsOf(plain.truth().regimes());
    }

    @Test
    void zellnerWeightsHaveTheColumnsCovarianceAsTheirPrecision() {
        Generator generator =
                Generator.of(Kind.SPARSE, 2, 2).with("weights", "zellner").with("correlation", 0.8);
        Vector[] weights = IntStream.range(0, 5000)
                .mapToObj(seed -> generator.generate(seed).truth().weights())
                .toArray(Vector[]::new);
        double[] first = Arrays.stream(weights).mapToDouble(w -> w.get(0)).toArray();
        double[] second = Arrays.stream(weights).mapToDouble(w -> w.get(1)).toArray();

        // The inverse of [[1, ρ], [ρ, 1]] is [[1, −ρ], [−ρ, 1]] / (1 − ρ²).
        assertThat(correlation(first, second)).isCloseTo(-0.8, within(0.02));
        assertThat(StatUtils.variance(first) * 0.36).isCloseTo(1, within(0.08));
    }

    @Test
    void eachKindOfNoiseHasItsShape() {
        double[] serial = noise(Generator.of(Kind.AUTOCORRELATED, ROWS, 3).generate(3));
        assertThat(correlation(Arrays.copyOf(serial, ROWS - 1), Arrays.copyOfRange(serial, 1, ROWS)))
                .isCloseTo(0.7, within(CHANCE));

        Sample spreading = Generator.of(Kind.HETEROSCEDASTIC, ROWS, 3).generate(3);
        double[] spread = noise(spreading);
        SimpleRegression logSize = new SimpleRegression();
        IntStream.range(0, ROWS)
                .forEach(i -> logSize.addData(spreading.data().column(0)[i], Math.log(Math.abs(spread[i]))));
        assertThat(logSize.getSlope()).isCloseTo(0.7, within(4 * logSize.getSlopeStdErr()));

        Sample grouped = Generator.of(Kind.GROUPED, ROWS, 3).generate(3);
        assertThat(sdInGroup(grouped, 3) / sdInGroup(grouped, 0)).isCloseTo(4, within(0.25));

        assertThat(new Kurtosis()
                        .evaluate(noise(Generator.of(Kind.HEAVY_TAILED, ROWS, 3).generate(3))))
                .isGreaterThan(5);
    }

    @Test
    void theStressDesignsHaveTheirCorrelations() {
        Dataset unrelated =
                Generator.of(Kind.COLLINEAR_UNRELATED, ROWS, 4).generate(4).data();
        assertThat(correlation(unrelated.column(2), unrelated.column(3))).isGreaterThan(0.97);

        Sample one = Generator.of(Kind.ONE_CLOSE, ROWS, 4).generate(4);
        assertThat(one.truth().features()).containsExactly("x1");
        assertThat(correlation(one.data().column(0), one.data().target())).isCloseTo(0.99, within(0.001));

        Dataset all = Generator.of(Kind.ALL_CLOSE, ROWS, 4).generate(4).data();
        assertThat(correlation(all.column(3), all.target())).isCloseTo(0.99, within(0.001));

        Sample copies = Generator.of(Kind.ORTHOGONAL_COPIES, ROWS, 4)
                .with("true-features", 2)
                .generate(4);
        assertThat(copies.truth().features()).containsExactly("x1", "x2");
        assertThat(Vector.dot(copies.data().column(0), copies.data().column(1), ROWS))
                .isCloseTo(0, within(1e-9));
        assertThat(correlation(copies.data().column(1), copies.data().column(3)))
                .isCloseTo(0.99, within(0.001));
    }

    @Test
    void breaksComeInRunsAndPolynomialsStopAtTheirDegree() {
        assertThat(Generator.of(Kind.BREAKS, 6, 1).generate(1).truth().regimes())
                .containsExactly(0, 0, 1, 1, 2, 2);
        assertThat(Generator.of(Kind.POLYNOMIAL).generate(1).truth().features()).containsExactly("x", "x^2", "x^3");
    }

    @Test
    void badOptionsSayWhatIsWrong() {
        Generator sparse = Generator.of(Kind.SPARSE);

        assertThatThrownBy(() -> sparse.with("corelation", "0.2")).hasMessageContaining("Did you mean \"correlation\"");
        assertThatThrownBy(() -> sparse.with("correlation", 1)).hasMessageContaining("below 1");
        assertThatThrownBy(() -> sparse.withRows(1_000_000_000).generate(1))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("Ask for fewer");
    }

    private static double sdInGroup(Sample sample, int group) {
        double[] noise = noise(sample);
        double[] groups = sample.data().role("group");
        return Math.sqrt(StatUtils.variance(IntStream.range(0, ROWS)
                .filter(i -> groups[i] == group)
                .mapToDouble(i -> noise[i])
                .toArray()));
    }

    private static double[] noise(Sample sample) {
        Truth truth = sample.truth();
        Dataset data = sample.data();
        double[] noise = new double[data.size()];
        Arrays.setAll(noise, i -> {
            Truth.Line line = truth.lines()
                    .get(truth.regimes().isEmpty() ? 0 : truth.regimes().get(i));
            return data.target()[i] - line.intercept() - line.weights().dot(Vector.of(data.features(i)));
        });
        return noise;
    }

    private static double correlation(double[] a, double[] b) {
        return new PearsonsCorrelation().correlation(a, b);
    }
}
