package occam.selection.space;

import java.io.Serializable;

/**
 * What a subset's units add up to, which is all that priors and caps need to know.
 *
 * @param counted the units that the model prior counts
 * @param size the features
 * @param rank the degrees of freedom
 * @param logOdds the summed log odds of units with prior probabilities of their own
 */
public record UnitTotals(int counted, int size, int rank, double logOdds) implements Serializable {
    public static final UnitTotals NONE = new UnitTotals(0, 0, 0, 0);

    /** Adds the unit if {@code sign} is 1, or removes it if it is −1. */
    public UnitTotals plus(Unit unit, int sign) {
        return new UnitTotals(
                counted + sign * unit.counted,
                size + sign * unit.terms.length,
                rank + sign * unit.rank(),
                logOdds + sign * unit.logOdds);
    }
}
