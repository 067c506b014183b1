package occam.experiments;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Progress;
import occam.core.family.Family;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.experiments.method.Fitted;
import occam.experiments.method.Method;
import occam.experiments.method.NumericMethod;
import occam.pipeline.Problem;
import occam.pipeline.validation.Fold;

/** One method on one fold of one sample: the unit that runs, fails and resumes by itself. */
record Cell(Experiment experiment, PreparedData data, int sample, Contender method, Fold fold) {
    private static final double NANOS = 1e9;

    CellOutcome run(Execution execution) {
        try {
            return fit(execution.withThreads(1).withProgress(Progress.NONE));
        } catch (CancellationException e) {
            throw e;
        } catch (InvalidInputException e) {
            return CellOutcome.failed(InvalidInputException.flagMessage(e));
        } catch (RuntimeException | AssertionError | LinkageError | OutOfMemoryError | StackOverflowError e) {
            return CellOutcome.failed(e.toString());
        }
    }

    private CellOutcome fit(Execution execution) {
        UsableRows rows = data.rows(sample);
        Target target = rows.target;
        String name = target.column().name();
        UsableRows.Setup setup = rows.setup(method);
        Method suited = setup.method();
        Problem labelled = new Problem(rows.table.rows(fold.training()), name, setup.encoding(), execution);
        Problem coded = new Problem(target.coded(labelled.table()), name, labelled.encoding(), execution);
        MemoryTable test = rows.table.rows(fold.test());
        MemoryTable withoutTarget = without(test, name);
        long started = System.nanoTime();
        Fitted fitted = suited.fit(suited instanceof NumericMethod ? coded : labelled, data.methodSeed(sample, fold));
        List<Distribution> forecasts = fold.isWhole() ? List.of() : fitted.predict(withoutTarget);
        List<String> selected = fitted.selected();
        double seconds = (System.nanoTime() - started) / NANOS;
        List<Distribution> aligned = forecasts.stream().map(target::aligned).toList();
        FoldScores scores = new FoldScores(target.family(), aligned, Vector.of(target.values(test)));
        List<String> columns = setup.layout().columns();
        var recovery = rows.truth.map(truth -> new Recovery(fitted, truth, rows.regimes(fold.training()), columns));
        Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
        for (Metric metric : metrics()) {
            double value = switch (metric) {
                case SIZE -> Set.copyOf(selected).size();
                case CONDITION -> Conditioning.of(coded, suited, selected);
                case RMSE, LOG_SCORE, COVERAGE, LOG_LOSS, AUC -> scores.measure(metric);
                default -> recovery.map(known -> known.measure(metric)).orElse(Double.NaN);
            };
            metrics.put(metric, value);
        }
        metrics.values().removeIf(value -> !Double.isFinite(value));
        Map<Finding, Map<String, Double>> findings = new LinkedHashMap<>();
        for (Finding finding : fold.isWhole() || data.splits.isSingle() ? experiment.findings() : List.<Finding>of()) {
            findings.put(finding, requireFinite(finding.of(fitted)));
        }
        return new CellOutcome("", metrics, selected, findings, fitted.warnings(), seconds);
    }

    /** Returns the metrics that this cell is asked for. A line through 0s and 1s or counts is not on the truth's scale. */
    List<Metric> metrics() {
        Target target = data.rows(1).target;
        boolean onScale = target.family() == Family.GAUSSIAN
                || method.method().under(target.family(), target.labels()).isPresent();
        return experiment.metrics().stream()
                .filter(metric -> metric.isRepeatablePerFold() && metric.suits(target.family()))
                .filter(metric -> onScale || !Metric.OF_COEFFICIENTS.contains(metric))
                .filter(metric -> !fold.isWhole() || (data.splits.isSingle() && !Metric.OF_FOLDS.contains(metric)))
                .toList();
    }

    private static MemoryTable without(MemoryTable table, String name) {
        List<Column> others = table.columns().stream()
                .filter(column -> !column.name().equals(name))
                .toList();
        return MemoryTable.copyOf(table, others, Execution.SERIAL);
    }

    private static Map<String, Double> requireFinite(Map<String, Double> values) {
        values.forEach((name, value) -> {
            if (!Double.isFinite(value)) {
                throw new InvalidInputException("The method's value for \"%s\" is not a finite number.", name);
            }
        });
        return values;
    }

    /** Names the cell in a message. */
    @Override
    public String toString() {
        return "\"" + method.name() + "\" on \"" + data.name() + "\"";
    }
}
