package occam.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Term;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Data that trips other tools up. */
class AwkwardDataTest {
    private final Random random = new Random(11);

    /** Multiples of 2⁻¹⁰, so that adding 10⁹ loses nothing. */
    private final double[][] x = Arrays.stream(Problems.gaussian(60, 6, random))
            .map(row -> Arrays.stream(row)
                    .map(value -> Math.rint(1024 * value) / 1024)
                    .toArray())
            .toArray(double[][]::new);

    private final double[] y = Problems.target(x, row -> 2 * row[0] + 0.35 * row[1] + random.nextGaussian());

    private ModelAverage select() {
        return Problems.select(x, y, SelectOptions.DEFAULTS);
    }

    private ModelAverage after(Search search, Consumer<double[]> change) {
        Arrays.stream(x).forEach(change);
        return Problems.select(x, y, SelectOptions.DEFAULTS.withSearch(search));
    }

    private static void assertSame(Map<String, Double> actual, Map<String, Double> expected) {
        expected.forEach(
                (feature, probability) -> assertThat(actual.get(feature)).isCloseTo(probability, within(1e-12)));
    }

    @Test
    void unitsAndOriginsChangeNoProbability() {
        ModelAverage before = select();
        Arrays.setAll(y, i -> 1e6 * y[i]);

        ModelAverage after = after(Search.AUTO, row -> {
            row[0] *= 1e-9;
            row[1] += 1e9;
        });

        assertSame(after.inclusion(), before.inclusion());
        assertThat(after.coefficients().get("x1").sd()
                        / before.coefficients().get("x1").sd())
                .isCloseTo(1e15, within(1e6));
    }

    @Test
    void theOrderOfTheColumnsChangesNoProbability() {
        double[][] reversed = new double[x.length][6];
        for (int i = 0; i < x.length; i++) {
            double[] row = x[i];
            Arrays.setAll(reversed[i], j -> row[5 - j]);
        }
        List<String> names = new ArrayList<>(select().layout().termNames());
        Collections.reverse(names);

        ModelAverage other =
                Problems.select(Dataset.of(Layout.numeric("y", names), reversed, y), SelectOptions.DEFAULTS);

        assertSame(other.inclusion(), select().inclusion());
    }

    @Test
    void aConstantColumnIsSetAsideAndChangesNothing() {
        double[][] fewer = Arrays.stream(x).map(row -> Arrays.copyOf(row, 5)).toArray(double[][]::new);

        ModelAverage average = after(Search.AUTO, row -> row[5] = 0.1);

        assertThat(average.warnings()).containsExactly("Set aside as constant: \"x6\".");
        assertThat(average.inclusion()).containsEntry("x6", 0.0);
        assertSame(
                average.inclusion(),
                Problems.select(fewer, y, SelectOptions.DEFAULTS).inclusion());
    }

    @ParameterizedTest
    @EnumSource
    void identicalStrongColumnsShareTheirProbabilityAndOneIsSaidToBeNeeded(Search search) {
        ModelAverage average = after(search, row -> row[5] = row[0]);

        double tolerance = search == Search.SAMPLE ? 0.01 : 1e-9;
        assertThat(average.inclusion().get("x1")).isCloseTo(0.5, within(tolerance));
        assertThat(average.inclusion().get("x6")).isCloseTo(0.5, within(tolerance));
        assertThat(average.topModels(100)).noneMatch(model -> model.features().containsAll(Problems.names(1, 6)));
        assertThat(average.substitutes()).singleElement().satisfies(set -> {
            assertThat(set.features()).containsExactlyInAnyOrder("x1", "x6");
            assertThat(set.probability()).isGreaterThan(0.999);
        });
    }

    @ParameterizedTest
    @EnumSource
    void aSumNeverEntersWithBothItsParts(Search search) {
        ModelAverage average = after(search, row -> row[2] = row[0] + row[1]);

        assertThat(average.topModels(100)).noneMatch(model -> model.features().containsAll(Problems.names(1, 2, 3)));
        assertThat(average.coefficients().values()).allMatch(c -> Math.abs(c.mean()) < 3 && c.sd() < 3);
    }

