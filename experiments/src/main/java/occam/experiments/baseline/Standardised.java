package occam.experiments.baseline;

import java.util.Arrays;
import java.util.stream.IntStream;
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
            standardise(j, data.column(j));
        }
    }

    private void standardise(int j, double[] values) {
        // Measured from the first value, a constant column is exactly zero and a large offset costs no digits.
        double[] z = Arrays.stream(values).map(value -> value - values[0]).toArray();
        double offset = Arrays.stream(z).sum() / z.length;
        Arrays.setAll(z, i -> z[i] - offset);
        double sd = Math.sqrt(Dense.squares(z) / z.length);
        Arrays.setAll(z, i -> sd > 0 ? z[i] / sd : 0);
        columns[j] = z;
        means[j] = values[0] + offset;
        sds[j] = sd;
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
        int[] used = IntStream.range(0, width())
                .filter(j -> weights[j] != 0 && sds[j] > 0)
                .toArray();
        return new Hyperplane(
                Arrays.stream(used).boxed().toList(),
                Vector.tabulate(used.length, k -> means[used[k]]),
                level,
                Vector.tabulate(used.length, k -> weights[used[k]] * unit / sds[used[k]]));
    }
}
