package occam.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.table.MemoryTable;
import occam.pipeline.CompareOptions;
import occam.pipeline.Comparison;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Regression;
import occam.pipeline.Selection;
import occam.report.Page;
import occam.report.Pictures;
import occam.report.plot.Figure;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FamilyReportTest {
    private static final List<String> ROWS = List.of("Calibration", "Residuals along the rows");

    private static Problem problem(String target) {
        Random random = new Random(1);
        double[] x = random.doubles(300).toArray();
        double[] latent =
                Arrays.stream(x).map(value -> 4 * value + random.nextGaussian()).toArray();
        return Problem.of(
                        MemoryTable.builder()
                                .numbers("x", x)
                                .numbers("<script>", random.doubles(300).toArray())
                                .numbers(
                                        "flag",
                                        Arrays.stream(latent)
                                                .map(value -> value > 2 ? 1 : 0)
                                                .toArray())
                                .labels(
                                        "kind",
                                        Arrays.stream(latent)
                                                .mapToObj(value -> value > 3 ? "<script>" : value > 1 ? "mid" : "low")
                                                .toArray(String[]::new))
                                .numbers(
                                        "visits",
                                        Arrays.stream(latent)
                                                .map(value -> Math.floor(Math.exp(value / 2)))
                                                .toArray())
                                .build(),
                        target)
                .withFeatures("x", "<script>");
    }

    @ParameterizedTest
    @CsvSource({
        "flag, binomial, Odds ratios",
        "kind, multinomial, Odds ratios",
        "visits, poisson, Rate ratios",
        "visits, count, Rate ratios"
    })
    void everyAnalysisHasItsRatiosAndCalibration(String target, String family, String ratios) {
        Problem problem = problem(target);
        Selection selection = Occam.select(problem, SelectOptions.DEFAULTS.with("family", family))
                .withSensitivity();
        Regression fit = Occam.fit(problem, FitOptions.DEFAULTS.with("family", family));
        Comparison comparison = Occam.compare(problem, CompareOptions.DEFAULTS.with("family", family));

        assertThat(Pictures.drawn(Report.of(problem, selection)))
                .contains(
                        ratios,
                        "Inclusion probabilities",
                        "Top models by sign",
                        "Model size",
                        "Coefficient densities",
                        "Inclusion under other priors")
                .containsAll(ROWS);
        assertThat(Pictures.drawn(Report.of(problem, fit))).contains(ratios).containsAll(ROWS);
        assertThat(Pictures.drawn(Report.of(problem, comparison)))
                .contains(ratios, "Ranking of the hypotheses", "Fit against simplicity")
                .containsAll(ROWS);
        assertThat(Pictures.drawn(Report.of(fit))).containsExactly(ratios);
    }

    @Test
    void aModelWithoutFeaturesHasOneGroupAndNoRatios() {
        Problem problem = problem("flag").withFeatures("<script>");
        Page page = Report.of(problem, Occam.select(problem, SelectOptions.DEFAULTS));

        assertThat(Pictures.drawn(page)).doesNotContain("Odds ratios");
        assertThat(Pictures.shapes(Pictures.figure(page, "Calibration"), "fill", Pictures.BLUE))
                .hasSize(1);
    }

    /** Two groups with shares of 0.2 and 0.8, whose odds ratio is 16. */
    @Test
    void countsStandForRowsInTheFigures() {
        Problem problem = Problem.of(
                MemoryTable.builder()
                        .numbers("treated", 0, 0, 1, 1)
                        .numbers("y", 0, 1, 0, 1)
                        .numbers("n", 8e5, 2e5, 2e5, 8e5)
                        .build(),
                "y");
        Page page = Report.of(problem, Occam.fit(problem, FitOptions.DEFAULTS.withNoise(Noise.counts("n"))));

        Figure calibration = Pictures.figure(page, "Calibration");
        List<double[]> bars = Pictures.shapes(calibration, "stroke", Pictures.BLUE);
        for (int group = 0; group < 2; group++) {
            String share = group == 0 ? "0.2" : "0.8";
            assertThat(bars.get(group)[0]).isCloseTo(Pictures.x(calibration, share), within(1.0));
            assertThat(bars.get(group)[1]).isCloseTo(Pictures.y(calibration, share), within(1.0));
        }
        Figure ratios = Pictures.figure(page, "Odds ratios");
        double one = Pictures.x(ratios, "1");
        assertThat(Pictures.shapes(ratios, "stroke", Pictures.VERMILION))
                .anySatisfy(bar -> assertThat((bar[0] - one) / (Pictures.x(ratios, "10") - one))
                        .isCloseTo(Math.log10(16), within(0.01)));
    }
}
