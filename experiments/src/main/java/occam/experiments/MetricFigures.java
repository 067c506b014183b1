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
import occam.report.plot.Axis;
import occam.report.plot.Charts;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;
import org.jspecify.annotations.Nullable;

/** The figures of one metric, with a panel for each data set or for each numeric grid of data sets. */
final class MetricFigures {
    private static final int MOST_PANELS = 24;

    private final Results results;
    private final Metric metric;
    private final List<Score> scores;
    private final Map<String, Data.Step> steps = new HashMap<>();

    MetricFigures(Results results, Metric metric, List<Score> scores) {
        this.results = results;
        this.metric = metric;
        this.scores = scores;
        results.data().forEach(data -> data.step().ifPresent(step -> steps.put(data.name(), step)));
    }

    /** Draws the data sets that are on no numeric grid. */
    Optional<Figure> means() {
        Stream<Score> shown = scores.stream().filter(score -> !steps.containsKey(score.data()));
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
            Data.Step step = ofMethods ? optionOf(score) : steps.get(score.data());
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

    private Data.@Nullable Step optionOf(Score score) {
        return results.experiment().methods().stream()
                .filter(method -> method.name().equals(score.method()) && method.runsOn(score.data()))
                .findFirst()
                .flatMap(Contender::step)
                .orElse(null);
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
