package occam.selection;

import occam.core.Execution;

/**
 * What a search may spend, and where.
 *
 * @param tolerance the error allowed on a probability
 * @param ranked how many top models must be right however improbable they are
 * @param kept how many top models to keep, for averaging; at least {@code ranked}
 */
record Effort(
        double tolerance, int ranked, int kept, long seed, Deadline deadline, Execution execution, ShardRunner runner) {
    private static final int LEAST_KEPT = 1024;

    static Effort of(SelectOptions options, Execution execution, ShardRunner runner) {
        return new Effort(
                options.tolerance(),
                options.top(),
                kept(options),
                options.seed(),
                Deadline.after(options.timeLimit()),
                execution,
                runner);
    }

    static int kept(SelectOptions options) {
        return Math.max(LEAST_KEPT, Math.max(options.top(), options.stored()));
    }

    Effort until(Deadline other) {
        return new Effort(tolerance, ranked, kept, seed, other, execution, runner);
    }

    void report(String task, double fraction) {
        execution.checkCancelled();
        execution.progress().update(task, Math.min(1, fraction));
    }
}
