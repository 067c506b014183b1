package occam.core.glm;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A value for each weight of a model. Column {@code Layout.width()} is the intercept's. Along the a-th of the columns, output c has the
 * weight a × outputs + c. Its arrays are never changed.
 */
public final class Point implements Serializable {
    private static final long serialVersionUID = 1L;

    final Likelihood likelihood;
    final int[] columns;
    final double[] weights;

    /** Where the search for any effects that the rows share starts. Such rows are never sent elsewhere. */
    final transient DependentRows.@Nullable Start effects;

    /** The error in the log evidence at which that search may stop. */
    final double slack;

    Point(Likelihood likelihood, int[] columns, double[] weights) {
        this(likelihood, columns, weights, null, 0);
    }

    private Point(
            Likelihood likelihood,
            int[] columns,
            double[] weights,
            DependentRows.@Nullable Start effects,
            double slack) {
        this.likelihood = likelihood;
        this.columns = columns;
        this.weights = weights;
        this.effects = effects;
        this.slack = slack;
    }

    Point under(Likelihood other) {
        return new Point(other, columns, weights, effects, slack);
    }

    Point at(double[] others) {
        return new Point(likelihood, columns, others, effects, slack);
    }

    Point withEffects(DependentRows.@Nullable Start others) {
        return new Point(likelihood, columns, weights, others, 0);
    }

    Point within(double error) {
        return new Point(likelihood, columns, weights, effects, error);
    }

    /** Passes over the rows once. */
    Derivatives derivatives(Observations rows, int[] along) {
        int size = along.length * likelihood.outputs();
        return Derivatives.packed(rows.total(block -> block.derivatives(this, along), 30 + size * (size / 2.0)), size);
    }
}
