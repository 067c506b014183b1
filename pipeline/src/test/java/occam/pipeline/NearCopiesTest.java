package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.fit.FitOptions;
import occam.core.table.MemoryTable;
import occam.selection.Coefficient;
import occam.selection.ModelAverage;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The start and end of an event, a year's seconds apart from the next but seconds from each other. */
class NearCopiesTest {
    private static final int ROWS = 500;

    private static Problem events(long seed, int noiseFeatures, double secondsInAYear) {
        Random random = new Random(seed);
        double[] start = random.doubles(ROWS)
                .map(u -> Math.rint(1.7e9 + secondsInAYear * u))
                .toArray();
        double[] length = random.ints(ROWS, 0, 100).asDoubleStream().toArray();
        MemoryTable.Builder table = MemoryTable.builder();
        for (int j = 1; j <= noiseFeatures; j++) {
            table.numbers(
                    "x" + j,
                    DoubleStream.generate(random::nextGaussian).limit(ROWS).toArray());
        }
        table.numbers("start", start)
                .numbers(
                        "end",
                        IntStream.range(0, ROWS)
                                .mapToDouble(i -> start[i] + length[i])
                                .toArray());
        table.numbers("length", length)
                .numbers(
                        "y",
                        Arrays.stream(length)
                                .map(l -> 0.2 * l + random.nextGaussian())
                                .toArray());
        return Problem.of(table.build(), "y");
    }

    @ParameterizedTest
    @CsvSource({"1, 6, exhaustive", "2, 12, exhaustive", "3, 12, bounded", "4, 60, sample"})
    void aDifferenceThatMattersIsFoundAsIfItWereAColumn(long seed, int others, String search) {
        Problem events = events(seed, others, 3e7);
        SelectOptions options = SelectOptions.DEFAULTS
                .with("search", search)
                .with("model-prior", "bernoulli:0.1")
                .with("g", "n");
        Selection near = Occam.select(events.withIgnore("length"), options);
        // The same span, in columns that are far from dependent.
        Selection plain = Occam.select(events.withIgnore("end"), options.withPriorInclusion("start", 1 - 1e-12));

        assertThat(near.selected()).contains("start", "end");
        for (int j = 1; j <= others; j++) {
            // The pair's 10⁻¹¹ is known to 10⁻⁵, and that of the fit is 30 times the noise.
            assertThat(near.inclusion().get("x" + j))
                    .isCloseTo(plain.inclusion().get("x" + j), within(search.equals("exhaustive") ? 1e-3 : 0.02));
        }
        assertThat(near.average().coefficients().get("end").mean()).isCloseTo(0.2, within(0.01));
    }

    @ParameterizedTest
    @CsvSource({"exhaustive, ''", "sample, ''", "exhaustive, start"})
    void noModelHoldsBothTimesAndTheirDifference(String search, String always) {
        for (int seed = 0; seed < 8; seed++) {
            Selection selection = Occam.select(
                    events(seed, 6, 3e7),
                    SelectOptions.DEFAULTS.with("search", search).with("always", always));

            assertThat(selection.average().topModels(1000))
                    .noneMatch(model -> model.features().containsAll(List.of("start", "end", "length")));
            assertThat(selection.inclusion().get("length")
                            + selection.inclusion().get("end"))
                    .isBetween(0.99, 1.2);
            assertThat(selection.warnings())
                    .anyMatch(warning -> warning.startsWith("Redundant") && warning.contains("length"));
        }
    }

    /** Columns that barely differ have huge, opposite weights in the few models that hold two of them. */
    @ParameterizedTest
    @CsvSource({"gaussian, 1", "gaussian, 2", "binomial, 1", "binomial, 2"})
    void sampledCoefficientsGiveTheEquationOfEnumeration(String family, long seed) {
        Random random = new Random(seed);
        double[][] x = new double[ROWS][];
        double[] y = new double[ROWS];
        for (int i = 0; i < ROWS; i++) {
            double shared = random.nextGaussian();
            x[i] = IntStream.range(0, 8)
                    .mapToDouble(j -> j < 4 ? random.nextGaussian() : shared + 1e-4 * random.nextGaussian())
                    .toArray();
            y[i] = x[i][0] + shared + random.nextGaussian() > 0 ? 1 : 0;
        }
        SelectOptions options = SelectOptions.DEFAULTS.with("family", family);
        ModelAverage exact = Occam.select(Problem.of(x, y), options.with("search", "exhaustive"))
                .average();
        ModelAverage sampled =
                Occam.select(Problem.of(x, y), options.with("search", "sample")).average();

        // The sum over the near copies is their one effect, which the data fix to about a tenth.
        assertThat(sumOfCopies(sampled)).isCloseTo(sumOfCopies(exact), withinPercentage(3));
    }

    private static double sumOfCopies(ModelAverage average) {
        return average.coefficients().values().stream()
                .skip(4)
                .mapToDouble(Coefficient::mean)
                .sum();
    }

    @Test
    void aDifferenceLostInRoundingIsNamed() {
        Problem events = events(1, 2, 3e10).withIgnore("length");

        assertThat(Occam.select(events, SelectOptions.DEFAULTS).warnings())
                .anyMatch(warning -> warning.contains("\"end\" given \"start\""));
        assertThat(Occam.fit(events, FitOptions.DEFAULTS).warnings())
                .anyMatch(warning -> warning.contains("to within rounding"));
    }

    @Test
    void forcedTimesMakeTheirDifferenceRedundant() {
        for (int seed = 0; seed < 8; seed++) {
            Problem events = events(seed, 2, 3e7);
            Regression all = Occam.fit(events, FitOptions.DEFAULTS.withAlways(List.of("start", "end", "length")));

            assertThat(all.warnings()).anyMatch(warning -> warning.contains("\"length\""));
            assertThat(all.coefficient("end").mean()).isCloseTo(0.2, within(0.01));
        }
    }

    @Test
    void everyHypothesisFitsNearCopiesWithoutHelp() {
        for (double spread : new double[] {3e6, 3e7, 1e8, 3e8, 3e9}) {
            for (String prior : List.of("scalar", "diagonal", "zellner", "full")) {
                for (String noise : List.of("scalar", "robust", "ar1", "variance:x1")) {
                    Regression fit = Occam.fit(
                            events(5, 1, spread),
                            FitOptions.DEFAULTS.with("weight-prior", prior).with("noise", noise));

                    // However the prior shares it out, a second more of the event adds 0.2.
                    assertThat(fit.coefficient("end").mean()
                                    + fit.coefficient("length").mean())
                            .as("%s %s %s", spread, prior, noise)
                            .isCloseTo(0.2, within(0.01));
                }
            }
        }
    }
}
