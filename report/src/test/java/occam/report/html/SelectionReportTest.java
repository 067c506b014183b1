package occam.report.html;

import static occam.report.Pictures.BLUE;
import static occam.report.Pictures.ORANGE;
import static occam.report.Pictures.VERMILION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.table.MemoryTable;
import occam.datasets.Datasets;
import occam.datasets.synthetic.Generator;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.report.Page;
import occam.report.Pictures;
import occam.report.plot.Figure;
import occam.selection.RankedModel;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;

class SelectionReportTest {
    private static final Problem DIABETES = Problem.of(Datasets.load("diabetes"), Datasets.target("diabetes"));
    private static final Selection SELECTION = Occam.select(DIABETES, SelectOptions.DEFAULTS);
    private static final Page PAGE = Report.of(DIABETES, SELECTION);

    private static Page page(Problem problem, SelectOptions options) {
        return Report.of(problem, Occam.select(problem, options));
    }

    @Test
    void aBarIsAsLongAsItsFeatureIsProbable() {
        Figure figure = Pictures.figure(PAGE, "Inclusion probabilities");
        double zero = Pictures.x(figure, "0");
        double one = Pictures.x(figure, "1.0");
        SELECTION.inclusion().forEach((name, inclusion) -> {
            String colour = SELECTION.selected().contains(name) ? BLUE : "#9cc9e6";
            assertThat(Pictures.covered(figure, colour, Pictures.y(figure, name), zero, one))
                    .as(name)
                    .isCloseTo(inclusion * (one - zero), within(0.3));
        });
    }

    @Test
    void theMapGivesEachModelItsWidthAndEachFeatureItsSign() {
        Figure map = Pictures.panel(Pictures.figure(PAGE, "Top models by sign"), 0);
        double zero = Pictures.x(map, "0");
        double unit = (Pictures.x(map, "0.8") - zero) / 0.8;
        // Efron et al. (2004): body mass raises the progression, and the second sex lowers it.
        for (String name : List.of("bmi", "sex")) {
            double held = SELECTION.average().topModels(100).stream()
                    .filter(model -> model.features().contains(name))
                    .mapToDouble(RankedModel::probability)
                    .sum();
            double y = Pictures.y(map, name);
            boolean positive = name.equals("bmi");
            assertThat(Pictures.covered(map, positive ? BLUE : ORANGE, y, zero, 680))
                    .isCloseTo(held * unit, within(1.0));
            assertThat(Pictures.covered(map, positive ? ORANGE : BLUE, y, zero, 680))
                    .isZero();
        }
    }

    @Test
    void theStemAndThePeakOfADensityAddUpToOne() {
        Figure all = Pictures.figure(PAGE, "Coefficient densities");
        Figure panel = Figure.of("", "", all.plots().get(5));
        double inclusion = SELECTION.inclusion().getOrDefault(all.plots().get(5).heading(), 0.0);
        assertThat(inclusion).isBetween(0.1, 0.9);
        double[] stem = Pictures.shapes(panel, "stroke", VERMILION).get(1);
        double[] curve = Pictures.shapes(panel, "stroke", BLUE).get(1);
        double unit = stem[1] - Pictures.y(panel, "1.0");
        double peak = IntStream.range(0, curve.length / 2)
                .mapToDouble(i -> curve[2 * i + 1])
                .min()
                .orElseThrow();
        assertThat(stem[0]).isCloseTo(Pictures.x(panel, "0"), within(0.1));
        assertThat((stem[1] - stem[3]) / unit).isCloseTo(1 - inclusion, within(0.002));
        assertThat((stem[1] - peak) / unit).isCloseTo(inclusion, within(0.002));
    }

    @Test
    void awkwardNamesStayTextInEveryFigureAndTable() {
        Problem problem = Tables.awkward();
        Selection selection = Occam.select(problem, SelectOptions.DEFAULTS.with("search", "sample"))
                .withSensitivity();
        Page page = Report.of(problem, selection);
        assertThat(Pictures.drawn(page))
                .containsExactly(
                        "Inclusion probabilities",
                        "Top models by sign",
                        "Model size",
                        "Coefficient densities",
                        "Jointness",
                        "Chain agreement",
                        "Inclusion under other priors",
                        "Fit with predictive band",
                        "Residuals");
        assertThat(Pictures.labels(page.figures().get(0))).containsAll(Pictures.AWKWARD_NAMES.subList(0, 5));
        assertThat(page.files().get("features.csv")).contains("\n'=1+1,");
        assertThat(page.files().get("features.tex"))
                .doesNotContain("a_b", "<script")
                .contains("\\& 5\\%");
    }

    @Test
    void twoThousandFeaturesGiveShortFiguresAndAWholeTable() {
        Problem problem = Problem.of(
                Generator.of(Generator.Kind.SPARSE, 80, 2000).generate(1).table(), "y");
        Page page = page(problem, SelectOptions.DEFAULTS.with("tolerance", "0.1"));
        assertThat(Pictures.drawn(page)).contains("Inclusion probabilities", "Chain agreement");
        assertThat(page.figures())
                .allSatisfy(figure -> assertThat(Pictures.labels(figure)).hasSizeLessThan(250));
        assertThat(page.figures().get(0).caption()).contains("of 2,000 are drawn");
        assertThat(page.files().get("features.csv")).hasLineCount(2001);
    }

    @Test
    void aTallTableIsSampledAlikeOnAnyNumberOfThreads() {
        Problem problem = Problem.of(
                Generator.of(Generator.Kind.SPARSE, 30_000, 6).generate(1).table(), "y");
        Page page = page(problem.withExecution(Execution.SERIAL), SelectOptions.DEFAULTS);
        assertThat(Pictures.figure(page, "Residuals").caption())
                .containsPattern("A random (1,9|2,0)\\d\\d of the 30,000 rows");
        assertThat(page(problem.withExecution(Execution.DEFAULTS.withThreads(3)), SelectOptions.DEFAULTS)
                        .toHtml())
                .isEqualTo(page.toHtml());
    }

    @Test
    void anEmptyModelAnExactFitAndAConstantAreDrawn() {
        MemoryTable table = MemoryTable.builder()
                .numbers("x", 1, 2, 3, 4, 5, 6)
                .numbers("same", 7, 7, 7, 7, 7, 7)
                .numbers("twice", 2, 4, 6, 8, 10, 12)
                .numbers("noise", 1, -1, 0, 0, -1, 1)
                .build();
        Page empty = page(Problem.of(table, "noise").withFeatures("x", "same"), SelectOptions.DEFAULTS);
        assertThat(Pictures.drawn(empty)).contains("Residuals");
        assertThat(empty.toHtml()).contains("Keep none of");
        Page exact = page(Problem.of(table, "twice").withFeatures("x", "noise"), SelectOptions.DEFAULTS);
        assertThat(Pictures.drawn(exact)).contains("Coefficient densities");
        assertThat(exact.toHtml()).contains("<b>Warning.</b>");
    }

    @Test
    void withoutTheTableTheRowsAreLeftOut() {
        assertThat(Pictures.drawn(Report.of(SELECTION))).contains("Model size").doesNotContain("Residuals");
    }
}
