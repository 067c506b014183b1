package occam.datasets.synthetic;

import java.util.Arrays;
import occam.core.InvalidInputException;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/** The designs of Katrutsa and Strijov, "Stress test procedure for feature selection algorithms" (2015). */
final class Collinear {
    private Collinear() {}

    /** Every column has correlation ρ with the first, and y is independent of them all. */
    static Sample unrelated(int features, double rho, Draws draws) {
        double[][] x = draws.normalColumns(features);
        for (int j = 1; j < features; j++) {
            Draws.correlate(x[j], x[0], rho);
        }
        double[] y = Draws.normals(draws.noise(), draws.rows());
        return Sample.of(x, y, new double[features], 1);
    }

    /** The first {@code close} columns are noisy readings of y, each with correlation ρ. */
    static Sample close(int features, int close, double rho, Draws draws) {
        double[][] x = draws.normalColumns(features);
        double[] y = Draws.normals(draws.noise(), draws.rows());
        for (int j = 0; j < close; j++) {
            Draws.correlate(x[j], y, rho);
        }
        // The readings' covariance (1 − ρ²)I + ρ²11ᵀ has this eigenvalue along 1, so E[y | x] = ρ Σx / eigenvalue.
        double eigenvalue = 1 + (close - 1) * rho * rho;
        double[] weights = new double[features];
        Arrays.fill(weights, 0, close, rho / eigenvalue);
        return Sample.of(x, y, weights, Math.sqrt((1 - rho * rho) / eigenvalue));
    }

    static Sample orthogonalCopies(Generator options, Draws draws) {
        int features = options.count("features");
        int size = Math.min(options.count("true-features"), features);
        int rows = options.count("rows");
        if (size < 1 || size > rows) {
            throw new InvalidInputException(
                    "An orthogonal set has from 1 column to as many as there are rows (%d), not %d. Change"
                            + " true-features.",
                    rows, size);
        }
        double[][] x = draws.normalColumns(features);
        orthogonalise(x, size, rows);
        for (int j = size; j < features; j++) {
            Draws.correlate(x[j], x[j % size], options.number("correlation"));
        }
        double[] weights = new double[features];
        Arrays.fill(weights, 0, size, 1);
        double[] y = Draws.signal(x, weights);
        double noiseSd = Draws.noiseSd(y, options.number("snr"));
        return Sample.of(x, draws.noisy(y, noiseSd), weights, noiseSd);
    }

    /** Gram–Schmidt on the first columns, leaving each with mean square 1 over the first rows. */
    private static void orthogonalise(double[][] x, int size, int rows) {
        for (int j = 0; j < size; j++) {
            double[] column = x[j];
            for (int k = 0; k < j; k++) {
                Dense.addScaled(column, -Vector.dot(column, x[k], rows) / rows, x[k], column.length);
            }
            double norm = Math.sqrt(Vector.dot(column, column, rows) / rows);
            Arrays.setAll(column, i -> column[i] / norm);
        }
    }
}
