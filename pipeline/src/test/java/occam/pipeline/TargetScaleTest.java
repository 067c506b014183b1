package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.encoding.EncodingOptions;
import occam.core.family.Family;
import occam.core.fit.Noise;
import occam.core.table.RowTable;
import occam.pipeline.model.Model;
import occam.selection.Influence;
import occam.selection.Outliers;
import occam.selection.ScaleChoice;
import occam.selection.SelectOptions;
import occam.selection.TargetScale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Numbers whose features are ranked on another scale than their own. */
class TargetScaleTest {
    private static final int ROWS = 1200;

    /** The irrelevant features are skewed relatives of x1, and so resemble its exponential. */
    private static Flawed related(long seed) {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, seed);
        Flawed.NULLS.forEach(name -> table.set(name, i -> Math.exp(0.8 * table.at("x1", i) + 0.6 * table.at(name, i))));
        return table;
    }

    private static Flawed multiplied(long seed) {
        Flawed table = related(seed);
        return table.set("y", i -> 100 * Math.exp(0.8 * table.at("x1", i) + 0.7 * table.random.nextGaussian()));
    }

    private static Flawed cauchy(long seed) {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, seed);
        return table.set("y", i -> table.at("x1", i) + Math.tan(Math.PI * table.random.nextDouble()));
    }

    /** The errors are skewed, have mean 0 and grow with x2, so any bent scale has its centre move with x2. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFeatureThatOnlyWidensSkewedErrorsIsNoEffect(boolean multiplies) {
        for (int seed = 0; seed < 4; seed++) {
            Flawed table = new Flawed(Family.GAUSSIAN, 2 * ROWS, seed);
            table.set("y", i -> {
                double sd = Math.exp((multiplies ? 0.3 : 0.6) * table.at("x2", i));
                double z = table.random.nextGaussian();
                return multiplies
                        ? Math.exp(0.5 * table.at("x1", i) + 0.7 * sd * z - 0.245 * sd * sd)
                        : table.at("x1", i) + sd * (Math.exp(z) - Math.exp(0.5));
            });
            Selection bent =
                    Occam.select(table.problem(), table.options().with("scale", multiplies ? "log" : "pulled-in"));

            assertThat(table.select().selected()).containsExactly("x1");
            assertThat(bent.inclusion().get("x2")).isGreaterThan(0.99);
        }
    }

    /** Such errors have heavy tails too. Pulled in, they would let the widest rows give effects to idle features. */
    @Test
    void featuresThatScaleWithTheErrorsAreNoEffects() {
        for (int seed = 0; seed < 6; seed++) {
            Flawed table = new Flawed(Family.GAUSSIAN, 2 * ROWS, seed);
            double[] sizes =
                    table.random.doubles(2 * ROWS).map(u -> Math.exp(4 * u)).toArray();
            IntStream.rangeClosed(1, 30)
                    .forEach(j -> table.set("x" + j, i -> sizes[i] * (2 + table.random.nextGaussian())));
            table.set("y", i -> table.at("x1", i) + sizes[i] * table.random.nextGaussian());
            Selection found = table.select();

            assertThat(scale(found)).isEmpty();
            assertThat(found.selected()).containsExactly("x1");
        }
    }

    private static Problem logged(Flawed table) {
        return table.problem().withEncoding(EncodingOptions.DEFAULTS.with("log", "y"));
    }

    private static Optional<String> scale(Selection selection) {
        return selection.scale().map(ScaleChoice::choice);
    }

    private static double slope(Selection selection) {
        return selection.average().coefficients().get("x1").mean();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void effectsThatMultiplyAreRankedAsTheNamedLogarithmRanksThem(long seed) {
        Flawed table = multiplied(seed);
        SelectOptions everyRow = table.options().with("outliers", "keep");
        Selection found = Occam.select(table.problem(), everyRow);
        Selection named = Occam.select(logged(table), everyRow);
        double mean = IntStream.range(0, ROWS)
                .mapToDouble(i -> table.at("y", i))
                .average()
                .orElseThrow();

        assertThat(scale(found)).contains("log");
        assertThat(found.selected()).containsExactly("x1");
        named.inclusion()
                .forEach((name, probability) ->
                        assertThat(found.inclusion().get(name)).isCloseTo(probability, within(1e-6)));
        assertThat(slope(found))
                .isCloseTo(mean * named.average().coefficients().get("x1").mean(), withinPercentage(1e-4));
    }

    /** Under Cauchy noise E asinh² = π²/4 and E asinh′ = 2/π, so the slope has a variance of about 6/m. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void heavyTailsHideNoFeature(long seed) {
        Selection found = cauchy(seed).select();

        assertThat(scale(found)).contains("pulled-in");
        assertThat(found.selected()).containsExactly("x1");
        assertThat(slope(found)).isCloseTo(1, within(3 * Math.sqrt(6.0 / ROWS)));
    }

    @Test
    void effectsThatAddKeepTheirScale() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        table.set("x1", i -> Math.exp(table.at("x1", i))).observe(i -> 5 + 3 * table.at("x1", i));

        assertThat(scale(table.select())).isEmpty();
    }

    @Test
    void whatIsChosenCanBeNamedBesideANamedNoise() {
        Flawed table = new Flawed(Family.GAUSSIAN, 600, 1).dependent(1, 0.95);
        table.set("y", i -> Math.exp(table.at("y", i)));
        SelectOptions serial =
                table.options().withNoise(Noise.AR1).withOutliers(Outliers.KEEP).withLinear(true);
        Selection named = Occam.select(table.problem(), serial.withScale(TargetScale.LOG));
        double[] row = new double[7];

        Occam.select(logged(table), serial)
                .inclusion()
                .forEach((name, probability) ->
                        assertThat(named.inclusion().get(name)).isCloseTo(probability, within(1e-4)));
        assertThat(named.model().mean(row))
                .isCloseTo(Occam.select(table.problem(), serial).model().mean(row), withinPercentage(1));
    }

    @Test
    void aScaleThatCannotApplyIsRefused() {
        SelectOptions log = SelectOptions.DEFAULTS.withScale(TargetScale.LOG);

        assertThatThrownBy(() -> Occam.select(cauchy(1).problem(), log)).hasMessageContaining("\"y\" goes down to -");
        assertThatThrownBy(() -> Totals.of(multiplied(1).problem()).select(log)).hasMessageContaining("needs the rows");
    }

    /** The rows are past what one pass keeps, and can be read only while the selection runs. */
    @Test
    void aLongTableIsNotReadAgainForItsModel() {
        AtomicBoolean gone = new AtomicBoolean();
        Iterable<double[]> rows = () -> {
            assertThat(gone).isFalse();
            Random random = new Random(1);
            return Stream.generate(() -> {
                        double[] row = DoubleStream.generate(random::nextGaussian)
                                .limit(21)
                                .toArray();
                        row[20] = Math.exp(0.5 * row[0] + 0.5 * row[20]);
                        return row;
                    })
                    .limit(110_000)
                    .iterator();
        };
        Selection found = Occam.select(
                new RowTable(IntStream.rangeClosed(1, 21).mapToObj(j -> "x" + j).toList(), rows), "x21");
        gone.set(true);

        assertThat(scale(found)).contains("log");
        assertThat(found.selected()).containsExactly("x1");
        assertThat(found.model().mean(new double[20])).isCloseTo(Math.exp(0.125), withinPercentage(2));
    }

    @Test
    void twoValuesAreTheSameOnAnyScale() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);

        assertThat(scale(table.set("y", i -> table.at("y", i) > 1 ? 500 : 1).select()))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"scale,own", "linear,true", "noise,scalar", "g,n"})
    void anOptionKeepsTheTargetsOwnScale(String option, String value) {
        Flawed table = multiplied(1);

        assertThat(scale(Occam.select(table.problem(), table.options().with(option, value))))
                .isEmpty();
    }

    @Test
    void theNoiseIsChosenOnTheNewScale() {
        Flawed table = new Flawed(Family.GAUSSIAN, 600, 1).dependent(1, 0.95);
        Selection found = table.set("y", i -> Math.exp(table.at("y", i))).select();

        assertThat(scale(found)).contains("log");
        assertThat(found.dependence().isSerial()).isTrue();
        assertThat(Flawed.isWrong(found)).isFalse();
    }

    @Test
    void aSavedModelForecastsTheMeanInTheTargetsUnitsWithItsOwnCurves() {
        Selection found = multiplied(1).select();
        Model model = Model.fromJson(found.model().toJson());

        assertThat(found.shapes().names()).isEmpty();
        for (double x : new double[] {-1, 0, 1}) {
            Map<String, Object> row = new HashMap<>(Map.of("x1", x));
            Flawed.NULLS.forEach(name -> row.put(name, Math.exp(0.8 * x + 0.18)));
            assertThat(model.predict(row).mean()).isCloseTo(100 * Math.exp(0.8 * x + 0.245), withinPercentage(15));
        }
    }

    @Test
    void influenceIsWeighedOnTheScaleThatRanks() {
        Flawed table = multiplied(2);
        Problem logged = logged(table);
        Influence named = Occam.select(logged, table.options())
                .withInfluence(logged)
                .influence()
                .orElseThrow();
        Influence found =
                table.select().withInfluence(table.problem()).influence().orElseThrow();

        Flawed.NULLS.forEach(name -> assertThat(found.removals().get(name).change())
                .isCloseTo(named.removals().get(name).change(), within(1e-4)));
    }

    @Test
    void aForcedFeaturesEffectIsOnTheTargetsOwnScale() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1).set("treated", i -> i % 2);
        // The treatment raises the mean by widening the spread, and leaves the logarithm's mean alone.
        table.set("y", i -> Math.exp(0.4 * table.at("x1", i) + (0.3 + 0.9 * (i % 2)) * table.random.nextGaussian()));
        Selection found =
                Occam.select(table.shuffled().problem(), table.options().withAlways(List.of("treated")));
        double difference = IntStream.range(0, ROWS)
                .mapToDouble(i -> table.at("y", i) * (i % 2 == 1 ? 2 : -2))
                .average()
                .orElseThrow();

        assertThat(scale(found)).contains("log");
        assertThat(found.effects().get("treated").mean()).isCloseTo(difference, withinPercentage(10));
    }
}
