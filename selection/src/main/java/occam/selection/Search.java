package occam.selection;

/** How the subsets are searched. */
public enum Search {
    /** Exhaustive if that is quick, otherwise bounded if that is quick, otherwise sampled. */
    AUTO,
    /** Every model. The answer is exact. */
    EXHAUSTIVE,
    /** Every model that is not provably negligible, with a guaranteed bound on every probability. */
    BOUNDED,
    /** Branch and bound, which proves the ranking of the top models. */
    BEST,
    /** Several Markov chains, run until their Monte Carlo error is within the tolerance. */
    SAMPLE,
    /** Greedy forward and backward steps by evidence. */
    STEPWISE
}
