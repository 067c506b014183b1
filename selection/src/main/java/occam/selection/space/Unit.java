package occam.selection.space;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import occam.selection.linear.Redundancy;

/** What a search includes or leaves out in one step: a feature, or a group of them. Its arrays are never changed. */
public final class Unit implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The layout's terms. */
    public final int[] terms;

    /** Those of their columns that are independent of each other and of the forced ones. */
    public final int[] columns;

    /** 1 if the model prior counts this unit, or 0 if it has a prior probability of its own. */
    public final int counted;

    /** The log odds of that probability, or 0. */
    public final double logOdds;

    /** Heredity: the unit may enter only with at least one unit from each of these sets. */
    public final int[][] needs;

    /** Whether it has a column that {@link Redundancy#isFragile}. */
    public final boolean fragile;

    /** Whether its weights have a variance of their own, which leaves them a prior however many they are. */
    public final boolean shrunk;

    /** The units that it may never enter with. */
    final int[] excluded;

    public Unit(
            int[] terms, int[] columns, int counted, double logOdds, int[][] needs, boolean fragile, boolean shrunk) {
        this(terms, columns, counted, logOdds, needs, fragile, shrunk, new int[0]);
    }

    private Unit(
            int[] terms,
            int[] columns,
            int counted,
            double logOdds,
            int[][] needs,
            boolean fragile,
            boolean shrunk,
            int[] excluded) {
        this.excluded = excluded;
        this.shrunk = shrunk;
        this.fragile = fragile;
        this.terms = terms;
        this.columns = columns;
        this.counted = counted;
        this.logOdds = logOdds;
        this.needs = needs;
    }

    /** Returns a copy that never enters, since it needs one of no units. */
    Unit barred() {
        return new Unit(terms, columns, 0, 0, new int[][] {{}}, fragile, shrunk);
    }

    /** Returns a copy that may not enter with these units either. */
    Unit excluding(IntStream others) {
        return new Unit(
                terms,
                columns,
                counted,
                logOdds,
                needs,
                fragile,
                shrunk,
                IntStream.concat(Arrays.stream(excluded), others).distinct().toArray());
    }

    /** Returns how many degrees of freedom it may use up. */
    public int rank() {
        return shrunk ? 1 : columns.length;
    }

    /** Returns whether this is one numeric feature under the model prior. */
    boolean isSimple() {
        return terms.length == 1 && columns.length == 1 && counted == 1;
    }

    /** Returns whether heredity and exclusions let it enter a model that holds the marked units. */
    public boolean isSupported(boolean[] in) {
        for (int other : excluded) {
            if (in[other]) {
                return false;
            }
        }
        for (int[] any : needs) {
            boolean met = false;
            for (int parent : any) {
                met |= in[parent];
            }
            if (!met) {
                return false;
            }
        }
        return true;
    }
}
