package occam.core.predict;

import java.util.Collections;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.linalg.Matrix;

/**
 * Training rows, or means of them, whose residuals tell something about a new row's noise.
 *
 * @param columns the feature columns kept, in increasing order
 * @param values one row each: those columns, then the target
 */
public record SeenRows(@Saved.Column @Saved.Increasing List<Integer> columns, Matrix values) {
    /** Checks that the sizes agree. */
    public SeenRows {
        columns = List.copyOf(columns);
        if (values.columns() != columns.size() + 1) {
            throw new InvalidInputException("The rows seen do not fit %d columns and a target.", columns.size());
        }
    }

    /** Fails unless there are so many rows. */
    public void requireRows(int rows) {
        values.requireSize("seen.values", rows, columns.size() + 1);
    }

    /** Returns the forecast that carries over this share of one row's noise. */
    public NoiseForecast carry(int row, double share, double variance) {
        return forecast(share, at -> share * values.get(row, at), variance);
    }

    /** Returns the forecast that carries over a share of every row's noise. */
    public NoiseForecast blend(double[] shares, double variance) {
        double[] sums = new double[values.columns()];
        double total = 0;
        for (int row = 0; row < shares.length; row++) {
            total += shares[row];
            for (int at = 0; at < sums.length; at++) {
                sums[at] += shares[row] * values.get(row, at);
            }
        }
        return forecast(total, at -> sums[at], variance);
    }

    private NoiseForecast forecast(double share, IntToDoubleFunction sums, double variance) {
        return new NoiseForecast(
                variance,
                Double.POSITIVE_INFINITY,
                share,
                column -> sums.applyAsDouble(Collections.binarySearch(columns, column)),
                sums.applyAsDouble(columns.size()));
    }
}
