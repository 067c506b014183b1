package occam.experiments;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Progress;

/** Runs the cells that the journal lacks, in parallel and each on one thread. A cell that failed before runs again. */
final class Runner {
    private final Plan plan;
    private final Journal journal;
    private final Execution execution;
    private final Execution withinCell;

    Runner(Plan plan, Journal journal, Execution execution) {
        this.plan = plan;
        this.journal = journal;
        this.execution = execution;
        this.withinCell = execution.withThreads(1).withProgress(Progress.NONE);
    }

    /** Returns every cell's outcome, in the plan's order. */
    List<CellOutcome> run() {
        int pending = plan.cells().size() - journal.finished().size();
        List<CellOutcome> outcomes = new ArrayList<>();
        int[] done = {0};
        execution.forEach(plan.cells().size(), this::outcome, outcome -> {
            if (!journal.finished().containsKey(outcomes.size())) {
                execution.progress().update("Running " + pending + " fits", (double) ++done[0] / pending);
            }
            outcomes.add(outcome);
        });
        return outcomes;
    }

    private CellOutcome outcome(int cell) {
        CellOutcome outcome = journal.finished().get(cell);
        if (outcome == null) {
            outcome = plan.cells().get(cell).run(plan.experiment(), withinCell);
            if (outcome.succeeded()) {
                journal.add(cell, outcome);
            }
        }
        return outcome;
    }

    /** No version number tells whether a user's code has changed, so one of its finished cells has to repeat itself. */
    void requireUnchangedMethods() {
        Set<String> checked = new HashSet<>();
        for (int index = 0; index < plan.cells().size(); index++) {
            Cell cell = plan.cells().get(index);
            CellOutcome earlier = journal.finished().get(index);
            if (earlier != null
                    && !Methods.isBuiltIn(cell.method().method())
                    && checked.add(cell.toString())
                    && !cell.run(plan.experiment(), withinCell).repeats(earlier)) {
                throw new InvalidInputException(
                        "Method %s no longer gives the results in this folder: its code has changed, or it ignores"
                                + " its seed. Choose another --out, or add --restart to replace them.",
                        cell);
            }
        }
    }
}
