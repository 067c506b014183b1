package occam.core.fit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.probability.Distribution;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every hypothesis gives finite answers, and finishes its search, on data that break the usual assumptions. */
class AwkwardDataTest {
    private static final int SEEDS = Integer.getInteger("seeds", 2);

    private static Map<String, Dataset> awkward(Noise.Kind kind, int seed) {
        Dataset data = Cases.draw(24, 4, kind, seed);
        Map<String, Dataset> cases = new LinkedHashMap<>();
        cases.put("no features", Cases.draw(24, 0, kind, seed));
        cases.put("two rows", Cases.head(data, 2));
        cases.put("one row more than weights", Cases.head(data, 6));
        cases.put("as many rows as weights", Cases.head(data, 5));
        cases.put("a constant column", Cases.with(data, 3, i -> 0.1));
        cases.put("a copied column", Cases.with(data, 3, i -> data.column(0)[i]));
        cases.put("a near copy", Cases.with(data, 3, i -> data.column(0)[i] + 1e-7 * data.column(3)[i]));
        cases.put("a rough copy", Cases.with(data, 3, i -> data.column(0)[i] + 1e-4 * data.column(3)[i]));
        cases.put("a column that picks one row", Cases.with(data, 3, i -> i == 2 ? 1 : 0));
        cases.put("a target that is mostly zero", Cases.with(data, 4, i -> i % 8 == 0 ? data.target()[i] : 0));
        cases.put("a tiny target", Cases.with(data, 4, i -> 1e-100 * data.target()[i]));
        cases.put("a huge target", Cases.with(data, 4, i -> 1e100 * data.target()[i]));
        cases.put("almost no noise", Cases.with(data, 4, i -> data.column(1)[i] + 1e-5 * data.target()[i]));
        cases.put("a trend", Cases.with(data, 4, i -> i * i));
        cases.put(
                "every row twice",
                Cases.with(
                        data.rows(IntStream.range(0, 24).map(i -> i / 2).toArray()), 4 + Cases.ROLES.size(), i -> i));
        return cases;
    }

    @ParameterizedTest
    @EnumSource(names = "BATCHES", mode = EnumSource.Mode.EXCLUDE) // so few rows have none, and it is refused
    void answersAreFinite(Noise.Kind noise) {
        SoftAssertions softly = new SoftAssertions();
        for (int seed = 0; seed < SEEDS; seed++) {
            int at = seed;
            awkward(noise, seed).forEach((name, data) -> {
                for (WeightPrior.Kind prior : Cases.PRIORS) {
                    softly.assertThatCode(() -> check(data, prior, noise))
                            .as("%s, %s, seed %d", name, prior, at)
                            .doesNotThrowAnyException();
                }
            });
        }
        softly.assertAll();
    }

    private static void check(Dataset data, WeightPrior.Kind prior, Noise.Kind noise) {
        Fit fit = Cases.fit(
                data,
                FitOptions.DEFAULTS
                        .withWeightPrior(Cases.prior(prior, data.layout().width()))
                        .withNoise(Cases.noise(noise, data.size())));
        Distribution forecast = fit.predictor().predict(Cases.newRow(data, 1, 0));
        assertThat(fit.converged()).as("converged").isTrue();
        assertThat(new Double[] {
                    fit.score(),
                    fit.logOccamFactor(),
                    fit.effectiveParameters(),
                    fit.intercept().sd(),
                    forecast.mean(),
                    forecast.sd()
                })
                .allMatch(Double::isFinite);
        fit.columns().forEach(column -> assertThat(fit.coefficient(column).sd()).isFinite());
    }
}
