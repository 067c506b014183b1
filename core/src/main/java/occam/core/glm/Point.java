package occam.core.glm;

import java.io.Serializable;

/**
 * A value for each weight of a model. Column {@code Layout.width()} is the intercept's. Along the a-th of the columns, output c has the
 * weight a × outputs + c. Its arrays are never changed.
 */
public final class Point implements Serializable {
    private static final long serialVersionUID = 1L;

    final Likelihood likelihood;
    final int[] columns;
    final double[] weights;

    Point(Likelihood likelihood, int[] columns, double[] weights) {
        this.likelihood = likelihood;
        this.columns = columns;
        this.weights = weights;
    }

    Point under(Likelihood other) {
        return new Point(other, columns, weights);
    }

    /** Passes over the rows once. */
    Derivatives derivatives(Observations rows, int[] along) {
        int size = along.length * likelihood.outputs();
        return Derivatives.packed(rows.total(block -> block.derivatives(this, along), 30 + size * (size / 2.0)), size);
    }
}
