package occam.core.compare;

/**
 * A candidate with its probabilities.
 *
 * @param <M> the type of the model
 * @param name what the comparison calls it
 * @param model the model
 * @param logEvidence what it was ranked by
 * @param logPrior log Pr(M)
 * @param logPosterior log Pr(M | y)
 */
public record Ranked<M>(String name, M model, double logEvidence, double logPrior, double logPosterior) {
    /** Returns Pr(M). */
    public double priorProbability() {
        return Math.exp(logPrior);
    }

    /** Returns Pr(M | y). */
    public double probability() {
        return Math.exp(logPosterior);
    }

    /** Returns how many times more probable this model makes the data than the other does. */
    public Odds bayesFactor(Ranked<?> other) {
        return between(logEvidence, other.logEvidence);
    }

    /** Returns the prior odds on this model against the other. */
    public Odds priorOdds(Ranked<?> other) {
        return between(logPrior, other.logPrior);
    }

    /** Returns the posterior odds on this model against the other: the prior odds times the Bayes factor. */
    public Odds posteriorOdds(Ranked<?> other) {
        return between(logPosterior, other.logPosterior);
    }

    /** Two impossible models are at even odds. */
    private static Odds between(double log, double otherLog) {
        return new Odds(log == otherLog ? 0 : log - otherLog);
    }
}
