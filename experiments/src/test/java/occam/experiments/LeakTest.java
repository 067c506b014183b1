package occam.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.data.Role;
import occam.core.encoding.EncodingOptions;
import occam.core.probability.Distribution;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.experiments.method.Fitted;
import occam.experiments.method.Method;
import occam.experiments.method.OccamMethods;
import occam.pipeline.Problem;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The table has gaps to impute, a category and a power, so that each fold has an encoding to learn. */
class LeakTest {
    private static final int ROWS = 60;
    private static final int CHANGED = 7;

    static Stream<Method> methods() {
        return Stream.concat(
                Methods.DEFAULTS.names().stream().map(Methods.DEFAULTS::named),
                Stream.of(
                        OccamMethods.SELECT.with("noise", "groups:kind"),
                        OccamMethods.FIT.with("noise", "ar1").with("weight-prior", "diagonal"),
                        OccamMethods.FIT.with("noise", "clusters:kind"),
                        OccamMethods.PARTITION.with("by", "order:row"),
                        OccamMethods.PARTITION.with("by", "groups:kind"),
                        OccamMethods.PARTITION.with("by", "tree")));
    }

    @ParameterizedTest
    @MethodSource("methods")
    void aTestRowChangesNoPredictionOfItsFoldButThroughItsOwnFeatures(Method method) {
        List<Forecast> plain = forecasts(method, 0, 0);
        List<Forecast> otherTarget = forecasts(method, 100, 0);
        List<Forecast> otherFeature = forecasts(method, 0, 100);

        long fold = plain.stream().filter(f -> f.row == CHANGED).findFirst().orElseThrow().fold;
        for (int i = 0; i < ROWS; i++) {
            Forecast forecast = plain.get(i);
            // In the other folds the row trains, which shows that the changes are large enough to be seen.
            assertThat(otherTarget.get(i).equals(forecast)).isEqualTo(forecast.fold == fold);
            if (forecast.fold == fold && forecast.row != CHANGED) {
                assertThat(otherFeature.get(i)).isEqualTo(forecast);
            }
        }
        assertThat(otherFeature).isNotEqualTo(plain);
    }

    private record Forecast(long fold, int row, double mean, double variance, List<String> selected) {}

    private static List<Forecast> forecasts(Method method, double targetShift, double featureShift) {
        EncodingOptions encoding = EncodingOptions.DEFAULTS
                .with("missing", "impute")
                .with("powers", "2")
                .with("ignore", "row");
        Recorder recorder = new Recorder(method, new ArrayList<>());
        Results results = Experiment.titled("")
                .withData(Data.of("d", table(targetShift, featureShift), "y").withEncoding(encoding))
                .withMethod("m", recorder)
                .withSplits(Splits.DEFAULTS.withFolds(3))
                .run(Execution.SERIAL);
        assertThat(results.failures()).as("%s", results.warnings()).isZero();
        return recorder.seen;
    }

    private static Table table(double targetShift, double featureShift) {
        Random random = new Random(1);
        double[] x = random.doubles(ROWS).toArray();
        double[] y = IntStream.range(0, ROWS)
                .mapToDouble(i -> 5 * x[i] + i % 3 + 0.3 * random.nextGaussian())
                .toArray();
        Arrays.setAll(x, i -> i % 6 == 0 ? Double.NaN : x[i]);
        y[CHANGED] += targetShift;
        x[CHANGED] += featureShift;
        return MemoryTable.builder()
                .numbers("row", IntStream.range(0, ROWS).asDoubleStream().toArray())
                .numbers("x", x)
                .labels(
                        "kind",
                        IntStream.range(0, ROWS).mapToObj(i -> "k" + i % 3).toArray(String[]::new))
                .numbers("y", y)
                .build();
    }

    /** Notes what a method predicts. A fold is known by its seed. */
    private record Recorder(Method method, List<Forecast> seen) implements Method {
        @Override
        public List<Role> roles() {
            return method.roles();
        }

        @Override
        public Fitted fit(Problem training, long seed) {
            Fitted fitted = method.fit(training, seed);
            return new Fitted() {
                @Override
                public List<Distribution> predict(Table rows) {
                    assertThat(rows.columns()).extracting(Column::name).doesNotContain("y");
                    double[] numbers = MemoryTable.copyOf(rows).numbers("row");
                    List<Distribution> all = fitted.predict(rows);
                    for (int i = 0; i < numbers.length; i++) {
                        seen.add(new Forecast(
                                seed,
                                (int) numbers[i],
                                all.get(i).mean(),
                                all.get(i).variance(),
                                selected()));
                    }
                    return all;
                }

                @Override
                public List<String> selected() {
                    return fitted.selected();
                }
            };
        }
    }
}
