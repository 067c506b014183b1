package occam.experiments;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import occam.pipeline.validation.Fold;
import occam.report.format.Escape;

/** An experiment's tidy tables, at full precision. All but the times are the same bytes in every run. */
record CsvFiles(Results results, Writer out) {
    static final List<String> NAMES = List.of(
            "results.csv", "summary.csv", "selected.csv", "findings.csv", "folds.csv", "failures.csv", "times.csv");

    void write(String name) throws IOException {
        switch (name) {
            case "results.csv" -> values();
            case "summary.csv" -> summary();
            case "selected.csv" ->
                perCell(
                        "feature",
                        (cell, outcome) -> outcome.selected().stream().map(List::of));
            case "findings.csv" -> findings();
            case "folds.csv" -> folds();
            case "failures.csv" ->
                perCell("message", (cell, outcome) -> outcome.failures().map(List::of));
            default -> perCell("seconds", (cell, outcome) -> Stream.of(List.of(outcome.value(Metric.TIME))));
        }
    }

    /** A failed fold has its lines with empty values; a metric that is undefined for a fold has no line. */
    private void values() throws IOException {
        perCell(
                "metric,value",
                (cell, outcome) -> cell.metrics().stream()
                        .filter(metric ->
                                !outcome.succeeded() || outcome.metrics().containsKey(metric))
                        .map(metric -> List.of(metric, outcome.value(metric))));
        boolean wanted = results.experiment().metrics().contains(Metric.STABILITY);
        for (Trial trial : wanted ? results.trials : List.<Trial>of()) {
            for (int sample = 0; sample < trial.folds().size(); sample++) {
                double stability = trial.stability(sample);
                if (!Double.isNaN(stability)) {
                    line(trial.data().name(), sample + 1, trial.method().name(), "", "", Metric.STABILITY, stability);
                }
            }
        }
    }

    private void summary() throws IOException {
        out.write(
                "data,method,metric,mean,se,lower,upper,reference,difference,difference_lower,difference_upper,p,p_holm\n");
        for (Score score : results.scores()) {
            if (score.metric() != Metric.TIME) {
                Estimate own = score.estimate();
                out.write(fields(score.data(), score.method(), score.metric()) + ",");
                out.write(fields(own.mean(), own.standardError(), own.lower(), own.upper()) + ",");
                Optional<String> versus = score.difference()
                        .map(d ->
                                fields(results.reference(), d.mean(), d.lower(), d.upper(), d.p(), score.adjustedP()));
                out.write(versus.orElse(",,,,,") + "\n");
            }
        }
    }

    private void findings() throws IOException {
        out.write("data,sample,method,finding,item,value,truth\n");
        for (int i = 0; i < results.cells(); i++) {
            Cell cell = results.plan.cells().get(i);
            for (var finding : results.outcomes.get(i).findings().entrySet()) {
                for (Map.Entry<String, Double> item : finding.getValue().entrySet()) {
                    double truth = cell.data().truth(cell.sample(), finding.getKey(), item.getKey());
                    out.write(key(cell) + fields(finding.getKey(), item.getKey(), item.getValue(), truth) + "\n");
                }
            }
        }
    }

    /** Lists each fold's test rows. Rolling folds also have fold 0: the initial rows, which only train. */
    private void folds() throws IOException {
        out.write("data,sample,repeat,fold,row\n");
        for (PreparedData data : results.plan.data()) {
            for (int sample = 1; sample <= data.data().samples(); sample++) {
                // Generated rows are all used, so every sample numbers them as the first does.
                boolean alike =
                        data.data().isGenerated() && data.splits.column().isEmpty();
                UsableRows rows = data.rows(alike ? 1 : sample);
                List<Fold> folds = data.folds(sample);
                if (data.splits.kind() == Splits.Kind.ROLLING) {
                    rows(fields(data.name(), sample, 1, 0), folds.get(0).training(), rows);
                }
                for (Fold fold : folds) {
                    rows(fields(data.name(), sample, fold.repeat(), fold.number()), fold.test(), rows);
                }
            }
        }
    }

    private void rows(String key, int[] places, UsableRows rows) throws IOException {
        for (int place : places) {
            out.write(key + "," + (rows.sourceRow(place) + 1) + "\n");
        }
    }

    private void perCell(String header, BiFunction<Cell, CellOutcome, Stream<List<?>>> rows) throws IOException {
        out.write("data,sample,method,repeat,fold," + header + "\n");
        for (int i = 0; i < results.cells(); i++) {
            Cell cell = results.plan.cells().get(i);
            Fold fold = cell.fold();
            for (List<?> row : rows.apply(cell, results.outcomes.get(i)).toList()) {
                out.write(key(cell) + (fold.isWhole() ? "," : fields(fold.repeat(), fold.number())) + ",");
                line(row.toArray());
            }
        }
    }

    private static String key(Cell cell) {
        return fields(cell.data().name(), cell.sample(), cell.method().name()) + ",";
    }

    private void line(Object... values) throws IOException {
        out.write(fields(values) + "\n");
    }

    private static String fields(Object... values) {
        StringJoiner fields = new StringJoiner(",");
        for (Object value : values) {
            fields.add(value instanceof Double number ? number(number) : Escape.csv(value.toString()));
        }
        return fields.toString();
    }

    private static String number(double value) {
        return Double.isFinite(value) ? Double.toString(value + 0.0).replaceFirst("\\.0$", "") : "";
    }
}
