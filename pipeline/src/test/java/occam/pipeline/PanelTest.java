package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.core.probability.Distribution;
import occam.core.probability.LogSum;
import occam.core.stats.CrossProducts;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.pipeline.model.IntervalOf;
import occam.pipeline.model.Model;
import occam.selection.GPrior;
import occam.selection.ModelAverage;
import occam.selection.NoiseChoice;
import occam.selection.Search;
import occam.selection.SearchReport;
import occam.selection.SelectOptions;
import occam.selection.Subsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Absorbed effects, panel noise and the integral over the noise's shape, from a table to a saved model. */
class PanelTest {
    private static final List<String> NAMES = List.of("firm", "year", "a", "b", "c", "d", "y");
    private static final SelectOptions ABSORBED = SelectOptions.DEFAULTS.withAbsorb(List.of("firm", "year"));

    /** Only a matters. It and b wander within a firm as the noise does, and c and d are each firm's own if asked. */
    private static double[][] rows(int firms, int years, double rho, boolean ofFirms, long seed) {
        Random random = new Random(seed);
        List<double[]> rows = new ArrayList<>();
        for (int firm = 0; firm < firms; firm++) {
            double effect = random.nextGaussian();
            double[] state =
                    DoubleStream.generate(random::nextGaussian).limit(5).toArray();
            for (int year = 0; year < years; year++) {
                Arrays.setAll(
                        state,
                        j -> ofFirms && j > 2
                                ? state[j]
                                : rho * state[j] + Math.sqrt(1 - rho * rho) * random.nextGaussian());
                rows.add(new double[] {
                    firm, 2000 + year, state[1], state[2], state[3], state[4], effect + 0.3 * state[1] + state[0]
                });
            }
        }
        Collections.shuffle(rows, random);
        return rows.toArray(double[][]::new);
    }

    private static Problem problem(double[][] rows) {
        return Problem.of(MemoryTable.of(NAMES, rows), "y");
    }

    private static Selection forced(double[][] rows, SelectOptions options) {
        return Occam.select(
                problem(rows).with("categorical", "firm,year"), options.withAlways(List.of("firm", "year")));
    }

    private static void assertAgree(Selection actual, Map<String, Double> expected, double accuracy) {
        for (String name : List.of("a", "b", "c", "d")) {
            assertThat(actual.inclusion().get(name))
                    .as(name)
                    .isCloseTo(expected.getOrDefault(name, -1.0), within(accuracy));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"auto|0|1e-9", "scalar|0.8|1e-9", "panel:firm,year|0.8|1e-9", "auto|0.8|1e-9"})
    void absorbingSelectsAsForcingDoes(String noise, double rho, double accuracy) {
        double[][] rows = Arrays.copyOf(rows(12, 10, rho, false, 1), 110);
        Selection absorbed = Occam.select(problem(rows), ABSORBED.with("noise", noise));
        Selection forced = forced(rows, SelectOptions.DEFAULTS.with("noise", noise));
        assertAgree(absorbed, forced.inclusion(), accuracy);
        assertThat(absorbed.inclusion()).containsOnlyKeys("a", "b", "c", "d");
        assertThat(absorbed.noiseChoice().map(NoiseChoice::form))
                .isEqualTo(forced.noiseChoice().map(NoiseChoice::form))
                .isEqualTo(Optional.of(rho == 0 ? "scalar" : "panel:firm,year").filter(form -> noise.equals("auto")));
    }

    @Test
    void autoFindsTheTimeAmongTheFeatures() {
        Selection selection =
                Occam.select(problem(rows(30, 8, 0.8, false, 2)), SelectOptions.DEFAULTS.withAbsorb(List.of("firm")));
        assertThat(selection.noiseChoice().orElseThrow().form()).isEqualTo("panel:firm,year");
    }

    @Test
    void autoFindsUnevenNoiseUnderAbsorbedEffects() {
        double[][] rows = rows(30, 10, 0, false, 3);
        Random random = new Random(3);
        Arrays.stream(rows).forEach(row -> row[6] = row[0] + Math.exp(row[3]) * random.nextGaussian());
        assertThat(Occam.select(problem(rows), ABSORBED)
                        .noiseChoice()
                        .orElseThrow()
                        .form())
                .isEqualTo("variance:b");
    }

    @Test
    void aSlipIsSetAsideAndAnExtremeFirmIsNot() {
        double[][] rows = rows(60, 6, 0, false, 4);
        Arrays.stream(rows).filter(row -> row[0] == 0).forEach(row -> row[6] += 1000);
        assertThat(Occam.select(problem(rows), ABSORBED).setAside()).isEmpty();
        double[][] slipped = rows(60, 6, 0, false, 4);
        slipped[7][6] = -999;
        assertThat(Occam.select(problem(slipped), ABSORBED).setAside()).containsExactly(8L);
    }

