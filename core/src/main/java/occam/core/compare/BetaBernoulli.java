package occam.core.compare;

import static org.apache.commons.math3.special.Beta.logBeta;

import occam.core.Require;
import occam.core.probability.Beta;

/**
 * Independent trials whose chance of success has a beta distribution.
 *
 * @param chance what is believed about that chance
 */
public record BetaBernoulli(Beta chance) {
    /** Returns the model whose chance is Beta(a, b). */
    public static BetaBernoulli of(double a, double b) {
        return new BetaBernoulli(new Beta(a, b));
    }

    /** Returns the model once it has seen the trials: its chance is Beta(a + successes, b + failures). */
    public BetaBernoulli given(int successes, int failures) {
        return of(
                chance.a() + Require.atLeast("The number of successes", successes, 0),
                chance.b() + Require.atLeast("The number of failures", failures, 0));
    }

    /** Returns the log probability of one sequence with these counts, B(a + successes, b + failures) / B(a, b). */
    public double logEvidence(int successes, int failures) {
        Beta after = given(successes, failures).chance;
        return logBeta(after.a(), after.b()) - logBeta(chance.a(), chance.b());
    }

    /** Returns the model after these trials, with its evidence for them. */
    public Candidate<BetaBernoulli> candidate(String name, int successes, int failures) {
        return new Candidate<>(name, given(successes, failures), logEvidence(successes, failures), 1);
    }
}
