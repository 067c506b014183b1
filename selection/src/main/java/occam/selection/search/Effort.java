package occam.selection.search;

import occam.core.Execution;
import occam.core.ShardRunner;

/**
 * What a search may spend, and where.
 *
 * @param tolerance the error allowed on a probability
 * @param ranked how many top models must be right however improbable they are
 * @param kept how many top models to keep, for averaging; at least {@code ranked}
 * @param budget the nanoseconds of work after which a rough answer will do; infinite if it never will
 */
public record Effort(
        double tolerance,
        int ranked,
        int kept,
        long seed,
        Deadline deadline,
        Execution execution,
        ShardRunner runner,
        double budget) {
    /** Probabilities this close still tell a feature that matters from a doubtful one. */
    private static final double ROUGH = 0.05;

    /** Returns the effort that insists on its tolerance, on this thread and without a deadline. */
    public static Effort serial(double tolerance, int kept, long seed) {
        return new Effort(
                tolerance,
                kept,
                kept,
                seed,
                Deadline.NEVER,
                Execution.SERIAL,
                ShardRunner.local(Execution.SERIAL),
                Double.POSITIVE_INFINITY);
    }

    /**
     * Returns the error that will do after this much work. Past the budget three standard errors must fit within 0.05, and
     * past three times the budget one must.
     */
    public double toleranceAfter(double work) {
        return work <= budget
                ? tolerance
                : Math.max(tolerance, work <= 3 * budget ? ROUGH : Outcome.STANDARD_ERRORS * ROUGH);
    }

    public Effort with(double otherTolerance, double otherBudget) {
        return new Effort(otherTolerance, ranked, kept, seed, deadline, execution, runner, otherBudget);
    }

    public Effort until(Deadline other) {
        return new Effort(tolerance, ranked, kept, seed, other, execution, runner, budget);
    }

    public void report(String task, double fraction) {
        execution.checkCancelled();
        execution.progress().update(task, Math.min(1, fraction));
    }

    /** Returns whether a rough answer may do. */
    public boolean isFrugal() {
        return budget < Double.POSITIVE_INFINITY;
    }
}
