package occam.experiments;

import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.experiments.OutputFolder.Contents;
import occam.pipeline.validation.Fold;
import occam.report.format.Escape;

/** An experiment's tidy tables, at full precision. All but the times are the same bytes in every run. */
record CsvFiles(Results results) {
    static final List<String> NAMES = List.of(
            "results.csv", "summary.csv", "selected.csv", "findings.csv", "folds.csv", "failures.csv", "times.csv");

    private static final String CELL = "data,sample,method,repeat,fold,";

    Map<String, Contents> all() {
        List<Contents> contents = List.of(
                this::values, this::summary, this::selected, this::findings, this::folds, this::failures, this::times);
        Map<String, Contents> files = new LinkedHashMap<>();
        IntStream.range(0, NAMES.size()).forEach(i -> files.put(NAMES.get(i), contents.get(i)));
        return files;
    }

    /** A failed fold has its lines with empty values; a metric that is undefined for a fold has no line. */
    private void values(Writer out) throws IOException {
        List<Metric> metrics = results.experiment().metrics();
        perCell(
                out,
                CELL + "metric,value",
                (cell, outcome) -> metrics.stream()
                        .filter(cell::measures)
                        .filter(metric ->
                                !outcome.succeeded() || outcome.metrics().containsKey(metric))
                        .map(metric -> cellLine(cell, metric, outcome.value(metric))));
        for (Trial trial : metrics.contains(Metric.STABILITY) ? results.trials : List.<Trial>of()) {
            String data = trial.data().name();
            for (int sample = 0; sample < trial.folds().size(); sample++) {
                double stability = trial.stability(sample);
                if (!Double.isNaN(stability)) {
                    out.write(line(data, sample + 1, trial.method().name(), "", "", Metric.STABILITY, stability));
                }
            }
        }
    }

    private void summary(Writer out) throws IOException {
        out.write(
                "data,method,metric,mean,se,lower,upper,reference,difference,difference_lower,difference_upper,p,p_holm\n");
        for (Score score : results.scores()) {
            if (score.metric() != Metric.TIME) {
                Estimate own = score.estimate();
                out.write(fields(score.data(), score.method(), score.metric()) + ",");
                out.write(fields(own.mean(), own.standardError(), own.lower(), own.upper()) + ",");
                out.write(score.difference()
                        .map(d -> line(results.reference(), d.mean(), d.lower(), d.upper(), d.p(), score.adjustedP()))
                        .orElse(",,,,,\n"));
            }
        }
    }

    private void selected(Writer out) throws IOException {
        perCell(
                out,
                CELL + "feature",
                (cell, outcome) -> outcome.selected().stream().map(name -> cellLine(cell, name)));
    }

    private void findings(Writer out) throws IOException {
        perCell(
                out,
                "data,sample,method,finding,item,value,truth",
                (cell, outcome) -> results.experiment().findings().stream()
                        .flatMap(finding -> outcome.findings().getOrDefault(finding, Map.of()).entrySet().stream()
                                .map(item -> finding(cell, finding, item.getKey(), item.getValue()))));
    }

    private static String finding(Cell cell, Finding finding, String item, double value) {
        return trial(cell) + line(finding, item, value, cell.data().truth(cell.sample(), finding, item));
    }

    /** Lists each fold's test rows. Rolling folds also have fold 0: the initial rows, which only train. */
    private void folds(Writer out) throws IOException {
        out.write("data,sample,repeat,fold,row\n");
        for (PreparedData data : results.plan.data()) {
            for (int sample = 1; sample <= data.data().samples(); sample++) {
                // Generated rows are all used, so every sample numbers them as the first does.
                boolean alike =
                        data.data().isGenerated() && data.splits.column().isEmpty();
                UsableRows rows = data.rows(alike ? 1 : sample);
                List<Fold> folds = data.folds(sample);
                if (data.splits.kind() == Splits.Kind.ROLLING) {
                    rows(out, fields(data.name(), sample, 1, 0), folds.get(0).training(), rows);
                }
                for (Fold fold : folds) {
                    rows(out, fields(data.name(), sample, fold.repeat(), fold.number()), fold.test(), rows);
                }
            }
        }
    }

    private static void rows(Writer out, String key, int[] places, UsableRows rows) throws IOException {
        for (int place : places) {
            out.write(key + "," + (rows.sourceRow(place) + 1) + "\n");
        }
    }

    private void failures(Writer out) throws IOException {
        perCell(
                out,
                CELL + "message",
                (cell, outcome) -> Stream.of(outcome.succeeded() ? "" : cellLine(cell, outcome.failure())));
    }

    private void times(Writer out) throws IOException {
        perCell(out, CELL + "seconds", (cell, outcome) -> Stream.of(cellLine(cell, outcome.value(Metric.TIME))));
    }

    private void perCell(Writer out, String header, BiFunction<Cell, CellOutcome, Stream<String>> lines)
            throws IOException {
        out.write(header + "\n");
        List<Cell> cells = results.plan.cells();
        for (int i = 0; i < cells.size(); i++) {
            out.write(lines.apply(cells.get(i), results.outcomes.get(i)).collect(Collectors.joining()));
        }
    }

    private static String trial(Cell cell) {
        return fields(cell.data().name(), cell.sample(), cell.method().name()) + ",";
    }

    private static String cellLine(Cell cell, Object... values) {
        Fold fold = cell.fold();
        return trial(cell) + (fold.isWhole() ? "," : fields(fold.repeat(), fold.number())) + "," + line(values);
    }

    private static String line(Object... values) {
        return fields(values) + "\n";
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
