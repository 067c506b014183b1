package occam.core.compare;

import occam.core.InvalidInputException;
import occam.core.Require;

/**
 * One model in a comparison.
 *
 * @param <M> the type of the model
 * @param name what the comparison calls it
 * @param model the model itself, which only pooling looks into
 * @param logEvidence log p(y | M), up to a constant that all candidates share; −∞ if it rules the data out
 * @param parameters how many it has, which only the parsimony prior reads
 */
public record Candidate<M>(String name, M model, double logEvidence, int parameters) {
    /** Checks the numbers. */
    public Candidate {
        if (!(logEvidence < Double.POSITIVE_INFINITY)) {
            throw new InvalidInputException(
                    "The log evidence of \"%s\" is %s. Give a finite number, or negative infinity.", name, logEvidence);
        }
        Require.atLeast("The number of parameters of \"" + name + "\"", parameters, 0);
    }

    /** Returns a candidate whose parameters are not counted. */
    public static <M> Candidate<M> of(String name, M model, double logEvidence) {
        return new Candidate<>(name, model, logEvidence, 0);
    }

    /** Returns a candidate of which nothing is known but its name and log evidence. */
    public static Candidate<String> of(String name, double logEvidence) {
        return of(name, name, logEvidence);
    }

    /** Returns a candidate known by its Bayes factor against any one model, the same for all candidates. */
    public static Candidate<String> ofBayesFactor(String name, double bayesFactor) {
        return of(name, Math.log(Require.nonNegative("The Bayes factor of \"" + name + "\"", bayesFactor)));
    }

    /** Returns a copy with this number of parameters. */
    public Candidate<M> withParameters(int count) {
        return new Candidate<>(name, model, logEvidence, count);
    }
}
