package occam.experiments;

import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import occam.experiments.OutputFolder.Contents;
import occam.report.format.Escape;

/** An experiment's tidy tables, at full precision. All but the times are the same bytes in every run. */
final class CsvFiles {
    static final List<String> NAMES = List.of(
            "results.csv", "summary.csv", "selected.csv", "findings.csv", "folds.csv", "failures.csv", "times.csv");

    private static final String CELL = "data,sample,method,repeat,fold,";

    private final Results results;
    private final List<Metric> metrics;

    CsvFiles(Results results) {
        this.results = results;
        this.metrics = results.plan().experiment().metrics();
    }

    Map<String, Contents> all() {
        List<Contents> contents = List.of(
                this::results, this::summary, this::selected, this::findings, this::folds, this::failures, this::times);
        Map<String, Contents> files = new LinkedHashMap<>();
        IntStream.range(0, NAMES.size()).forEach(i -> files.put(NAMES.get(i), contents.get(i)));
        return files;
    }

    /** A failed fold has its lines with empty values; a metric that is undefined for a fold has no line. */
    private void results(Writer out) throws IOException {
        out.write(CELL + "metric,value\n");
        for (int i : cells(cell -> !cell.fold().isWhole())) {
            for (Metric metric : metrics) {
                if (metric.isRepeatablePerFold()
                        && (!outcome(i).succeeded() || outcome(i).metrics().containsKey(metric))) {
                    out.write(key(i) + line(metric, outcome(i).value(metric)));
                }
            }
        }
        for (Trial trial : metrics.contains(Metric.STABILITY) ? results.trials() : List.<Trial>of()) {
            for (int sample = 0; sample < trial.folds().size(); sample++) {
                double stability = trial.stability(sample);
                if (!Double.isNaN(stability)) {
                    out.write(line(
                            trial.data().name(),
                            sample + 1,
                            trial.method().name(),
                            "",
                            "",
                            Metric.STABILITY,
                            stability));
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
                Optional<Estimate> difference = score.difference();
                out.write(fields(score.data(), score.method(), score.metric())
                        + "," + fields(own.mean(), own.standardError(), own.lower(), own.upper())
                        + ","
                        + difference
                                .map(d -> line(
                                        results.plan().reference(),
                                        d.mean(),
                                        d.lower(),
                                        d.upper(),
                                        d.p(),
                                        score.adjustedP()))
                                .orElse(",,,,,\n"));
            }
        }
    }

    private void selected(Writer out) throws IOException {
        out.write(CELL + "feature\n");
        for (int i : cells(cell -> true)) {
            String key = key(i);
            for (String feature : outcome(i).selected()) {
                out.write(key + line(feature));
            }
        }
    }

    private void findings(Writer out) throws IOException {
        out.write("data,sample,method,finding,item,value\n");
        for (int i : cells(cell -> cell.fold().isWhole())) {
            Cell cell = results.plan().cells().get(i);
            for (Finding finding : results.plan().experiment().findings()) {
                String key =
                        fields(cell.data().name(), cell.sample(), cell.method().name(), finding) + ",";
                for (Map.Entry<String, Double> item :
                        outcome(i).findings().getOrDefault(finding, Map.of()).entrySet()) {
                    out.write(key + line(item.getKey(), item.getValue()));
                }
            }
        }
    }

    /** Lists each fold's test rows. Rolling folds also have fold 0: the initial rows, which only train. */
    private void folds(Writer out) throws IOException {
        out.write("data,sample,repeat,fold,row\n");
        for (PreparedData data : results.plan().data()) {
            for (int sample = 1; sample <= data.data().samples(); sample++) {
                // Generated rows are all used, so every sample numbers them as the first does.
                UsableRows rows = data.rows(data.splits().column().isEmpty() ? 1 : sample);
                List<Fold> folds = data.folds(sample);
                if (data.splits().kind() == Splits.Kind.ROLLING) {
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
        out.write(CELL + "message\n");
        for (int i : cells(cell -> true)) {
            out.write(outcome(i).succeeded() ? "" : key(i) + line(outcome(i).failure()));
        }
    }

    private void times(Writer out) throws IOException {
        out.write(CELL + "seconds\n");
        for (int i : cells(cell -> true)) {
            out.write(key(i) + line(outcome(i).value(Metric.TIME)));
        }
    }

    private int[] cells(Predicate<Cell> wanted) {
        List<Cell> cells = results.plan().cells();
        return IntStream.range(0, cells.size())
                .filter(i -> wanted.test(cells.get(i)))
                .toArray();
    }

    private CellOutcome outcome(int cell) {
        return results.outcomes().get(cell);
    }

    private String key(int index) {
        Cell cell = results.plan().cells().get(index);
        Fold fold = cell.fold();
        return fields(cell.data().name(), cell.sample(), cell.method().name())
                + (fold.isWhole() ? ",,," : "," + fields(fold.repeat(), fold.number()) + ",");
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
