package occam.selection;

import java.util.List;
import java.util.Map;

/**
 * How the answer was found, and how far it can be trusted.
 *
 * @param method the search that ran; never {@link Search#AUTO}
 * @param models how many models it covered or, when sampling, scored
 * @param accuracy what {@code error} means
 * @param error on any inclusion probability
 * @param converged whether the error is within the tolerance
 * @param rankingProven whether the top models are known to be the best of all
 * @param chains when sampled, each chain's inclusion probabilities; otherwise empty
 * @param shapes over how many shapes of the noise they are averaged: 0 if the shape is known, and 1 if an estimate is held
 */
public record SearchReport(
        Search method,
        long models,
        Accuracy accuracy,
        double error,
        boolean converged,
        boolean rankingProven,
        List<Map<String, Double>> chains,
        int shapes) {
    /** What kind of error the probabilities have. */
    public enum Accuracy {
        /** None but rounding. */
        EXACT,
        /** None from the search, but the noise's shape is held at an estimate. */
        CONDITIONAL,
        /** None from the search, and the noise's shape is integrated over on a grid. */
        INTEGRATED,
        /** The error is a guaranteed bound on every probability. */
        BOUNDED,
        /** The error is the largest Monte Carlo standard error. */
        SAMPLED
    }

    /** Copies the list. */
    public SearchReport {
        chains = List.copyOf(chains);
    }
}
