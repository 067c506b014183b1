package occam.core.glm;

import java.io.Serializable;

/**
 * A value for each weight of a model. Column {@code Layout.width()} is the intercept's. Along the a-th of the columns,
 * output c has the weight a × outputs + c. Its arrays are never changed.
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
        return new Packed(rows.total(block -> block.derivatives(this, along), 30 + size * (size / 2.0)), size);
    }

    /** The value, the gradient and the lower triangle of the curvature, as {@link RowBlock#derivatives} gives them. */
    static final class Packed implements Derivatives {
        private final double[] sums;
        private final int size;
        private final double logOccam;

        Packed(double[] sums, int size) {
            this(sums, size, 0);
        }

        Packed(double[] sums, int size, double logOccam) {
            this.logOccam = logOccam;
            this.sums = sums;
            this.size = size;
        }

        @Override
        public double value() {
            return sums[0];
        }

        @Override
        public double logOccam() {
            return logOccam;
        }

        @Override
        public double gradient(int index) {
            return sums[1 + index];
        }

        @Override
        public double curvature(int first, int second) {
            return sums[1 + size + RowBlock.pair(first, second)];
        }
    }
}
