package occam.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import occam.core.predict.LinearPosterior;
import occam.core.predict.NewRow;
import occam.core.predict.PooledPredictor;
import occam.core.probability.Distribution;
import org.junit.jupiter.api.Test;

/** Every summary against a sum over the list of all 256 models. */
class ModelAverageTest {
    private final Random random = new Random(8);
    private final double[][] x = Problems.gaussian(40, 8, random);
    private final double[] y =
            Problems.target(x, row -> 1 + row[0] - 0.4 * row[1] + 0.3 * row[2] + random.nextGaussian());
    private final ModelAverage average = Problems.select(x, y, SelectOptions.DEFAULTS);
    private final List<RankedModel> all = average.topModels(256);

    private double mean(ToDoubleFunction<RankedModel> value) {
        return all.stream()
                .mapToDouble(model -> model.probability() * value.applyAsDouble(model))
                .sum();
    }

    private double probability(Predicate<List<String>> event) {
        return mean(model -> event.test(model.features()) ? 1 : 0);
    }

    private double below(double value) {
        return mean(model -> model.features().contains("x2")
                ? average.posterior(model.features()).coefficient(1).cumulative(value)
                : value >= 0 ? 1 : 0);
    }

    @Test
    void theWindowTheMedianModelAndTheSizesFollowTheirDefinitions() {
        assertThat(average.occamsWindow(20))
                .isEqualTo(all.stream()
                        .filter(model -> 20 * model.probability() >= all.get(0).probability())
                        .toList());
        assertThat(average.medianModel())
                .isEqualTo(average.layout().termNames().stream()
                        .filter(name -> probability(model -> model.contains(name)) >= 0.5)
                        .toList());
        assertThat(average.sizePosterior().get(2)).isCloseTo(probability(model -> model.size() == 2), within(1e-12));
    }

    /** Models below 1e-9 are left out of the pool, and there are at most 256 of them. */
    @Test
    void aCoefficientIsAMixtureWithAPointMassAtZero() {
        Distribution pooled = average.pooled().coefficient("x2");
        Coefficient moments = average.coefficients().get("x2");
        double inclusion = average.inclusion().get("x2");

        assertThat(pooled.massAt(0)).isCloseTo(1 - inclusion, within(1e-12));
        assertThat(pooled.mean()).isCloseTo(moments.mean(), within(1e-6));
        assertThat(Math.sqrt(pooled.variance())).isCloseTo(moments.sd(), within(1e-6));
        assertThat(below(pooled.quantile(0.025))).isCloseTo(0.025, within(1e-6));
        assertThat(average.pooled().probabilityPositive("x2")).isCloseTo((1 - below(0)) / inclusion, within(1e-6));
        assertThat(moments.meanIfIncluded()).isCloseTo(moments.mean() / inclusion, within(1e-12));
    }

    @Test
    void jointnessCountsTheModelsWithBoth() {
        assertThat(average.pooled().jointness("x2", "x3").both())
                .isCloseTo(probability(model -> model.contains("x2") && model.contains("x3")), within(1e-6));
    }

    @Test
    void theForecastIsTheMixtureOfTheModelsForecasts() {
        NewRow row = NewRow.of(x[0]);
        double linear = average.intercept();
        for (int j = 0; j < 8; j++) {
            linear += x[0][j] * average.coefficients().get("x" + (j + 1)).mean();
        }

        Distribution forecast = average.pooled().predict(x[0]);

        assertThat(forecast.mean()).isCloseTo(linear, within(1e-6));
        assertThat(forecast.cumulative(2))
                .isCloseTo(
                        mean(model ->
                                average.posterior(model.features()).predict(row).cumulative(2)),
                        within(1e-6));
    }

    @Test
    void theStoredModelsStandForThePosteriorEvenWhenTheyHoldLittleOfIt() {
        ModelAverage growth =
                Problems.select(Problems.bundled("fls", 20), SelectOptions.DEFAULTS.withG(GPrior.fixed(5)));
        PooledPredictor stored = growth.predictor();
        double size = 0;
        for (int i = 0; i < stored.predictors().size(); i++) {
            size += stored.weights().get(i)
                    * ((LinearPosterior) stored.predictors().get(i)).columns().size();
        }

        assertThat(growth.storedModels()).hasSizeLessThanOrEqualTo(200).startsWith(growth.best());
        assertThat(growth.storedModels().stream()
                        .mapToDouble(RankedModel::probability)
                        .sum())
                .isLessThan(0.5);
        // The sizes' sd is about 3 and some 4,000 correlated draws stand for them.
        assertThat(size)
                .isCloseTo(
                        growth.inclusion().values().stream().mapToDouble(p -> p).sum(), within(0.4));
    }

    @Test
    void stepwiseFindsFeaturesThatMatterOnlyTogether() {
        double[][] pair = Problems.gaussian(100, 30, random);
        for (double[] row : pair) {
            row[1] = row[0] + 0.4 * row[1];
        }
        double[] target = Problems.target(pair, row -> row[0] - row[1] + 0.1 * random.nextGaussian());

        ModelAverage stepwise = Problems.select(pair, target, SelectOptions.DEFAULTS.withSearch(Search.STEPWISE));

        assertThat(stepwise.best().features()).isEqualTo(Problems.names(1, 2));
        assertThat(stepwise.search().rankingProven()).isFalse();
    }
}
