package occam.selection.tree;

import java.io.Serializable;
import occam.core.linalg.Rounding;

/**
 * Least squares on the largest model under a {@link Node}, which no other model there can beat. It mirrors the node's
 * Schur complement: leaving a column out is an elimination here, and including one is free (Furnival and Wilson 1974).
 */
final class FullFit implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Past this variance inflation the inverse is too rough to be updated. */
    private static final double MOST_INFLATION = 1e7;

    /** Rounding may move 1 − R² by this much for each unit of variance inflation. */
    private static final double ROUNDING = 1e-14;

    /** Row 0 holds −(1 − R²) and the undecided columns' weights; the rest is their block of (XᵀX)⁻¹. */
    private final double[] inverse;

    private boolean regular;
    private double margin;
    private int mostDependent;

    FullFit(int columns) {
        inverse = new double[Packed.row(columns + 1)];
    }

    /** Returns whether the undecided columns are far from dependent, so that {@link #loss} is known. */
    boolean isRegular() {
        return regular;
    }

    /** Returns a lower bound on 1 − R² for every model under the node. */
    double leastResidual() {
        return -inverse[0] - margin;
    }

    /** Returns the R² that the largest model loses without the column at this place. */
    double loss(int place) {
        int row = Packed.row(place);
        return inverse[row] * inverse[row] / inverse[row + place];
    }

    /** If the fit is not regular, returns the place of the column most to blame, or 0 if there are just too many. */
    int mostDependent() {
        return mostDependent;
    }

    /** Fits afresh, at a cost of O(free³), unless there are more columns than the rows can tell apart. */
    void refit(double[] schur, int free, boolean saturated) {
        mostDependent = 0;
        if (saturated) {
            inverse[0] = 0;
            return;
        }
        int length = Packed.row(free + 1);
        System.arraycopy(schur, 0, inverse, 0, length);
        int dependent = 0;
        for (int p = 1; p <= free; p++) {
            if (inverse[Packed.at(p, p)] > Rounding.PRODUCTS) {
                Packed.sweep(inverse, p, free);
            } else if (dependent == 0) {
                dependent = p;
            }
        }
        for (int i = 0; i < length; i++) {
            inverse[i] = -inverse[i];
        }
        double inflation = 1;
        for (int p = 1; p <= free; p++) {
            if (inverse[Packed.at(p, p)] > inflation) {
                inflation = inverse[Packed.at(p, p)];
                mostDependent = p;
            }
        }
        mostDependent = dependent > 0 ? dependent : mostDependent;
        regular = dependent == 0 && inflation <= MOST_INFLATION;
        margin = ROUNDING * inflation;
    }

    /** Takes over another's fit for its first {@code free} columns; any others are included. */
    void copy(FullFit other, int free) {
        regular = other.regular;
        margin = other.margin;
        System.arraycopy(other.inverse, 0, inverse, 0, regular ? Packed.row(free + 1) : 1);
    }

    void leaveOut(int last) {
        if (regular) {
            Packed.eliminate(inverse, last, inverse);
        }
    }

    void swapWithLast(int place, int last) {
        if (regular) {
            Packed.swapWithLast(inverse, place, last);
        }
    }
}
