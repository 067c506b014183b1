package occam.pipeline.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import occam.core.compare.Ranked;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.core.probability.Distribution;
import occam.core.probability.Exponentiated;
import occam.core.probability.StudentT;
import occam.core.table.MemoryTable;
import occam.pipeline.CompareOptions;
import occam.pipeline.Comparison;
import occam.pipeline.Hypothesis;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;

class LogarithmTest {
    private static final MemoryTable ROWS = powerLaw(300, 1, 1);
    private static final Problem LOGGED = Problem.of(ROWS, "y").with("log", "y,x");
    private static final Model MODEL = Occam.fit(LOGGED, FitOptions.DEFAULTS).model();

    /** y = unit × 2x^1.5 × log-normal noise. */
    private static MemoryTable powerLaw(int rows, long seed, double unit) {
        Random random = new Random(seed);
        double[] x = random.doubles(rows, 1, 9).toArray();
        double[] y = Arrays.stream(x)
                .map(at -> unit * 2 * Math.pow(at, 1.5) * Math.exp(0.5 * random.nextGaussian()))
                .toArray();
        return MemoryTable.builder().numbers("x", x).numbers("y", y).build();
    }

    private static double[] logs(String column) {
        return Arrays.stream(ROWS.numbers(column)).map(Math::log).toArray();
    }

    private static Problem byHand() {
        return Problem.of(
                MemoryTable.builder()
                        .numbers("x", logs("x"))
                        .numbers("y", logs("y"))
                        .build(),
                "y");
    }

    @Test
    void forecastsAreThoseOfLogarithmsTakenByHandTakenBack() {
        Distribution log = Occam.fit(byHand().with("powers", "2"), FitOptions.DEFAULTS)
                .model()
                .predict(new double[] {Math.log(4)});
        Model saved = Model.fromJson(Occam.fit(LOGGED.with("powers", "2"), FitOptions.DEFAULTS)
                .model()
                .toJson());
        Distribution forecast = saved.predict(new double[] {4});

        assertThat(forecast.quantile(0.1)).isCloseTo(Math.exp(log.quantile(0.1)), withinPercentage(1e-6));
        assertThat(forecast.mean()).isCloseTo(Math.exp(log.mean() + log.variance() / 2), withinPercentage(1e-6));
        assertThat(forecast.variance())
                .isCloseTo(Math.pow(forecast.mean(), 2) * Math.expm1(log.variance()), withinPercentage(1e-6));
        assertThat(forecast.mode()).isCloseTo(Math.exp(log.mean() - log.variance()), withinPercentage(1e-6));
        assertThat(forecast.density(20)).isCloseTo(log.density(Math.log(20)) / 20, withinPercentage(1e-6));
        assertThat(saved.encoding().layout().columns()).containsExactly("log(x)", "log(x)^2");
    }

    @Test
    void theMeanIsThatOfNewRowsAndNotTheirMedian() {
        MemoryTable fresh = powerLaw(5000, 2, 1);
        Model model = Occam.select(Problem.of(powerLaw(3000, 3, 1), "y").with("log", "x,y"), SelectOptions.DEFAULTS)
                .model();
        double total = model.predict(fresh).stream()
                .mapToDouble(row -> row.orElseThrow().mean())
                .sum();

        // The median is 12% lower.
        assertThat(total).isCloseTo(Arrays.stream(fresh.numbers("y")).sum(), withinPercentage(4));
    }

    @Test
    void heavyTailsHaveTheMomentsOfTheLogNormalWithTheSameInterval() {
        double sd = 0.3 * 4.302653 / 1.959964;

        assertThat(new Exponentiated(new StudentT(1, 0.3, 2)).mean())
                .isCloseTo(Math.exp(1 + sd * sd / 2), within(1e-5));
    }

    @Test
    void theIntervalOfTheMeanLiesAroundTheMean() {
        Distribution mean = MODEL.withInterval(IntervalOf.MEAN).predict(new double[] {4});

        assertThat(mean.mean()).isCloseTo(MODEL.predict(new double[] {4}).mean(), within(1e-9));
        assertThat(mean.quantile(0.5)).isCloseTo(mean.mean(), withinPercentage(0.1));
    }

    @Test
    void transformingGivesWhatTheCoefficientMultiplies() {
        assertThat(MODEL.transformer().columns()).containsExactly("log(x)");
        assertThat(MODEL.transformer().transform(new double[] {4})[0]).isCloseTo(Math.log(4), within(1e-15));
        assertThat(MODEL).hasToString("Model of log(y) ~ log(x) (fit, 300 rows)");
    }

    @Test
    void aValueWithoutALogarithmIsRefusedInTrainingAndNotScoredLater() {
        MemoryTable zero = MemoryTable.builder()
                .numbers("x", 1, 0, -3, Double.NaN)
                .numbers("y", 1, 2, -1, 4)
                .build();

        assertThatThrownBy(() -> Occam.fit(Problem.of(zero, "y").with("log", "x"), FitOptions.DEFAULTS))
                .hasMessageContaining("\"x\", data row 2", "no logarithm");
        assertThatThrownBy(() -> Occam.fit(Problem.of(zero, "y").with("log", "y"), FitOptions.DEFAULTS))
                .hasMessageContaining("\"y\", data row 3", "no logarithm");
        assertThatThrownBy(() -> Homes.model("log", "district"))
                .hasMessageContaining("\"district\" is not read as numbers");
        assertThat(MODEL.predict(zero)).map(Optional::isPresent).containsExactly(true, false, false, true);
        assertThatThrownBy(() -> MODEL.predict(new double[] {-1})).hasMessageContaining("no logarithm");
    }

    @Test
    void comparingFindsTheScaleWithTheJacobian() {
        CompareOptions one =
                CompareOptions.DEFAULTS.withWeightPriors(WeightPrior.SCALAR).withNoises(Noise.SCALAR);
        Comparison comparison = Occam.compare(LOGGED, one);
        double expected = Occam.fit(byHand(), FitOptions.DEFAULTS).logEvidence()
                - Arrays.stream(logs("y")).sum() * 299 / 300;

        assertThat(comparison.best().name()).isEqualTo("log(y)/scalar/scalar");
        assertThat(comparison.best().model().logEvidence()).isCloseTo(expected, within(1e-6));
        assertThat(comparison.model().predict(new double[] {4}).mean())
                .isCloseTo(MODEL.predict(new double[] {4}).mean(), within(1e-6));
        assertThat(Occam.compare(Problem.of(Homes.table(120, 1), "price").with("log", "price"), one)
                        .best()
                        .model()
                        .target())
                .isEqualTo("price");
    }

    @Test
    void theOddsOfTheScalesDoNotDependOnTheTargetsUnit() {
        CompareOptions forced = CompareOptions.DEFAULTS.with("always", "x").withWeightPriors(WeightPrior.SCALAR);
        for (CompareOptions options : List.of(CompareOptions.DEFAULTS, forced)) {
            Comparison one = Occam.compare(Problem.of(powerLaw(40, 4, 1), "y").with("log", "y"), options);
            Comparison other =
                    Occam.compare(Problem.of(powerLaw(40, 4, 1000), "y").with("log", "y"), options);

            for (Ranked<Hypothesis> model : one.models()) {
                String first = one.best().name();
                assertThat(other.ranking().bayesFactor(model.name(), first).log())
                        .isCloseTo(
                                one.ranking().bayesFactor(model.name(), first).log(), within(1e-3));
            }
        }
    }
}
