package occam.experiments.baseline;

import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/** Columns with mean 0 and mean square 1, numbered as in the layout, so the target is last. A constant becomes zeros. */
final class Standardised {
    private final double[][] columns;
    private final double[] means;
    private final double[] sds;

    Standardised(Dataset data) {
        int count = data.layout().width() + 1;
        columns = new double[count][];
        means = new double[count];
        sds = new double[count];
        for (int j = 0; j < count; j++) {
            double[] z = data.column(j).clone();
            // The second pass takes out what rounding leaves of a large offset.
            means[j] = Dense.centre(z) + Dense.centre(z);
            sds[j] = Math.sqrt(Dense.squares(z) / z.length);
            columns[j] = Dense.scale(z, sds[j] > 0 ? 1 / sds[j] : 0);
        }
    }

    /** Returns these columns, provided that the target varies. */
    Standardised requireVaryingTarget() {
        if (!(sds[width()] > 0)) {
            throw new InvalidInputException(
                    "The target is the same in every training row, so there is nothing to fit.");
        }
        return this;
    }

    int rows() {
        return columns[0].length;
    }

    /** Returns the number of features, which is also the target's column. */
    int width() {
        return columns.length - 1;
    }

    double[] column(int j) {
        return columns[j];
    }

    double mean(int j) {
        return means[j];
    }

    double sd(int j) {
        return sds[j];
    }

    double correlation(int i, int j) {
        return Vector.dot(columns[i], columns[j], rows()) / rows();
    }

    /** Returns the correlation of a column with each feature. */
    double[] correlations(int column) {
        return Dense.tabulate(width(), j -> correlation(column, j));
    }

    /** Returns the line, in the data's units, that has these weights on the standardised features. */
    Hyperplane line(double[] weights) {
        return line(weights, means[width()], sds[width()]);
    }

    /** The same about another level, with the weights in these units. */
    Hyperplane line(double[] weights, double level, double unit) {
        return new Hyperplane(means, level, Dense.tabulate(width(), j -> sds[j] > 0 ? weights[j] * unit / sds[j] : 0));
    }
}
