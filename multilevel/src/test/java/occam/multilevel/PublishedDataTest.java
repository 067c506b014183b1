package occam.multilevel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.probability.StudentT;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublishedDataTest {
    @Test
    void nodataHasTwoLines() {
        MultilevelFit fit = Made.fit(Made.bundled("nodata", "Equivalence", Made.ROWS), Made.ROWS);

        // flexmix 2.3-18, stepFlexmix: slopes −0.08315 and 0.08503. The tolerance is a fifth of a standard error.
        assertThat(fit.blocks().stream()
                        .mapToDouble(block -> block.coefficients().get(0).mean())
                        .toArray())
                .containsExactly(new double[] {-0.08315, 0.08503}, within(0.001));
    }

    /** The log likelihoods of flexmix 2.3-18's two lines, from stepFlexmix with a tolerance of 1e-10. */
    @ParameterizedTest
    @CsvSource({"nodata, Equivalence, 122.025", "tone, tuned, 141.189"})
    void twoLinesFitAsWellAsFlexmixs(String name, String target, double flexmix) {
        Dataset data = Made.bundled(name, target, Made.ROWS);
        MultilevelFit fit = Made.fit(data, Made.ROWS.withBlocks(2));

        double logLikelihood = 0;
        for (int row = 0; row < data.size(); row++) {
            double density = 0;
            for (BlockFit block : fit.blocks()) {
                double mean =
                        block.intercept().mean() + block.coefficients().get(0).mean() * data.column(0)[row];
                density +=
                        block.share() * StudentT.normal(mean, block.noiseSd()).density(data.target()[row]);
            }
            logLikelihood += Math.log(density);
        }
        // Posterior means lie a little off the likelihood's peak. A loss of z²/2 nats puts no parameter more than z
        // standard errors from it, and the prior may move them by half of one.
        assertThat(logLikelihood).isCloseTo(flexmix, within(0.5 * 0.5 / 2));
    }

    @Test
    void toneHasTheSameTwoLinesUnderHeavyTails() {
        Dataset data = Made.bundled("tone", "tuned", Made.ROWS);
        MultilevelFit fit = Made.fit(data, Made.ROWS);
        assertThat(fit.chosen().best().name()).isEqualTo("2 blocks with heavy-tailed noise");
        assertThat(fit.best().sizes())
                .isEqualTo(Made.fit(data, Made.ROWS.withBlocks(2)).best().sizes());
    }

    /** strucchange 1.5-3, breakpoints(flow ~ 1), breaks after row 28 too. */
    @Test
    void theNileBreaksAfter1898() {
        PartitionOptions options = Made.ROWS.with("by", "order:year");

        MultilevelFit fit = Made.fit(Made.bundled("nile", "flow", options), options);

        assertThat(fit.best().sizes()).containsExactly(28, 72);
        assertThat(fit.best().rules()).containsExactly("year 1871 to 1898", "year 1899 to 1970");
        assertThat(fit.search().exact()).isTrue();
    }

    @Test
    void insulationChangesTheLineForGas() {
        PartitionOptions options = Made.ROWS.with("by", "groups:Insul");

        MultilevelFit fit = Made.fit(Made.bundled("whiteside", "Gas", options), options);

        assertThat(fit.best().rules()).containsExactly("Insul = After", "Insul = Before");
        assertThat(fit.logBayesFactor()).isGreaterThan(20);
    }

    @Test
    void changePointsForecastTheMotorcycleCrashBetterThanOneLine() {
        PartitionOptions options = Made.ROWS.with("by", "order:times");
        Dataset data = Made.bundled("mcycle", "accel", options, "times");

        assertThat(crossValidatedLogScore(data, options))
                .isGreaterThan(crossValidatedLogScore(data, options.withBlocks(1)) + 0.5);
    }

    private static double crossValidatedLogScore(Dataset data, PartitionOptions options) {
        double sum = 0;
        for (int fold = 0; fold < 5; fold++) {
            int held = fold;
            int[] training = IntStream.range(0, data.size())
                    .filter(row -> row % 5 != held)
                    .toArray();
            MultilevelFit fit = Made.fit(data.rows(training), options);
            for (int row = fold; row < data.size(); row += 5) {
                sum += fit.averagedPredictor().predict(Made.newRow(data, row)).logDensity(data.target()[row]);
            }
        }
        return sum / data.size();
    }
}
