package occam.multilevel;

import occam.core.Words;

/** How partitions are weighed before the data are seen, as {@code --partition-prior} spells it. */
public enum PartitionPrior {
    /** Pr(K) = 2⁻ᴷ, shared among the partitions with K blocks in the way that suits their kind. */
    AUTO,
    /** No prior: the bare product of the blocks' evidences. It cannot choose K, so K must be fixed. */
    NONE;

    /** Returns a term of the log prior, or 0 if there is no prior. */
    public double counting(double logTerm) {
        return this == NONE ? 0 : logTerm;
    }

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
