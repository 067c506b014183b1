package occam.selection;

import java.io.Serializable;

/**
 * What a subset's units add up to, which is all that priors and caps need to know.
 *
 * @param counted the units that the model prior counts
 * @param size the features
 * @param rank the columns
 * @param logOdds the summed log odds of units with prior probabilities of their own
 */
record Load(int counted, int size, int rank, double logOdds) implements Serializable {
    static final Load NONE = new Load(0, 0, 0, 0);

    /** Adds the unit if {@code sign} is 1, or removes it if it is −1. */
    Load plus(Unit unit, int sign) {
        return new Load(
                counted + sign * unit.counted,
                size + sign * unit.terms.length,
                rank + sign * unit.columns.length,
                logOdds + sign * unit.logOdds);
    }
}
