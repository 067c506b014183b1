package occam.experiments;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Progress;
import occam.core.probability.Distribution;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.experiments.method.Fitted;
import occam.experiments.method.Method;
import occam.experiments.method.NumericMethod;
import occam.pipeline.Problem;
import occam.pipeline.validation.Fold;

/** One method on one fold of one sample: the unit that runs, fails and resumes by itself. */
record Cell(PreparedData data, int sample, Contender method, Fold fold) {
    private static final double NANOS = 1e9;

    CellOutcome run(Experiment experiment, Execution execution) {
        try {
            return fit(experiment, execution.withThreads(1).withProgress(Progress.NONE));
        } catch (CancellationException e) {
            throw e;
        } catch (InvalidInputException e) {
            return CellOutcome.failed(InvalidInputException.flagMessage(e));
        } catch (RuntimeException | AssertionError | LinkageError | OutOfMemoryError | StackOverflowError e) {
            return CellOutcome.failed(e.toString());
        }
    }

    private CellOutcome fit(Experiment experiment, Execution execution) {
        UsableRows rows = data.rows(sample);
        Target target = rows.target();
        String name = target.column().name();
        Method suited = rows.suited(method);
        Problem labelled = new Problem(rows.table().rows(fold.training()), name, rows.encoding(method), execution);
        Problem coded = new Problem(target.coded(labelled.table()), name, labelled.encoding(), execution);
        MemoryTable test = rows.table().rows(fold.test());
        MemoryTable withoutTarget = without(test, name);
        long started = System.nanoTime();
        Fitted fitted = suited.fit(suited instanceof NumericMethod ? coded : labelled, data.methodSeed(sample, fold));
        List<Distribution> forecasts = fold.isWhole() ? List.of() : fitted.predict(withoutTarget);
        double seconds = (System.nanoTime() - started) / NANOS;
        Map<Metric, Double> metrics = fold.isWhole()
                ? Map.of()
                : new FoldScores(
                                target.family(),
                                forecasts.stream().map(target::aligned).toList(),
                                target.values(test),
                                fitted.selected(),
                                rows.truth())
                        .measure(experiment.metrics(), () -> Conditioning.of(coded, suited, fitted.selected()));
        Map<Finding, Map<String, Double>> findings = new LinkedHashMap<>();
        for (Finding finding : fold.isWhole() ? experiment.findings() : List.<Finding>of()) {
            findings.put(finding, requireFinite(finding.of(fitted)));
        }
        return new CellOutcome("", metrics, fitted.selected(), findings, fitted.warnings(), seconds);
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
