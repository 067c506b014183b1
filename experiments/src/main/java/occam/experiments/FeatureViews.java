package occam.experiments;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import occam.core.linalg.Dense;
import occam.experiments.ResultsPage.View;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;

/** Inclusion probabilities or coefficients on one data set, with a row for each feature and a column for each method. */
final class FeatureViews {
    private static final int MOST_ROWS = 50;

    private final DataSummary data;
    private final boolean inclusion;
    private final List<String> methods;
    private final List<String> items;
    private final Map<String, Double> truths = new HashMap<>();
    /** By method and item. */
    private final Map<List<String>, Double> values = new HashMap<>();

    private FeatureViews(Results results, List<Found> found) {
        Found first = found.get(0);
        this.data = results.data().stream()
                .filter(each -> each.name().equals(first.data()))
                .findFirst()
                .orElseThrow();
        this.inclusion = first.finding() == Finding.INCLUSION;
        this.methods = found.stream().map(Found::method).distinct().toList();
        found.forEach(f -> values.put(List.of(f.method(), f.item()), f.mean()));
        found.forEach(f -> truths.putIfAbsent(f.item(), f.truth()));
        List<String> named = found.stream().map(Found::item).distinct().toList();
        this.items = inclusion
                ? named.stream()
                        .sorted(Comparator.comparingDouble(item -> -value(methods.get(0), item)))
                        .toList()
                : named;
    }

    static View of(Results results, List<Found> found) {
        FeatureViews view = new FeatureViews(results, found);
        return new View(view.table(), view.inclusion ? Optional.of(view.figure()) : Optional.empty());
    }

    private ResultTable table() {
        ResultTable.Builder<String> table = ResultTable.of(title(), shown()).text("Feature", item -> item);
        if (!truths.values().stream().allMatch(truth -> truth.isNaN())) {
            table.number("Truth", item -> truths.getOrDefault(item, Double.NaN), Numbers::brief);
        }
        for (String method : methods) {
            table.number(method, item -> value(method, item), format(method));
        }
        return table.note(caption()).build();
    }

    /** A method that only selects has no probabilities to round. */
    private DoubleFunction<String> format(String method) {
        if (!inclusion) {
            return Numbers::significant;
        }
        boolean selects = items.stream().allMatch(item -> value(method, item) == 0 || value(method, item) == 1);
        return selects ? value -> Numbers.fixed(value, 0) : Numbers::probability;
    }

    private Figure figure() {
        List<String> shown = shown();
        List<Mark> marks = new ArrayList<>();
        for (int m = 0; m < methods.size(); m++) {
            String method = methods.get(m);
            // Methods sit at slightly different heights, so that equal values stay visible.
            double shift = methods.size() == 1 ? 0 : 0.4 * m / (methods.size() - 1) - 0.2;
            marks.add(Mark.points(
                    Style.series(m).named(method),
                    shown.stream().mapToDouble(item -> value(method, item)).toArray(),
                    Dense.tabulate(shown.size(), row -> row + shift)));
        }
        Plot plot = Plot.of(Axis.linear("Inclusion probability").from(-0.02).to(1.02), Axis.categories(shown));
        return Figure.of(
                title(), caption(), plot.with(Mark.vertical(Style.GUIDE, 0.5)).with(marks));
    }

    private String title() {
        return (inclusion ? "Inclusion probabilities on " : "Mean coefficients on ") + data.name();
    }

    private String caption() {
        int samples = data.samples();
        return (samples == 1 ? "From all the rows." : "Means over " + samples + " samples.")
                + (inclusion ? " A method that only selects counts 1 or 0." : " They are in the data's units.")
                + (items.size() > MOST_ROWS
                        ? " findings.csv has all " + Numbers.count(items.size()) + " features."
                        : "");
    }

    private List<String> shown() {
        return items.subList(0, Math.min(items.size(), MOST_ROWS));
    }

    private double value(String method, String item) {
        return values.getOrDefault(List.of(method, item), 0.0);
    }
}
