package occam.experiments;

import static java.lang.Double.NaN;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.report.plot.Axis;
import occam.report.plot.Charts;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;

/**
 * The tables and figures of one metric: every method on every data set, and their differences from the reference. A
 * figure has a panel for each data set, or for each numeric grid of data sets.
 */
record MetricViews(Results results, Metric metric, List<Score> scores) {
    private static final int DIGITS = 4;
    private static final int ERROR_DIGITS = 2;
    private static final int MOST_PANELS = 24;

    /** Puts the data sets down the page unless there are more methods, so that the table stays narrow. */
    ResultTable meansTable() {
        Map<List<String>, String> cells = new HashMap<>();
        for (DataSummary set : results.data()) {
            for (String method : set.methods()) {
                cells.put(List.of(set.name(), method), set.failed().contains(method) ? "failed" : Numbers.ABSENT);
            }
        }
        scores.forEach(score -> cells.put(List.of(score.data(), score.method()), cell(score)));
        List<String> data = scores.stream().map(Score::data).distinct().toList();
        List<String> methods = results.experiment().methods().stream()
                .map(Contender::name)
                .distinct()
                .filter(method -> data.stream().anyMatch(set -> cells.containsKey(List.of(set, method))))
                .toList();
        boolean dataDown = data.size() >= methods.size();
        ResultTable.Builder<String> table = ResultTable.of(metric.title(), dataDown ? data : methods)
                .text(dataDown ? "Data" : "Method", name -> name);
        for (String across : dataDown ? methods : data) {
            table.formatted(
                    across, down -> cells.getOrDefault(dataDown ? List.of(down, across) : List.of(across, down), ""));
        }
        boolean errors =
                scores.stream().anyMatch(score -> !Double.isNaN(score.estimate().standardError()));
        table.note(metric.meaning() + (errors ? " Standard errors are in brackets." : ""));
        if (scores.stream().anyMatch(Score::differs)) {
            table.note("A star marks a difference from " + results.reference() + " with Holm's p below 0.05.");
        }
        return table.build();
    }

    ResultTable differencesTable() {
        record Row(Score score, Estimate difference) {}
        List<Row> rows = scores.stream()
                .flatMap(score ->
                        score.difference().filter(d -> !Double.isNaN(d.p())).map(d -> new Row(score, d)).stream())
                .toList();
        return ResultTable.of(metric.title() + ": each method minus " + results.reference(), rows)
                .text("Data", row -> row.score.data())
                .text("Method", row -> row.score.method())
                .number("Difference", row -> row.difference.mean(), Numbers::significant)
                .formatted("95% interval", row -> Numbers.interval(row.difference.lower(), row.difference.upper()))
                .number("p", row -> row.difference.p(), MetricViews::pValue)
                .number("Holm's p", row -> row.score.adjustedP(), MetricViews::pValue)
                .note("The corrected resampled t-test over the folds or, where there are several samples, the paired"
                        + " t-test over those. Holm's adjustment is for the methods on one data set.")
                .build();
    }

    private String cell(Score score) {
        Estimate estimate = score.estimate();
        return metric.format(estimate.mean(), metric == Metric.TIME ? ERROR_DIGITS : DIGITS)
                + (score.differs() ? "*" : "")
                + (Double.isNaN(estimate.standardError())
                        ? ""
                        : " (" + metric.format(estimate.standardError(), ERROR_DIGITS) + ")");
    }

    private static String pValue(double p) {
        return p < 0.001 ? "<0.001" : Numbers.fixed(p, 3);
    }

    /** Draws the data sets that are on no numeric grid. */
    Optional<Figure> means() {
        Stream<Score> shown = scores.stream().filter(score -> placeOf(score).isEmpty());
        List<Plot> plots = panels(shown.toList(), axis(), score -> bounded(score.method(), score.estimate()));
        return figure(
                metric.title(),
                metric.meaning() + " Lines are 95% intervals.",
                metric == Metric.COVERAGE || metric == Metric.COEFFICIENT_COVERAGE ? withGuide(plots, 0.95) : plots);
    }

    /** Draws the paired differences in accuracy, which show what the wide intervals of the means hide. */
    Optional<Figure> differences() {
        boolean accuracy = Metric.OF_FOLDS.contains(metric) && metric.direction() != 0 && metric != Metric.STABILITY;
        List<Plot> plots = panels(
                scores.stream()
                        .filter(score -> accuracy && score.difference().isPresent())
                        .toList(),
                Axis.linear("Difference in " + metric.title().replace("Log", "log")),
                score -> {
                    Estimate d = score.difference().orElseThrow();
                    return new Charts.Estimate(score.method(), d.mean(), d.lower(), d.upper());
                });
        return figure(
                metric.title() + " against " + results.reference(),
                "Each method minus " + results.reference() + " on the same folds, with 95% intervals. "
                        + (metric.direction() < 0 ? "Left" : "Right") + " of the dashed line, the method is better.",
                withGuide(plots, 0));
    }