    @Test
    void aConstantTargetIsAnError() {
        Arrays.fill(y, 0.3);

        assertThatThrownBy(this::select)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("is constant");
    }

    @ParameterizedTest
    @EnumSource
    void theSmallestExactFitWinsAndIsCalledALeak(Search search) {
        Arrays.setAll(y, i -> 1 + x[i][1] - 2 * x[i][3]);

        ModelAverage average = after(search, row -> {});

        assertThat(average.best().features()).isEqualTo(Problems.names(2, 4));
        assertThat(average.best().logBayesFactor()).isFinite();
        assertThat(average.coefficients().get("x4").mean()).isCloseTo(-2, within(1e-6));
        assertThat(average.warnings()).singleElement().asString().contains("leaks");
    }

    @ParameterizedTest
    @EnumSource
    void oneFeatureHasTheOddsOfItsBayesFactor(Search search) {
        double[][] one = Arrays.stream(x).map(row -> new double[] {row[1]}).toArray(double[][]::new);

        ModelAverage average = Problems.select(one, y, SelectOptions.DEFAULTS.withSearch(search));

        double odds = Math.exp(average.topModels().stream()
                .mapToDouble(RankedModel::logBayesFactor)
                .sum());
        assertThat(average.inclusion().get("x1")).isCloseTo(odds / (1 + odds), within(1e-12));
    }

    @Test
    void threeRowsAreTooFew() {
        assertThatThrownBy(() -> Problems.select(Arrays.copyOf(x, 3), Arrays.copyOf(y, 3), SelectOptions.DEFAULTS))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("at least 4 rows");
    }

    @ParameterizedTest
    @EnumSource
    void manyRowsWithACloseFitDoNotOverflow(Search search) {
        double[][] big = Problems.gaussian(20_000, 22, random);
        double[] target = Problems.target(big, row -> 2 * row[0] + 2 * row[1] - row[2] + random.nextGaussian());

        ModelAverage average = Problems.select(big, target, SelectOptions.DEFAULTS.withSearch(search));

        assertThat(average.best().features()).isEqualTo(Problems.names(1, 2, 3));
        // From least squares in numpy, over the models with up to five features more.
        assertThat(average.best().logBayesFactor()).isCloseTo(22_999.566635, within(1e-6));
        assertThat(average.best().probability())
                .isCloseTo(0.695618, within(1e-6 + 3 * average.search().error()));
        assertThat(average.coefficients().get("x3").mean()).isCloseTo(-1, within(0.03));
        assertThat(average.coefficients().get("x3").sd()).isCloseTo(1 / Math.sqrt(20_000), within(3e-4));
    }

    @ParameterizedTest
    @EnumSource
    void sixCopiesOfOneColumnOnFiveRowsGiveNoPerfectFit(Search search) {
        Arrays.stream(x).forEach(row -> Arrays.fill(row, row[0]));

        ModelAverage average =
                Problems.select(Arrays.copyOf(x, 5), Arrays.copyOf(y, 5), SelectOptions.DEFAULTS.withSearch(search));

        assertThat(average.topModels(100))
                .hasSize(7)
                .allMatch(model -> model.features().size() <= 1);
        assertThat(average.rSquared()).isLessThan(0.999);
    }

    @Test
    void featuresThatShareAColumnCanEnterTogether() {
        Arrays.stream(x).forEach(row -> row[3] = row[1]);
        Arrays.setAll(y, i -> y[i] + 2 * x[i][2]);
        Layout layout = new Layout(
                "y",
                List.of(
                        new Term("a", List.of("a1", "a2"), List.of()),
                        new Term("b", List.of("b1", "b2"), List.of()),
                        Term.numeric("c"),
                        Term.numeric("d")),
                List.of());
        RandomProblem problem = new RandomProblem(x, y, layout, SelectOptions.DEFAULTS);

        ModelAverage average = Problems.select(problem.statistics(), problem.options());

        assertThat(average.best().features()).containsExactly("a", "b");
        assertThat(average.inclusion().get("c")).isCloseTo(problem.plainly().means().inclusion[2], within(1e-12));
    }
}
