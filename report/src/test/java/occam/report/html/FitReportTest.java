package occam.report.html;

import static occam.report.Pictures.BLUE;
import static occam.report.Pictures.ORANGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.encoding.Encoding;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.probability.Mixture;
import occam.core.probability.StudentT;
import occam.core.table.MemoryTable;
import occam.datasets.Datasets;
import occam.datasets.synthetic.Generator;
import occam.pipeline.CompareOptions;
import occam.pipeline.Comparison;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.report.Page;
import occam.report.Pictures;
import occam.report.plot.Figure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FitReportTest {
    private static final Problem CRIME = Problem.of(Datasets.load("uscrime"), "y");
    private static final String EVIDENCE = "Evidence over alpha and beta";

    private static Page page(Problem problem, FitOptions options) {
        return Report.of(problem, Occam.fit(problem, options));
    }

    /** Reads a logarithmic axis from the pixels of its ticks at 10 and 100. */
    private static double value(double pixel, double ten, double hundred) {
        return Math.pow(10, 1 + (pixel - ten) / (hundred - ten));
    }

    @Test
    void aFitWithAlphaAndBetaFixedOnTheInnerContourIsOneNatWorse() {
        Fit best = Occam.fit(CRIME, FitOptions.DEFAULTS).fit();
        Figure map = Pictures.panel(new EvidenceFigure(best).figure(), 0);
        double[] contour = Pictures.shapes(map, "fill", BLUE).get(1);
        assertThat(contour.length).isGreaterThan(100);
        for (int i = 0; i < contour.length; i += 20) {
            double alpha = value(contour[i], Pictures.x(map, "10"), Pictures.x(map, "100"));
            // On the upright axis, 20 and 50 lie a factor of 2.5 apart.
            double steps = (contour[i + 1] - Pictures.y(map, "20")) / (Pictures.y(map, "50") - Pictures.y(map, "20"));
            FitOptions fixed = FitOptions.DEFAULTS.withAlpha(alpha).withBeta(20 * Math.pow(2.5, steps));
            // Positions are rounded to a tenth of a pixel, over which the evidence moves by a hundredth of a nat.
            assertThat(Occam.fit(CRIME, fixed).logEvidence()).isCloseTo(best.logEvidence() - 1, within(0.04));
        }
    }

    @Test
    void aWeightsPathIsWhatFixingAlphaGives() {
        Fit best = Occam.fit(CRIME, FitOptions.DEFAULTS).fit();
        Figure paths = new WeightFigures(best).paths().get(0);
        assertThat(paths.plots().get(0).heading()).isEqualTo("Ineq");
        Figure path = Pictures.panel(paths, 0);
        double[] line = Pictures.shapes(path, "stroke", BLUE).get(1);
        double zero = Pictures.y(path, "0");
        for (int i = 0; i < line.length; i += 14) {
            double alpha = value(line[i], Pictures.x(path, "10¹"), Pictures.x(path, "10²"));
            FitOptions fixed =
                    FitOptions.DEFAULTS.withAlpha(alpha).withBeta(best.noise().precision());
            assertThat((zero - line[i + 1]) / (zero - Pictures.y(path, "1.0")))
                    .isCloseTo(Occam.fit(CRIME, fixed).coefficient("Ineq").mean(), within(0.005));
        }
        assertThat(line[line.length - 1]).as("ends at the prior mean").isCloseTo(zero, within(2.0));
    }

    @Test
    void aFitThatIsHeldOffThePeakStaysInView() {
        Figure figure = Pictures.figure(page(CRIME, FitOptions.DEFAULTS.withAlpha(1e7)), EVIDENCE);
        assertThat(figure.caption()).contains("off the peak");
        assertThat(Pictures.labels(figure)).contains("10²", "10⁶");
    }

    @ParameterizedTest
    @CsvSource({
        "weight-prior, scalar",
        "weight-prior, diagonal",
        "weight-prior, zellner",
        "weight-prior, full",
        "noise, robust",
        "noise, ar1",
        "noise, groups:</svg>",
        "noise, clusters:</svg>",
        "noise, weights:=1+1",
        "noise, variance:体重",
        "noise, kernel:体重"
    })
    void everyHypothesisIsDrawnWithAwkwardNames(String option, String text) {
        assertThat(Pictures.drawn(page(Tables.awkward(), FitOptions.DEFAULTS.with(option, text))))
                .containsExactly(
                        "Weights", EVIDENCE, "Weights as alpha varies", "Fit with predictive band", "Residuals");
    }

    @Test
    void aFitThatSwitchesEverythingOffOrHasNoPriorIsDrawn() {
        MemoryTable table = MemoryTable.builder()
                .numbers("x", 1, 2, 3, 4, 5, 6)
                .numbers("y", 1, -1, 0, 0, -1, 1)
                .build();
        Page off = page(Problem.of(table, "y"), FitOptions.DEFAULTS);
        assertThat(Pictures.drawn(off)).contains("Weights", "Residuals");
        assertThat(Pictures.figure(off, EVIDENCE).caption()).contains("switches every feature off");
        Page forced = page(Problem.of(table, "y"), FitOptions.DEFAULTS.withAlways(List.of("x")));
        assertThat(Pictures.drawn(forced)).containsExactly("Fit with predictive band", "Residuals");
    }

    @Test
    void twoThousandWeightsAreListedWhole() {
        Problem wide = Problem.of(
                Generator.of(Generator.Kind.SPARSE, 30, 2000).generate(1).table(), "y");
        Page page = page(wide, FitOptions.DEFAULTS);
        assertThat(Pictures.drawn(page)).hasSize(5);
        assertThat(Pictures.figure(page, "Weights").caption()).contains("The leading 40 of 2,000");
        assertThat(page.files().get("coefficients.csv")).hasLineCount(2002);
    }

    @Test
    void aPolynomialIsACurveAndARowOfNoWeightIsLeftOut() {
        Random random = new Random(1);
        double[] x = random.doubles(20, -2, 2).toArray();
        double[] y = DoubleStream.of(x)
                .map(at -> at * at + 0.1 * random.nextGaussian())
                .toArray();
        double[] weights =
                IntStream.range(0, 20).mapToDouble(i -> Math.min(i, 1)).toArray();
        Problem problem = Problem.of(
                        MemoryTable.builder()
                                .numbers("dose", x)
                                .numbers("w", weights)
                                .numbers("y", y)
                                .build(),
                        "y")
                .with("powers", "2");
        Figure curve = Pictures.figure(page(problem.withIgnore("w"), FitOptions.DEFAULTS), "Fit with predictive band");
        double[] line = Pictures.shapes(curve, "stroke", BLUE).get(1);
        for (int i = 0; i < line.length; i += 2) {
            double dose = (line[i] - Pictures.x(curve, "0")) / (Pictures.x(curve, "1.0") - Pictures.x(curve, "0"));
            double height =
                    (line[i + 1] - Pictures.y(curve, "0")) / (Pictures.y(curve, "2") - Pictures.y(curve, "0")) * 2;
            assertThat(height).isCloseTo(dose * dose, within(0.15));
        }
        assertThat(Pictures.figure(
                                page(problem, FitOptions.DEFAULTS.with("noise", "weights:w")),
                                "Fit with predictive band")
                        .caption())
                .contains(" of 19.");
    }

    @Test
    void aRowsOwnNoiseIsNoPartOfItsPrediction() {
        Problem lake = Problem.of(Datasets.load("lakehuron"), Datasets.target("lakehuron"));
        for (String noise : List.of("ar1", "kernel:year")) {
            Figure figure =
                    Pictures.figure(page(lake, FitOptions.DEFAULTS.with("noise", noise)), "Fit with predictive band");
            double[] line = Pictures.shapes(figure, "stroke", BLUE).get(1);
            double slope = (line[line.length - 1] - line[1]) / (line[line.length - 2] - line[0]);
            for (int i = 0; i < line.length; i += 2) {
                assertThat(line[i + 1]).as(noise).isCloseTo(line[1] + slope * (line[i] - line[0]), within(0.2));
            }
        }
    }

    @Test
    void fitAndSimplicityAddUpToTheScore() {
        Problem problem = Tables.awkward();
        Comparison comparison = Occam.compare(problem, CompareOptions.DEFAULTS);
        Page page = Report.of(problem, comparison);
        assertThat(Pictures.drawn(page))
                .containsExactly(
                        "Ranking of the hypotheses",
                        "Fit against simplicity",
                        "Coefficient densities",
                        EVIDENCE,
                        "Fit with predictive band",
                        "Residuals");
        Figure parts = Pictures.figure(page, "Fit against simplicity");
        var last = comparison.models().get(comparison.models().size() - 1);
        double y = Pictures.y(parts, last.name());
        // A bar starts at zero, so a loss has a negative width.
        double pixels = Pictures.covered(parts, BLUE, y, 0, 680) + Pictures.covered(parts, ORANGE, y, 0, 680);
        double unit = (Pictures.x(parts, "0") - Pictures.x(parts, "−2")) / 2;
        assertThat(pixels / unit)
                .isCloseTo(last.logEvidence() - comparison.best().logEvidence(), within(0.05));
    }

    @Test
    void aNarrowPartOfAMixtureIsNotSteppedOver() {
        Distribution mixture = Mixture.of(Vector.of(1, 1), List.of(new StudentT(0, 1e-3, 30), new StudentT(1, 1, 30)));
        Figure figure = DensityFigure.of(List.of("x"), new Encoding("y", List.of(), List.of()), name -> mixture)
                .get(0);
        double[] curve = Pictures.shapes(figure, "stroke", BLUE).get(1);
        double half = (Pictures.y(figure, "1.0") + Pictures.y(figure, "0")) / 2;
        double zero = Pictures.x(figure, "0");
        assertThat(IntStream.range(0, curve.length / 2)
                        .filter(i -> curve[2 * i + 1] < half)
                        .mapToObj(i -> curve[2 * i]))
                .hasSizeGreaterThan(5)
                .allSatisfy(x -> assertThat(x).isCloseTo(zero, within(0.3)));
    }
}