    /** Draws a line for each method along a numeric grid of data sets, or along the method's own for each data set. */
    Optional<Figure> along(boolean ofMethods) {
        Set<String> lines = new LinkedHashSet<>();
        Map<List<String>, List<Charts.Reading>> panels = new LinkedHashMap<>();
        for (Score score : scores) {
            Data.Step step = (ofMethods ? optionOf(score) : placeOf(score)).orElse(null);
            if (step != null) {
                String line = ofMethods ? step.series() : score.method();
                lines.add(line);
                List<String> panel = List.of(ofMethods ? score.data() : step.series(), step.option());
                panels.computeIfAbsent(panel, unused -> new ArrayList<>())
                        .add(new Charts.Reading(step.value(), bounded(line, score.estimate())));
            }
        }
        List<Plot> plots = new ArrayList<>();
        panels.forEach((key, readings) ->
                plots.add(Charts.lines(gridAxis(key.get(1), readings), axis(), List.copyOf(lines), readings)
                        .headed(key.get(0))));
        String title = metric.title() + (ofMethods ? " along the methods' options" : " along the grid");
        return figure(title, metric.meaning() + " Bars are 95% intervals.", plots);
    }

    private Optional<Data.Step> placeOf(Score score) {
        return results.experiment().data().stream()
                .filter(data -> data.name().equals(score.data()))
                .findFirst()
                .flatMap(data -> data.step);
    }

    private Optional<Data.Step> optionOf(Score score) {
        return results.experiment().methods().stream()
                .filter(method -> method.name().equals(score.method()) && method.runsOn(score.data()))
                .findFirst()
                .flatMap(Contender::step);
    }

    private Axis axis() {
        return metric == Metric.TIME ? Axis.log(metric.title()) : Axis.linear(metric.title());
    }

    private static Axis gridAxis(String option, List<Charts.Reading> readings) {
        var range = readings.stream().mapToDouble(Charts.Reading::x).summaryStatistics();
        return range.getMin() > 0 && range.getMax() >= 10 * range.getMin() ? Axis.log(option) : Axis.linear(option);
    }

    /** Cuts an interval off at the values that the metric can take. */
    private Charts.Estimate bounded(String name, Estimate estimate) {
        boolean signed = Set.of(Metric.LOG_SCORE, Metric.STABILITY, Metric.BIAS, Metric.ADJUSTED_RAND)
                .contains(metric);
        double lower = signed ? estimate.lower() : Math.max(0, estimate.lower());
        double upper = Metric.AT_MOST_ONE.contains(metric) ? Math.min(1, estimate.upper()) : estimate.upper();
        return new Charts.Estimate(name, estimate.mean(), lower, upper);
    }

    /** Gives every panel a row for every method, so that the panels can stand side by side. */
    private static List<Plot> panels(List<Score> shown, Axis axis, Function<Score, Charts.Estimate> estimate) {
        List<String> methods = shown.stream().map(Score::method).distinct().toList();
        List<Plot> plots = new ArrayList<>();
        shown.stream()
                .collect(Collectors.groupingBy(
                        Score::data, LinkedHashMap::new, Collectors.toMap(Score::method, estimate)))
                .forEach((data, byMethod) -> {
                    methods.forEach(name -> byMethod.putIfAbsent(name, new Charts.Estimate(name, NaN, NaN, NaN)));
                    plots.add(Charts.intervals(
                                    axis, methods.stream().map(byMethod::get).toList())
                            .headed(data));
                });
        return plots;
    }

    private static List<Plot> withGuide(List<Plot> plots, double x) {
        return plots.stream()
                .map(plot -> plot.with(Mark.vertical(Style.GUIDE, x)))
                .toList();
    }

    private static Optional<Figure> figure(String title, String caption, List<Plot> plots) {
        String cut = plots.size() > MOST_PANELS ? " Only the first " + MOST_PANELS + " data sets are drawn." : "";
        return plots.isEmpty()
                ? Optional.empty()
                : Optional.of(new Figure(title, caption + cut, plots.subList(0, Math.min(plots.size(), MOST_PANELS))));
    }
}
