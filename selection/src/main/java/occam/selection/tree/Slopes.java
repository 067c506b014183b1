package occam.selection.tree;

import java.io.Serializable;
import occam.selection.linear.FlatWeights;
import occam.selection.linear.Gram;

/**
 * What a {@link Node} needs for coefficients: the regression of the target, and of each undecided column, on the
 * columns that are in. If further columns join with weights b, a weight here becomes slope(0) − Σ slope(j) bⱼ. The
 * forced columns come first, with the part of their weights that the base model already has left out.
 */
final class Slopes implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The columns that are in. */
    final int[] columns;

    /** Their diagonal of (XᵀX)⁻¹. */
    final double[] variances;

    /** By place, the target's first; exchanging two places only exchanges their arrays. */
    final double[][] byPlace;

    int count;

    Slopes(int free, int capacity) {
        columns = new int[capacity];
        variances = new double[capacity];
        byPlace = new double[free + 1][capacity];
    }

    /** Starts with the forced columns, for the undecided ones at places 1, 2, … */
    void start(Gram gram, int[] undecided) {
        int[] forced = gram.forced();
        count = forced.length;
        System.arraycopy(forced, 0, columns, 0, count);
        double[][] fits = FlatWeights.regressOnForced(gram, undecided);
        for (int j = 0; j < undecided.length; j++) {
            for (int f = 0; f < count; f++) {
                byPlace[j + 1][f] = fits[j][f] * gram.unitOf(undecided[j]);
            }
        }
    }

    void copy(Slopes other, int free) {
        count = other.count;
        System.arraycopy(other.columns, 0, columns, 0, count);
        System.arraycopy(other.variances, 0, variances, 0, count);
        for (int place = 0; place <= free; place++) {
            System.arraycopy(other.byPlace[place], 0, byPlace[place], 0, count);
        }
    }

    /** Becomes {@code from}, which may be this, with the column at the last place included. */
    void include(Slopes from, double[] schur, int last, int column) {
        int row = Packed.row(last);
        double inverse = 1 / schur[row + last];
        double[] joining = from.byPlace[last];
        int size = from.count;
        for (int place = 0; place < last; place++) {
            double slope = schur[row + place] * inverse;
            double[] before = from.byPlace[place];
            double[] after = byPlace[place];
            for (int c = 0; c < size; c++) {
                after[c] = before[c] - slope * joining[c];
            }
            after[size] = slope;
        }
        for (int c = 0; c < size; c++) {
            columns[c] = from.columns[c];
            variances[c] = from.variances[c] + inverse * joining[c] * joining[c];
        }
        columns[size] = column;
        variances[size] = inverse;
        count = size + 1;
    }

    void swap(int a, int b) {
        double[] slopes = byPlace[a];
        byPlace[a] = byPlace[b];
        byPlace[b] = slopes;
    }
}
