package occam.selection.forecast;

import occam.core.data.Layout;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.stats.HeldProducts;

/** The cross-products of the candidates for a large effect and of the target under B = (I + τZZᵀ)⁻¹. It is for one thread. */
final class Whitened extends HeldProducts {
    private final double unreached;
    private final double[][] vectors;
    /** The lower triangle, with 0 for what has not been asked for. */
    private final double[][] known;

    /** Takes the whitened vectors, the target last, and what they lack of the target's sum of squares. */
    Whitened(Layout layout, double[][] vectors, double unreached, long freedom) {
        super(layout, new Mass(freedom, (double) freedom, 1, 0));
        this.unreached = unreached;
        this.vectors = vectors;
        this.known = Dense.triangle(vectors.length);
    }

    /** Returns the whitened y − Zw. */
    double[] residual(double[] weights) {
        return Dense.addCombination(vectors[layout().width()].clone(), Dense.scale(weights.clone(), -1), vectors);
    }

    @Override
    public double centred(int i, int j) {
        int row = Math.max(i, j);
        int column = Math.min(i, j);
        if (known[row][column] == 0) {
            known[row][column] = Vector.dot(vectors[i], vectors[j], vectors[i].length)
                    + (column == layout().width() ? unreached : 0);
        }
        return known[row][column];
    }
}
