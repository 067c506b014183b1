package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.encoding.Missing;
import occam.core.fit.FitOptions;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.table.Table;
import occam.datasets.Tables;
import occam.pipeline.model.CsvExport;
import occam.pipeline.model.Model;
import occam.selection.RankedModel;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NonlinearTest {
    private static double friedman(double[] x) {
        return 10 * Math.sin(Math.PI * x[0] * x[1]) + 20 * Math.pow(x[2] - 0.5, 2) + 10 * x[3] + 5 * x[4];
    }

    private static double[][] uniform(int seed, int rows, int columns) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] x = new double[rows][];
        Arrays.setAll(x, row -> random.doubles(columns).toArray());
        return x;
    }

    private static double[] noisy(double[][] x, ToDoubleFunction<double[]> truth) {
        SplittableRandom random = new SplittableRandom(Arrays.hashCode(x[0]));
        return Arrays.stream(x)
                .mapToDouble(row -> truth.applyAsDouble(row) + random.nextGaussian())
                .toArray();
    }

    private static Problem problem(int seed, int rows, int columns, ToDoubleFunction<double[]> truth) {
        double[][] x = uniform(seed, rows, columns);
        return Problem.of(x, noisy(x, truth));
    }

    private static Selection nonlinear(Problem problem) {
        return Occam.select(problem.with("nonlinear", "true"), SelectOptions.DEFAULTS);
    }

    @Test
    void findsFriedmansColumnsAndTakesNoCurveForUnevenNoise() {
        Selection found = nonlinear(problem(1, 500, 20, NonlinearTest::friedman));
        assertThat(found.selected()).contains("curve(x3)", "x1:x2").doesNotContain("curve(x4)", "curve(x5)");
        assertThat(found.encoding().inputsOf(found.selected())).containsExactly("x1", "x2", "x3", "x4", "x5");
        assertThat(found.model().provenance().options()).containsEntry("noise-chosen", "scalar");
        assertThat(found.warnings()).isEmpty();
    }

    /** The dense Gaussian density, integrated over τ on a grid, owes nothing to the searches' algebra. */
    @Test
    void aCurvesOddsAreThoseOfTheDenseDensity() {
        double[][] x = uniform(4, 60, 1);
        double[] y = noisy(x, row -> 9 * Math.pow(row[0] - 0.5, 2));
        Problem problem = Problem.of(x, y).with("curves", "x1");
        Selection found = Occam.select(
                problem, SelectOptions.DEFAULTS.with("always", "x1").with("noise", "scalar"));
        Dataset rows = found.encoding().design(problem.table(), Missing.DROP).load(Execution.SERIAL);
        double odds = 0;
        for (double log = -15; log < 10; log += 0.05) {
            double tau = Math.exp(log);
            odds += 0.05 * tau / Math.pow(1 + tau, 2) * Math.exp(logDensity(rows, tau) - logDensity(rows, 0));
        }
        Curvature form = Objects.requireNonNull(found.curvature().get("x1"));
        assertThat(form.curved() / form.straight()).isCloseTo(odds, withinPercentage(1));
        assertThat(form.out()).isZero();
    }

    /** A huge variance stands for the flat prior of the intercept and the line. */
    private static double logDensity(Dataset rows, double tau) {
        Cholesky covariance = Dense.factor(rows.size(), (i, j) -> {
            double sum = (i == j ? 1 : 0) + 1e6 * (1 + rows.column(0)[i] * rows.column(0)[j]);
            for (int c = 1; c < rows.layout().width(); c++) {
                sum += tau * rows.column(c)[i] * rows.column(c)[j];
            }
            return sum;
        });
        double[] z = covariance.solveLower(rows.target());
        return -covariance.logDeterminant() / 2 - (rows.size() - 2) / 2.0 * Math.log(Vector.dot(z, z, z.length));
    }

    @Test
    void aPairNeedsNoParentsAndPaysForAllThePairs() {
        Selection found = nonlinear(problem(2, 300, 12, x -> 14 * (x[3] - 0.5) * (x[8] - 0.5)));
        assertThat(found.selected()).contains("x4:x9").doesNotContain("x4");
        assertThat(found.encoding().inputsOf(found.selected())).containsExactly("x4", "x9");
        assertThat(found.columnInclusion().get("x9")).isGreaterThan(0.99);
        Selection weak = Occam.select(
                problem(2, 300, 12, x -> 4 * (x[3] - 0.5) * (x[8] - 0.5)).with("nonlinear", "true"),
                SelectOptions.DEFAULTS);
        Map<List<String>, Double> logPriors = new HashMap<>();
        weak.average()
                .topModels(1024)
                .forEach(model ->
                        logPriors.put(model.features(), Math.log(model.probability()) - model.logBayesFactor()));
        assertThat(logPriors.getOrDefault(List.of(), 0.0) - logPriors.getOrDefault(List.of("x4:x9"), 0.0))
                .isCloseTo(Math.log(12 * 11 / 2.0), within(1e-6));
    }

    @Test
    void aColumnsProbabilityIsThatOfTheModelsWhichUseIt() {
        Problem problem = problem(3, 60, 3, x -> 5 * (x[0] - 0.5) * (x[1] - 0.5))
                .with("interactions", "x1:x2")
                .with("curves", "x1,x3");
        for (String heredity : List.of("strong", "none")) {
            Selection found = Occam.select(
                    problem, SelectOptions.DEFAULTS.with("heredity", heredity).with("top", "100"));
            assertThat(found.columnInclusion()).containsOnlyKeys("x1", "x2", "x3");
            found.columnInclusion()
                    .forEach((column, probability) -> assertThat(probability)
                            .isCloseTo(
                                    found.topModels().stream()
                                            .filter(model -> String.join(" ", model.features())
                                                    .contains(column))
                                            .mapToDouble(RankedModel::probability)
                                            .sum(),
                                    within(1e-6)));
        }
    }

    @Test
    void unitsAndThreadsChangeNothing() {
        double[][] x = uniform(5, 150, 5);
        double[] y = noisy(x, NonlinearTest::friedman);
        Selection plain = nonlinear(Problem.of(x, y));
        double[][] moved = Arrays.stream(x)
                .map(row -> new double[] {row[0] * 1e-6, row[1] + 1e6, -3e5 * row[2], row[3], row[4]})
                .toArray(double[][]::new);
        Selection other = nonlinear(
                Problem.of(moved, Arrays.stream(y).map(value -> value * 1e6).toArray())
                        .withExecution(Execution.SERIAL));
        assertThat(other.inclusion().keySet()).isEqualTo(plain.inclusion().keySet());
        plain.inclusion()
                .forEach((term, probability) ->
                        assertThat(other.inclusion().get(term)).isCloseTo(probability, within(1e-4)));
    }

    @Test
    void linearDataGetFewCurvesOrPairs() {
        long extra = 0;
        for (int seed = 0; seed < 20; seed++) {
            Problem problem = problem(seed, 150, 6, x -> 4 * (x[0] - x[1]));
            extra += nonlinear(problem).selected().stream()
                    .filter(term -> !term.matches("x\\d"))
                    .count();
            assertThat(Occam.select(problem, SelectOptions.DEFAULTS).warnings()).isEmpty();
        }
        assertThat(extra).isLessThanOrEqualTo(2);
    }

    @Test
    void aSavedModelPredictsTheSameAndExtrapolatesAsALine() {
        Model model = nonlinear(problem(7, 300, 5, NonlinearTest::friedman)).model();
        Model loaded = Model.fromJson(model.toJson());
        assertThat(loaded.encoding()).isEqualTo(model.encoding());
        for (double[] row : uniform(8, 10, 5)) {
            assertThat(loaded.predict(row).mean())
                    .isEqualTo(model.predict(row).mean())
                    .isCloseTo(friedman(row), within(2.0));
        }
        double[] far = DoubleStream.of(2, 3, 4)
                .map(x1 -> loaded.predict(new double[] {x1, 0.3, 0.5, 0.5, 0.5}).mean())
                .toArray();
        assertThat(far[1] - far[0]).isCloseTo(far[2] - far[1], within(1e-8));
    }

    @Test
    void datesAndCategoriesTakePart(@TempDir Path folder) throws IOException {
        SplittableRandom random = new SplittableRandom(9);
        StringBuilder text = new StringBuilder("start,shop,heat,dust,y\n");
        for (int row = 0; row < 1500; row++) {
            LocalDateTime start = LocalDateTime.of(2023, 1, 1, 0, 0).plusHours(random.nextInt(17_000));
            int shop = random.nextInt(3);
            double heat = random.nextGaussian();
            double y = (start.getHour() == 8 ? 5 : 0)
                    + (start.getDayOfWeek() == DayOfWeek.SUNDAY ? 2 + heat : 0)
                    + (shop - 1) * heat
                    + random.nextGaussian();
            text.append(start + "," + "abc".charAt(shop) + "," + heat + "," + random.nextInt(9) + "," + y + "\n");
        }
        Table table = Tables.read(Files.writeString(folder.resolve("rides.csv"), text));
        Selection found = nonlinear(Problem.of(table, "y"));
        assertThat(found.selected())
                .contains("hour(start)", "weekday(start)", "shop:heat", "weekday(start):heat")
                .doesNotContain("month(start)", "dust");
        Model model = Model.fromJson(found.model().toJson());
        Map<String, Object> sundayMorning = Map.of("start", "2031-06-01 08:00", "shop", "c", "heat", 1, "dust", 4);
        assertThat(model.best().predict(sundayMorning).mean()).isCloseTo(9, within(0.7));

        StringBuilder out = new StringBuilder();
        CsvExport.of(table).withPass(List.of("y", "shop")).originalColumns(model, out);
        String[] first = text.toString().lines().toList().get(1).split(",", -1);
        assertThat(out.toString().lines().limit(2))
                .containsExactly("y,shop,start,heat", String.join(",", first[4], first[1], first[0], first[2]));
    }

    @Test
    void aCurveWithoutAnInterceptPassesThroughTheOrigin() {
        Problem problem = problem(10, 100, 1, x -> 20 * x[0] * x[0]).with("curves", "x1");
        Model model =
                Occam.fit(problem, FitOptions.DEFAULTS.withIntercept(false)).model();
        assertThat(model.predict(new double[] {0}).mean()).isCloseTo(0, within(1e-9));
        assertThat(model.predict(new double[] {0.5}).mean()).isCloseTo(5, within(0.7));
    }

    @Test
    void refusesWhatMakesNoSense() {
        Problem flags = Problem.of(new double[][] {{0}, {1}, {0}, {1}, {1}}, new double[] {1, 2, 3, 4, 6});
        assertThatThrownBy(() -> Occam.select(flags.with("curves", "x1"), SelectOptions.DEFAULTS))
                .hasMessageContaining("has no curve");
        Problem screened = flags.with("nonlinear", "true");
        assertThatThrownBy(() -> Occam.fit(screened, FitOptions.DEFAULTS)).hasMessageContaining("is for select");
        assertThatThrownBy(() -> Occam.select(screened, SelectOptions.DEFAULTS.withIntercept(false)))
                .hasMessageContaining("needs an intercept");
    }

    /** The pair tells the middle class from the outer two, so the classes' codes do not move with it. */
    @Test
    void eachClassIsScreened() {
        double[][] x = uniform(11, 600, 4);
        SplittableRandom random = new SplittableRandom(11);
        double[] y = Arrays.stream(noisy(x, row -> 20 * (row[1] - 0.5) * (row[3] - 0.5)))
                .map(score -> score > 0 ? 1 : 2 * random.nextInt(2))
                .toArray();
        Selection found = Occam.select(
                Problem.of(x, y).with("nonlinear", "true"), SelectOptions.DEFAULTS.with("family", "multinomial"));
        assertThat(found.selected()).contains("x2:x4");
    }
}
