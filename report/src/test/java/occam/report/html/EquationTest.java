package occam.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.encoding.EncodingOptions;
import occam.core.fit.FitOptions;
import occam.core.fit.WeightPrior;
import occam.core.table.MemoryTable;
import occam.multilevel.PartitionOptions;
import occam.pipeline.Analysis;
import occam.pipeline.CompareOptions;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Regression;
import occam.pipeline.Selection;
import occam.report.ResultTable;
import occam.report.text.ComparisonText;
import occam.report.text.FitText;
import occam.report.text.PartitionText;
import occam.report.text.SelectionDetails;
import occam.report.text.SelectionTables;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;

/** Tables of coefficients are whole, and give the model's predictions when they are read as equations. */
class EquationTest {
    private static final Pattern FACTOR = Pattern.compile("\\((\\S+) ([-+]) (\\S+)\\)(?:\\^(\\d))?");
    private static final Map<String, Double> ROW = Map.of("(intercept)", 1.0, "x", 14.0, "z", -3.0, "arm=b", 1.0);
    private static final Problem CURVED = curved();

    private static Problem curved() {
        Random random = new Random(1);
        double[] x = random.doubles(120, 5, 15).toArray();
        double[] z = random.doubles(x.length, -4, 0).toArray();
        String[] arm = IntStream.range(0, x.length)
                .mapToObj(i -> i % 3 == 0 ? "b" : "a")
                .toArray(String[]::new);
        double[] y = IntStream.range(0, x.length)
                .mapToDouble(i -> x[i] * x[i] + x[i] * z[i] + (i % 3 == 0 ? 5 + 2 * x[i] : 0) + random.nextGaussian())
                .toArray();
        return new Problem(
                MemoryTable.builder()
                        .numbers("x", x)
                        .numbers("z", z)
                        .labels("arm", arm)
                        .numbers("y", y)
                        .build(),
                "y",
                EncodingOptions.DEFAULTS.with("powers", "x:2").with("interactions", "x:z,x:arm"),
                Execution.SERIAL);
    }

    private static double value(String formula) {
        if (ROW.containsKey(formula)) {
            return ROW.get(formula);
        }
        double product = 1;
        for (String text : formula.split(" \\* ", -1)) {
            Matcher factor = FACTOR.matcher(text);
            assertThat(factor.matches()).as(formula).isTrue();
            double base = value(factor.group(1)) + Double.parseDouble(factor.group(2) + factor.group(3));
            product *= Math.pow(base, Integer.parseInt(Objects.requireNonNullElse(factor.group(4), "1")));
        }
        return product;
    }

    private static double sum(List<String> lines, String separator, int name) {
        return lines.stream()
                .map(line -> line.strip().split(separator, -1))
                .filter(cells -> cells.length > name + 1 && cells[name + 1].matches("-?\\d.*"))
                .mapToDouble(cells -> value(cells[name]) * Double.parseDouble(cells[name + 1]))
                .sum();
    }

    private static void check(Analysis analysis, ResultTable table, int name, double tolerance) {
        MemoryTable row = MemoryTable.builder()
                .numbers("x", new double[] {14})
                .numbers("z", new double[] {-3})
                .labels("arm", new String[] {"b"})
                .build();
        double predicted = analysis.model().predict(row).get(0).orElseThrow().mean();

        assertThat(sum(table.toCsv().lines().toList(), ",", name)).isCloseTo(predicted, within(tolerance));
        assertThat(sum(table.toText().lines().toList(), " {2,}", name)).isCloseTo(predicted, within(0.1));
    }

    @Test
    void theEquationAsPrintedPredictsAsTheModelDoes() {
        Regression fit = Occam.fit(CURVED, FitOptions.DEFAULTS);
        check(fit, FitText.coefficients(fit), 0, 1e-9);
        Selection selection = Occam.select(CURVED, SelectOptions.DEFAULTS.withStored(200));
        check(selection, new SelectionDetails(selection).coefficients(), 0, 1e-6);
        Regression mixed = Occam.fit(CURVED, FitOptions.DEFAULTS.withWeightPrior(WeightPrior.MIXED));
        check(mixed, FitText.coefficients(mixed), 0, 1e-9);
        var comparison = Occam.compare(
                CURVED, CompareOptions.DEFAULTS.with("noise", "scalar").with("weight-prior", "scalar;diagonal"));
        check(comparison, ComparisonText.coefficients(comparison), 0, 1e-3); // its model drops the last 0.1%
        for (String select : List.of("false", "true")) {
            var blocks = Occam.partition(
                    CURVED, PartitionOptions.DEFAULTS.with("blocks", "1").with("select", select));
            check(blocks, PartitionText.coefficients(blocks), 1, 1e-9);
        }
    }

    @Test
    void theMainTableGivesATwoLevelCategoryItsCoefficientAndSaysWhatEachMultiplies() {
        Selection selection = Occam.select(CURVED, SelectOptions.DEFAULTS);
        List<String[]> rows = new SelectionTables(selection)
                .features()
                .toCsv()
                .lines()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
        double sum = rows.stream()
                .mapToDouble(row -> Double.parseDouble(row[3]) * value(row[5]))
                .sum();

        assertThat(rows).anyMatch(row -> row[0].equals("arm") && row[5].equals("arm=b"));
        assertThat(sum + selection.average().intercept()).isCloseTo(14 * 14 - 3 * 14 + 5 + 2 * 14, within(1.0));
    }

    @Test
    void exportsHoldEveryRowThatATerminalLeavesOut() {
        Random random = new Random(2);
        double[] y = random.doubles(200).toArray();
        MemoryTable.Builder table = MemoryTable.builder().numbers("y", y);
        table.numbers(
                "signal",
                Arrays.stream(y)
                        .map(value -> value + 0.1 * random.nextGaussian())
                        .toArray());
        IntStream.range(1, 60)
                .forEach(j -> table.numbers("x" + j, random.doubles(y.length).toArray()));
        Problem problem = Problem.of(table.build(), "y");
        Selection selection = Occam.select(problem, SelectOptions.DEFAULTS);
        Map<String, String> files = Report.of(selection).files();
        ResultTable fitted = FitText.coefficients(Occam.fit(problem, FitOptions.DEFAULTS));

        assertThat(files.get("features.csv")).hasLineCount(1 + 60);
        assertThat(files.get("coefficients.csv")).hasLineCount(1 + 61);
        assertThat(files.get("model-size.csv")).hasLineCount(1 + 61);
        assertThat(new SelectionDetails(selection).coefficients().toText()).contains("left out here");
        assertThat(fitted.toText()).contains("11 weaker columns left out");
        for (int j = 1; j < 60; j++) {
            assertThat(files.get("coefficients.tex")).contains("\nx" + j + " &");
            assertThat(fitted.toMarkdown()).contains("| x" + j + " |");
        }
    }
}
