package occam.core.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Short runs on data with a known truth. The benchmarks repeat them over many more seeds. */
class CalibrationTest {
    private static final int ROWS = 200;

    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "GROUPS", "AR1"})
    void theGeneratingNoiseScoresHighest(Noise.Kind truth) {
        long right = IntStream.range(0, 20)
                .mapToObj(seed -> Cases.draw(ROWS, 8, truth, seed))
                .map(data -> Stream.of(Noise.SCALAR, Noise.groups("group"), Noise.AR1, Noise.ROBUST)
                        .map(noise -> Cases.fit(data, FitOptions.DEFAULTS.withNoise(noise)))
                        .max(Comparator.comparingDouble(Fit::score))
                        .orElseThrow())
                .filter(best -> best.options().noise().kind() == truth)
                .count();
        assertThat(right).isGreaterThanOrEqualTo(17);
    }

    /** Under AR(1) the fresh rows continue the series, so few of them are close enough to test the correlation. */
    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "WEIGHTS", "GROUPS", "VARIANCE", "ROBUST", "AR1", "CLUSTERS"})
    void intervalsCoverFreshRows(Noise.Kind truth) {
        int fresh = 100;
        int seeds = 30;
        long covered = 0;
        for (int seed = 0; seed < seeds; seed++) {
            Dataset all = Cases.draw(ROWS + fresh, 8, truth, seed);
            Fit fit = Cases.fit(Cases.head(all, ROWS), FitOptions.DEFAULTS.withNoise(Cases.noise(truth, ROWS)));
            covered += IntStream.range(ROWS, ROWS + fresh)
                    .filter(i -> fit.predictor()
                            .predict(Cases.newRow(all, i, i - ROWS))
                            .interval(0.95)
                            .contains(all.target()[i]))
                    .count();
        }
        assertThat(covered / (double) (seeds * fresh)).isBetween(0.93, 0.97);
    }

    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "DIAGONAL", "ZELLNER", "FULL"})
    void robustNoiseRecoversTheSlopesFromGrossOutliers(WeightPrior.Kind prior) {
        for (double size : new double[] {30, 1e4, 1e12}) {
            Dataset clean = Cases.draw(ROWS, 5, Noise.Kind.SCALAR, 3);
            Random random = new Random(5);
            Dataset spoilt =
                    Cases.with(clean, 5, i -> clean.target()[i] + (i % 10 == 0 ? size * (1 + random.nextDouble()) : 0));
            Fit fit = Cases.fit(
                    spoilt, FitOptions.DEFAULTS.withNoise(Noise.ROBUST).withWeightPrior(Cases.prior(prior, 5)));
            assertThat(fit.converged()).isTrue();
            for (int j = 0; j < 3; j++) {
                // Three standard errors of the weakest slope on the clean rows.
                assertThat(fit.coefficient(j).mean())
                        .as("outliers of %s", size)
                        .isCloseTo(Cases.slope(j), withinPercentage(22));
            }
            assertThat(fit.noise().outliers())
                    .containsAll(
                            IntStream.range(0, 20).mapToObj(i -> 10L * i + 1).toList());
        }
    }
}
