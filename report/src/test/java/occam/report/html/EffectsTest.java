package occam.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import occam.core.fit.FitOptions;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.pipeline.model.Model;
import occam.pipeline.model.Transformer;
import occam.report.Formulas;
import occam.report.plot.Figure;
import occam.report.text.SelectionText;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;

class EffectsTest {
    private static final Pattern PART =
            Pattern.compile("([-+])? ?(\\d[-+\\d.eE]*)(?: \\* (max)?\\(x1 ([-+]) ([^,)]+)(?:, 0\\)\\^3|\\)))?");

    private static Problem problem(ToDoubleFunction<double[]> truth) {
        SplittableRandom random = new SplittableRandom(1);
        double[][] x = new double[200][];
        Arrays.setAll(x, row -> random.doubles(2, 10, 14).toArray());
        return Problem.of(
                x,
                Arrays.stream(x)
                        .mapToDouble(row -> truth.applyAsDouble(row) + random.nextGaussian())
                        .toArray());
    }

    /** Reads a sum of constants, lines and truncated cubes of x1. */
    private static double value(String formula, double x) {
        double sum = 0;
        for (Matcher part = PART.matcher(formula); part.find(); ) {
            double shifted = part.group(4) == null ? 1 : x + Double.parseDouble(part.group(4) + part.group(5));
            double factor = part.group(3) == null ? shifted : Math.pow(Math.max(0, shifted), 3);
            sum += ("-".equals(part.group(1)) ? -1 : 1) * Double.parseDouble(part.group(2)) * factor;
        }
        return sum;
    }

    @Test
    void aCurvesPrintedFormulasGiveItsColumns() {
        Model model = Occam.fit(problem(x -> 3 * Math.sin(2 * x[0])).with("curves", "x1"), FitOptions.DEFAULTS)
                .model();
        Transformer transformer = model.withSelected(List.of("curve(x1)")).transformer();
        Formulas formulas = new Formulas(model.encoding());
        assertThat(transformer.columns()).hasSize(8);
        for (double x : new double[] {8, 11.3, 13.1, 15}) {
            double[] columns = transformer.transform(new double[] {x, 12});
            for (int c = 0; c < columns.length; c++) {
                assertThat(value(formulas.exact(transformer.columns().get(c)), x))
                        .isCloseTo(columns[c], within(1e-9));
                assertThat(value(formulas.shown(transformer.columns().get(c)), x))
                        .isCloseTo(columns[c], within(1e-4));
            }
        }
    }

    @Test
    void theReportDrawsEachNumberAndPair() {
        Problem problem = problem(x -> 3 * Math.sin(2 * x[0]) + x[0] * x[1]);
        Selection selection = Occam.select(problem.with("nonlinear", "true"), SelectOptions.DEFAULTS);
        List<Figure> figures = EffectFigures.of(selection, List.of());
        assertThat(figures).extracting(Figure::title).containsExactly("Effects", "Effect of x1:x2");
        assertThat(figures.get(0).plots()).hasSize(2);
        figures.forEach(figure -> assertThat(figure.toSvg()).doesNotContain("NaN"));
        assertThat(SelectionText.of(selection)).containsPattern("x1 +>0.999 +<0.001 +<0.001 +>0.999");
        assertThat(EffectFigures.of(Occam.select(problem, SelectOptions.DEFAULTS.withLinear(true)), List.of()))
                .isEmpty();
    }

    @Test
    void aYesNoTargetsEffectsAreOnItsLogOdds() {
        SplittableRandom random = new SplittableRandom(2);
        double[][] x = new double[400][];
        Arrays.setAll(x, row -> random.doubles(2, -2, 2).toArray());
        double[] y = Arrays.stream(x)
                .mapToDouble(row -> row[0] * row[0] + random.nextGaussian() > 1.3 ? 1 : 0)
                .toArray();
        Selection selection = Occam.select(Problem.of(x, y).with("curves", "x1"), SelectOptions.DEFAULTS);
        assertThat(selection.selected()).contains("curve(x1)");
        Figure figure = EffectFigures.of(selection, List.of()).get(0);
        assertThat(figure.caption()).contains("log odds of y");
        assertThat(figure.toSvg()).doesNotContain("NaN");
    }

    @Test
    void aNumberedLevelsPrintedFormulaGivesItsColumn() {
        SplittableRandom random = new SplittableRandom(3);
        double[][] x = IntStream.range(0, 400)
                .mapToObj(i -> new double[] {10 + 2 * (i % 20)})
                .toArray(double[][]::new);
        Model model = Occam.select(
                        Problem.of(
                                x,
                                IntStream.range(0, 400)
                                        .mapToDouble(i -> 4 * (i % 2) + random.nextGaussian())
                                        .toArray()),
                        SelectOptions.DEFAULTS)
                .model();
        Transformer transformer = model.withSelected(List.of("curve(x1)")).transformer();
        int last = 19;
        Matcher tent = Pattern.compile("(.*) \\+ (\\S+) \\* max\\(1 - abs\\(x1 - 48\\) / 2, 0\\)\\)")
                .matcher(new Formulas(model.encoding())
                        .exact(transformer.columns().get(last)));

        assertThat(tent.matches()).isTrue();
        for (double at : new double[] {20, 47.5, 48}) {
            assertThat(value(tent.group(1), at)
                            + Double.parseDouble(tent.group(2)) * Math.max(0, 1 - Math.abs(at - 48) / 2))
                    .isCloseTo(transformer.transform(new double[] {at})[last], within(1e-9));
        }
    }
}
