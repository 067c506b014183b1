package occam.pipeline.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Words;
import occam.core.encoding.Extents;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.probability.Distribution;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.pipeline.Analysis;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Regression;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServingTest {
    private static final MemoryTable TRAINING = Homes.table(120, 1);
    private static final Model HOMES = Homes.model();
    private static final Model NORMAL = Occam.fit(TRAINING, "price").model();

    private static Map<String, Object> home(Object area, String district) {
        return Map.of("area", area, "district", district, "garden", true, "floor", 2);
    }

    @Test
    void extentsAreThoseOfAllTheBatches() {
        MemoryTable many = Homes.table(20_000, 5);
        Extents extents = Occam.fit(Problem.of(many, "price").withFeatures("area"), FitOptions.DEFAULTS)
                .model()
                .encoding()
                .extents();
        double[] area = many.numbers("area");

        assertThat(extents.means().get(0))
                .isCloseTo(Arrays.stream(area).average().orElseThrow(), within(1e-9));
        assertThat(extents.sd().get(0)).isCloseTo(Math.sqrt(variance(area)), within(1e-9));
        assertThat(extents.min().get(1))
                .isEqualTo(Arrays.stream(many.numbers("price")).min().orElseThrow());
        assertThat(extents.max().get(1))
                .isEqualTo(Arrays.stream(many.numbers("price")).max().orElseThrow());
    }

    private static double variance(double[] values) {
        double mean = Arrays.stream(values).average().orElseThrow();
        return Arrays.stream(values).map(value -> Math.pow(value - mean, 2)).sum() / (values.length - 1);
    }

    @Test
    void aMissingNumberAddsItsVarianceTimesItsSquaredSlope() {
        double[] area = TRAINING.numbers("area");
        Distribution typical = NORMAL.predict(home(Arrays.stream(area).average().orElseThrow(), "north"));
        double slope = NORMAL.combination(Map.of("area", 1.0)).mean();
        Forecast guess = NORMAL.forecast(home("", "north"));

        assertThat(guess.missing()).containsExactly("area");
        assertThat(guess.distribution().mean()).isCloseTo(typical.mean(), within(1e-9));
        assertThat(guess.distribution().variance())
                .isCloseTo(typical.variance() + slope * slope * variance(area), withinPercentage(1e-9));
    }

    @ParameterizedTest
    @ValueSource(strings = {"area", "district", "area,district,garden", "unseen"})
    void intervalsCoverRowsWithGuessedCells(String blanked) {
        Model model = Model.fromJson(Homes.model("powers", "area:2").toJson());
        List<Map<String, Object>> rows = Homes.named(Homes.table(300, 3));
        long covered = rows.stream()
                .filter(row -> {
                    Words.list(blanked)
                            .forEach(column -> row.put(
                                    column.equals("unseen") ? "district" : column,
                                    column.equals("unseen") ? "west" : ""));
                    return model.predict(row).interval(0.95).contains((Double) row.get("price"));
                })
                .count();

        assertThat(covered).isGreaterThanOrEqualTo(279);
        assertThat(model.predict(rows.get(0)).variance()).isLessThan(1.2 * variance(TRAINING.numbers("price")));
    }

    @Test
    void aFarRowIsFlaggedOnEveryPath() {
        Model plain = Homes.model("features", "area");
        StringBuilder out = new StringBuilder();
        Table rows =
                MemoryTable.builder().numbers("area", 150, 400, Double.NaN, -20).build();

        assertThat(plain.forecast(new double[] {150}).isOutside()).isFalse();
        assertThat(plain.forecast(new double[] {400}).outside()).containsExactly("area");
        assertThat(HOMES.forecast(home(400, "north")).outside()).containsExactly("area");
        assertThat(CsvExport.of(rows).flaggedPredictions(plain, 0.95, out).warnings())
                .anyMatch(warning -> warning.matches("2 of 4 rows lie far outside.*data row 2.*"));
        assertThat(out.toString().lines())
                .map(line -> line.substring(line.lastIndexOf(',') + 1))
                .containsExactly("flags", "", "outside:area", "missing:area", "outside:area");
    }

    @Test
    void theMeanLacksOnlyTheNoise() {
        Regression regression = Occam.fit(TRAINING, "price");
        Distribution row = regression.model().predict(home(80, "north"));
        Distribution mean = regression.model().withInterval(IntervalOf.MEAN).predict(home(80, "north"));

        assertThat(mean.mean()).isCloseTo(row.mean(), within(1e-9));
        assertThat(row.variance() - mean.variance())
                .isCloseTo(1 / regression.fit().noise().precision(), within(1e-8));
    }

    @Test
    void aCombinationHasTheCovarianceOfItsCoefficients() {
        Regression regression = Occam.fit(TRAINING, "price");
        Fit fit = regression.fit();
        Distribution gap = regression.model().combination(Map.of("district=north", 1.0, "district=south", -1.0));

        assertThat(gap.mean())
                .isCloseTo(fit.coefficient(1).mean() - fit.coefficient(2).mean(), within(1e-9));
        assertThat(gap.variance())
                .isCloseTo(fit.covariance(1, 1) + fit.covariance(2, 2) - 2 * fit.covariance(1, 2), within(1e-9));
        assertThat(regression.model().combination(1, Map.of()).sd())
                .isCloseTo(fit.intercept().sd(), within(1e-9));
    }

    @Test
    void aSelectionPoolsACombinationOverItsSubsets() {
        Selection selection = Occam.select(TRAINING, "price");
        Distribution floor = selection.combination(Map.of("floor", 2.0));

        assertThat(floor.massAt(0)).isCloseTo(1 - selection.inclusion().get("floor"), within(1e-9));
        assertThat(floor.sd())
                .isCloseTo(2 * selection.average().coefficients().get("floor").sd(), withinPercentage(1e-4));
    }

    @Test
    void aSerializedModelPredictsTheSameAndKeepsItsMode() throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(HOMES.strict());
        }
        Model back = (Model) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        assertThat(back.isStrict()).isTrue();
        assertThat(back.predict(home(80, "north")).sd())
                .isEqualTo(HOMES.predict(home(80, "north")).sd());
        assertThat(back).hasToString(HOMES.toString());
    }

    @Test
    void aMissingNumberIsGuessedFromItsNearCopies() {
        Random random = new Random(1);
        double[][] x = Stream.generate(() -> {
                    double level = random.nextGaussian();
                    double tilt = random.nextGaussian();
                    return IntStream.range(0, 5)
                            .mapToDouble(j -> level + 0.01 * j * tilt + 0.001 * random.nextGaussian())
                            .toArray();
                })
                .limit(600)
                .toArray(double[][]::new);
        double[] y = Arrays.stream(x)
                .mapToDouble(row -> 25 * (row[4] - row[0]) + 0.1 * random.nextGaussian())
                .toArray();
        Problem problem = Problem.of(Arrays.copyOf(x, 300), Arrays.copyOf(y, 300));

        for (Analysis analysis :
                List.of(Occam.fit(problem, FitOptions.DEFAULTS), Occam.select(problem, SelectOptions.DEFAULTS))) {
            Model model = Model.fromJson(analysis.model().toJson());
            double squares = 0;
            double standardised = 0;
            for (int i = 300; i < 600; i++) {
                double[] row = x[i].clone();
                row[i % 5] = Double.NaN;
                row[(i + 1) % 5] = Double.NaN;
                Distribution forecast = model.predict(row);
                squares += Math.pow(y[i] - forecast.mean(), 2) / 300;
                standardised += Math.pow((y[i] - forecast.mean()) / forecast.sd(), 2) / 300;
            }
            // The target's sd is 1, and a mean in place of either end would cost 25.
            assertThat(Math.sqrt(squares)).isLessThan(0.2);
            assertThat(standardised).isBetween(0.7, 1.3);
        }
    }

    @Test
    void aGuessIsTheRegressionOnTheKnownNumber() {
        Random random = new Random(2);
        double[][] x = DoubleStream.generate(random::nextGaussian)
                .limit(50)
                .mapToObj(a -> new double[] {a, 3 + 2 * a + random.nextGaussian()})
                .toArray(double[][]::new);
        double[] y = Arrays.stream(x)
                .mapToDouble(row -> row[0] - row[1] + random.nextGaussian())
                .toArray();
        Model model = Occam.fit(Problem.of(x, y), FitOptions.DEFAULTS).model();
        Problem second = Problem.of(
                Arrays.stream(x).map(row -> new double[] {row[0]}).toArray(double[][]::new),
                Arrays.stream(x).mapToDouble(row -> row[1]).toArray());
        double expected = Occam.fit(second, FitOptions.DEFAULTS.with("always", "x1"))
                .model()
                .predict(new double[] {1.5})
                .mean();

        assertThat(model.predict(new double[] {1.5, Double.NaN}).mean())
                .isCloseTo(model.predict(new double[] {1.5, expected}).mean(), within(1e-9));
    }
}
