package occam.selection.search;

import occam.core.Execution;

/**
 * What a search may spend, and where.
 *
 * @param tolerance the error allowed on a probability
 * @param ranked how many top models must be right however improbable they are
 * @param kept how many top models to keep, for averaging; at least {@code ranked}
 */
public record Effort(
        double tolerance, int ranked, int kept, long seed, Deadline deadline, Execution execution, Shards runner) {

    public Effort until(Deadline other) {
        return new Effort(tolerance, ranked, kept, seed, other, execution, runner);
    }

    public void report(String task, double fraction) {
        execution.checkCancelled();
        execution.progress().update(task, Math.min(1, fraction));
    }
}
