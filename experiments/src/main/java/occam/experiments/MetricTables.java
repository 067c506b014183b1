package occam.experiments;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.report.ResultTable;
import occam.report.format.Numbers;

/** The tables of one metric: every method on every data set, and their differences from the reference. */
final class MetricTables {
    private static final int DIGITS = 4;
    private static final int ERROR_DIGITS = 2;

    private final Results results;
    private final Metric metric;
    private final List<Score> scores;
    /** By data set and method. */
    private final Map<List<String>, String> cells = new HashMap<>();

    MetricTables(Results results, Metric metric, List<Score> scores) {
        this.results = results;
        this.metric = metric;
        this.scores = scores;
        for (DataSummary data : results.data()) {
            data.methods()
                    .forEach(method -> cells.put(
                            List.of(data.name(), method), data.failed().contains(method) ? "failed" : Numbers.ABSENT));
        }
        scores.forEach(score -> cells.put(List.of(score.data(), score.method()), cell(score)));
    }

    /** Puts the data sets down the page unless there are more methods, so that the table stays narrow. */
    ResultTable means() {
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

    Optional<ResultTable> differences() {
        record Row(Score score, Estimate difference) {}
        List<Row> rows = scores.stream()
                .flatMap(score ->
                        score.difference().filter(d -> !Double.isNaN(d.p())).map(d -> new Row(score, d)).stream())
                .toList();
        if (rows.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(ResultTable.of(metric.title() + ": each method minus " + results.reference(), rows)
                .text("Data", row -> row.score.data())
                .text("Method", row -> row.score.method())
                .number("Difference", row -> row.difference.mean(), Numbers::significant)
                .formatted("95% interval", row -> Numbers.interval(row.difference.lower(), row.difference.upper()))
                .number("p", row -> row.difference.p(), MetricTables::pValue)
                .number("Holm's p", row -> row.score.adjustedP(), MetricTables::pValue)
                .note("The corrected resampled t-test over the folds or, where there are several samples, the paired"
                        + " t-test over those. Holm's adjustment is for the methods on one data set.")
                .build());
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
}