    /** Averages the answers at each point of a grid, by the evidence of the empty model over its probability there. */
    private static Map<String, Double> bruteForce(Problem problem, Noise noise, List<String> grid) {
        Job job = Job.start(problem, noise.roles(), noise.featureColumns(), true);
        Dataset rows = job.load(Execution.SERIAL);
        double[] logs = new double[grid.size()];
        List<Map<String, Double>> answers = new ArrayList<>();
        for (String fixed : grid) {
            FittedNoise shape = Fit.of(
                            rows,
                            List.of(),
                            FitOptions.DEFAULTS.withNoise(noise).with("fix", fixed),
                            Execution.SERIAL)
                    .noise();
            CrossProducts products = shape.whitened(Execution.SERIAL);
            ModelAverage given = Subsets.search(products, SelectOptions.DEFAULTS, Execution.SERIAL);
            logs[answers.size()] =
                    Fit.of(products, List.of(), FitOptions.DEFAULTS).logEvidence()
                            - Math.log(given.sizePosterior().get(0));
            answers.add(given.inclusion());
        }
        double total = LogSum.of(logs);
        Map<String, Double> average = new HashMap<>();
        IntStream.range(0, logs.length)
                .forEach(j -> answers.get(j)
                        .forEach((name, p) -> average.merge(name, p * Math.exp(logs[j] - total), Double::sum)));
        return average;
    }

    @Test
    void rhoIsIntegratedOutAmongFewClusters() {
        List<String> grid =
                IntStream.range(0, 200).mapToObj(j -> "rho=" + (j + 0.5) / 200).toList();
        SelectOptions options = SelectOptions.DEFAULTS.withNoise(Noise.clusters("firm"));
        double moved = 0;
        for (int seed = 0; seed < 4; seed++) {
            Problem problem = problem(rows(4, 30, 0, true, seed)).withIgnore("year");
            Map<String, Double> expected = bruteForce(problem, options.noise(), grid);
            Selection selection = Occam.select(problem, options);
            assertAgree(selection, expected, 0.005);
            assertThat(selection.average().search().accuracy()).isEqualTo(SearchReport.Accuracy.INTEGRATED);
            assertAgree(Occam.select(problem, options.withSearch(Search.SAMPLE)), expected, 0.01);

            Selection textbook = Occam.select(problem, options.withG(GPrior.AUTO));
            assertThat(textbook.average().search().accuracy()).isEqualTo(SearchReport.Accuracy.CONDITIONAL);
            moved = Math.max(
                    moved, Math.abs(textbook.inclusion().getOrDefault("c", 0.0) - expected.getOrDefault("c", 0.0)));
        }
        assertThat(moved).as("what holding rho would have cost").isGreaterThan(0.03);
    }

    @Test
    void aPanelIsIntegratedOverBothItsParameters() {
        List<String> grid = IntStream.range(0, 30 * 20)
                .mapToObj(j -> "rho=" + ((j % 30 + 0.5) / 15 - 1) + ",share[firm]=" + (Math.floorDiv(j, 30) + 0.5) / 20)
                .toList();
        Problem problem = problem(rows(8, 6, 0.4, true, 1));
        Noise panel = Noise.panel("firm", "year");
        assertAgree(
                Occam.select(problem, SelectOptions.DEFAULTS.withNoise(panel)),
                bruteForce(problem, panel, grid),
                0.005);
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "scalar", "panel:firm,year", "ar1", "ar1+nugget", "robust", "kernel:c,d"})
    void aSavedModelForecastsWithEachLevelsEffect(String noise) {
        double[][] rows = rows(10, 8, 0.5, false, 5);
        Arrays.stream(rows).forEach(row -> row[6] += 10 * row[0]);
        DoubleUnaryOperator mean = firm -> Arrays.stream(rows)
                .filter(row -> row[0] == firm)
                .mapToDouble(row -> row[6])
                .average()
                .orElseThrow();
        Model model = Occam.select(problem(rows), ABSORBED.with("noise", noise)).model();
        Table fresh = MemoryTable.of(
                NAMES, new double[][] {{1, 2003, 0, 0, 0, 0, 0}, {9, 2003, 0, 0, 0, 0, 0}, {99, 2003, 0, 0, 0, 0, 0}});
        List<Distribution> forecasts = Model.fromJson(model.toJson()).predict(fresh).stream()
                .map(Optional::orElseThrow)
                .toList();
        assertThat(forecasts.stream().map(Distribution::sd))
                .isEqualTo(model.predict(fresh).stream()
                        .map(each -> each.orElseThrow().sd())
                        .toList());
        assertThat(forecasts.get(1).mean() - forecasts.get(0).mean())
                .isCloseTo(mean.applyAsDouble(9) - mean.applyAsDouble(1), within(2.5));
        assertThat(forecasts.get(0).sd()).isLessThan(2);
        Distribution level =
                model.withInterval(IntervalOf.MEAN).predict(fresh).get(1).orElseThrow();
        assertThat(level.mean()).isCloseTo(mean.applyAsDouble(9), within(1.5));
        assertThat(forecasts.get(2).mean()).isCloseTo(45, within(3.0));
        assertThat(forecasts.get(2).sd()).isBetween(25.0, 40.0);
    }

    @Test
    void compareAbsorbsUnderEveryHypothesis() {
        CompareOptions options = CompareOptions.DEFAULTS
                .withWeightPriors(WeightPrior.SCALAR)
                .withNoises(Noise.SCALAR, Noise.panel("firm", "year"))
                .with("absorb", "firm,year");
        Comparison comparison = Occam.compare(problem(rows(15, 8, 0.8, false, 6)), options);
        assertThat(comparison.models().get(0).name()).isEqualTo("scalar/panel:firm,year");
        assertThat(comparison.models()).allMatch(model -> model.model().fit().freedom() == 14 * 7);
    }
}
