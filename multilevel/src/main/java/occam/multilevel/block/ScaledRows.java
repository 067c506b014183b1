package occam.multilevel.block;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;

/**
 * Standardised rows (z, y). Column 0 is the intercept's, all zeros if there is none; column {@code size} is the
 * target. Rows are held in panels, column by column, which keeps a pass over them in the cache and vectorised.
 */
@SuppressWarnings("ArrayRecordComponent") // equal only to itself
public record ScaledRows(double[][][] panels, int rows, int size) {
    private static final int PANEL_BITS = 8;
    static final int PANEL_ROWS = 1 << PANEL_BITS;

    public static ScaledRows tabulate(int rows, int size, Matrix.Entries entries) {
        double[][][] panels = new double[(rows + PANEL_ROWS - 1) / PANEL_ROWS][][];
        for (int p = 0; p < panels.length; p++) {
            int first = p * PANEL_ROWS;
            panels[p] =
                    Dense.tabulate(size + 1, Math.min(PANEL_ROWS, rows - first), (j, i) -> entries.get(first + i, j));
        }
        return new ScaledRows(panels, rows, size);
    }

    public double value(int row, int column) {
        return panels[row >> PANEL_BITS][column][row & (PANEL_ROWS - 1)];
    }

    /** Copies (z, y) into the buffer and returns it. */
    public double[] row(int row, double[] buffer) {
        double[][] panel = panels[row >> PANEL_BITS];
        for (int j = 0; j <= size; j++) {
            buffer[j] = panel[j][row & (PANEL_ROWS - 1)];
        }
        return buffer;
    }

    /** Returns y − wᵀz. */
    public double residual(int row, double[] weights) {
        double[][] panel = panels[row >> PANEL_BITS];
        int i = row & (PANEL_ROWS - 1);
        double residual = panel[size][i];
        for (int j = 0; j < size; j++) {
            residual -= weights[j] * panel[j][i];
        }
        return residual;
    }

    /** Returns at most {@code count} evenly spaced rows. */
    public ScaledRows thinned(int count) {
        return count >= rows ? this : tabulate(count, size, (i, j) -> value(spaced(i, count, rows), j));
    }

    /** Returns the middle of the i-th of {@code count} equal parts of 0 … {@code total} − 1. */
    public static int spaced(int i, int count, int total) {
        return (int) ((2L * i + 1) * total / (2L * count));
    }

    /** Returns the moments of all the rows. */
    public Moments moments() {
        return moments(IntStream.range(0, rows));
    }

    public Moments moments(IntStream some) {
        Moments moments = new Moments(size);
        double[] buffer = new double[size + 1];
        some.forEach(row -> moments.add(row(row, buffer), 1, 1));
        return moments;
    }

    /** Returns each block's moments. */
    public List<Moments> moments(int blockCount, IntUnaryOperator blockOf) {
        List<Moments> moments = Moments.empty(blockCount, size);
        double[] buffer = new double[size + 1];
        for (int row = 0; row < rows; row++) {
            moments.get(blockOf.applyAsInt(row)).add(row(row, buffer), 1, 1);
        }
        return moments;
    }

    /** Returns each block's moments, in which a row counts by its membership. */
    public List<Moments> moments(int blockCount, Matrix.Entries membership) {
        List<Moments> moments = Moments.empty(blockCount, size);
        double[] buffer = new double[size + 1];
        for (int row = 0; row < rows; row++) {
            for (int k = 0; k < blockCount; k++) {
                double weight = membership.get(row, k);
                if (weight > 0) {
                    moments.get(k).add(row(row, buffer), weight, weight);
                }
            }
        }
        return moments;
    }

    /** Returns the rows with more columns before the target. */
    public ScaledRows with(List<IntToDoubleFunction> columns) {
        int width = size + columns.size();
        return columns.isEmpty()
                ? this
                : tabulate(
                        rows,
                        width,
                        (row, j) -> j < size || j == width
                                ? value(row, Math.min(j, size))
                                : columns.get(j - size).applyAsDouble(row));
    }
}
