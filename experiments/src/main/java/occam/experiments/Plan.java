package occam.experiments;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.family.Family;
import occam.pipeline.validation.Fold;

/** An experiment whose data have been read and checked, with its cells in the order of the results. */
record Plan(Experiment experiment, List<PreparedData> data, List<Cell> cells) {
    static Plan of(Experiment experiment, Execution execution) {
        requireWork(experiment);
        List<PreparedData> data = new ArrayList<>();
        List<Cell> cells = new ArrayList<>();
        for (Data set : experiment.data()) {
            execution
                    .progress()
                    .update(
                            "Reading the data",
                            (double) data.size() / experiment.data().size());
            PreparedData prepared = prepare(experiment, set, execution);
            data.add(prepared);
            for (Contender method : prepared.methods) {
                for (int sample = 1; sample <= set.samples(); sample++) {
                    for (Fold fold : prepared.folds(sample)) {
                        cells.add(new Cell(experiment, prepared, sample, method, fold));
                    }
                }
            }
        }
        if (!experiment.metrics().containsAll(Experiment.USUAL_METRICS)) {
            experiment.metrics().forEach(metric -> requireUse(metric, data));
        }
        return new Plan(experiment, data, cells);
    }

    private static void requireUse(Metric metric, List<PreparedData> data) {
        if (data.stream().noneMatch(set -> metric.suits(set.family()))) {
            Family family = data.get(0).family();
            throw new InvalidInputException(
                    "The metric %s does not suit the %s target of \"%s\". Choose among %s, or give the data set another \"family\".",
                    metric,
                    family,
                    data.get(0).name(),
                    Stream.of(Metric.values())
                            .filter(other -> other.suits(family))
                            .map(Metric::toString)
                            .collect(Collectors.joining(", ")));
        }
    }

    /** Runs the cells that are not finished, in parallel and each on one thread, and keeps those that succeed. */
    Results run(Map<Integer, CellOutcome> finished, BiConsumer<Integer, CellOutcome> keep, Execution execution) {
        int pending = cells.size() - finished.size();
        List<CellOutcome> outcomes = new ArrayList<>();
        int[] done = {0};
        IntFunction<CellOutcome> run = cell -> {
            CellOutcome outcome = finished.get(cell);
            if (outcome == null) {
                outcome = cells.get(cell).run(execution);
                if (outcome.succeeded()) {
                    keep.accept(cell, outcome);
                }
            }
            return outcome;
        };
        execution.forEach(cells.size(), run, outcome -> {
            if (!finished.containsKey(outcomes.size())) {
                execution.progress().update("Running " + pending + " fits", (double) ++done[0] / pending);
            }
            outcomes.add(outcome);
        });
        return new Results(this, outcomes, finished.size());
    }

    String reference() {
        return experiment.reference().orElse(experiment.methods().get(0).name());
    }

    private static PreparedData prepare(Experiment experiment, Data set, Execution execution) {
        try {
            return new PreparedData(experiment, set, execution);
        } catch (InvalidInputException e) {
            throw new InvalidInputException("Data \"%s\": %s", set.name(), e);
        }
    }

    private static void requireWork(Experiment experiment) {
        if (experiment.data().isEmpty() || experiment.methods().isEmpty()) {
            throw new InvalidInputException("An experiment needs at least one data set and one method.");
        }
        List<String> names = experiment.data().stream().map(Data::name).toList();
        double cells = 0;
        for (Contender method : experiment.methods()) {
            if (!names.containsAll(method.data())) {
                throw new InvalidInputException(
                        "Method \"%s\" is for the data %s, but there are only %s.",
                        method.name(), method.data(), names);
            }
            for (Data set : experiment.data()) {
                long folds = set.splits.orElse(experiment.splits()).foldCount();
                cells += method.runsOn(set.name()) ? (double) set.samples() * folds : 0;
            }
        }
        if (cells > Experiment.MAX_CELLS) {
            throw new InvalidInputException(
                    "The experiment has %,.0f fits, and the limit is %,d. Ask for fewer samples, folds or repeats.",
                    cells, Experiment.MAX_CELLS);
        }
    }
}
