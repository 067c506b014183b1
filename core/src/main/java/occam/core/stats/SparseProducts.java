package occam.core.stats;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Rows;
import org.jspecify.annotations.Nullable;

/**
 * Sparse rows, held by column until their products are summed.
 *
 * <p>C = Σ w a b − ā b̄ Σ w. That difference cancels when a mean is large beside its spread, which cannot be so for a column that is zero
 * in half the weight. The other columns are filled in and centred first.
 */
final class SparseProducts {
    private final Layout layout;
    private final Column[] columns;
    private final DoubleStream.Builder given = DoubleStream.builder();
    private int rows;
    private long values;

    /** A column's entries in row order, less {@code origin + shift}; {@code offset} is the mean of what is left. */
    private static final class Column {
        int[] rows = new int[2];
        double[] values = new double[2];
        int size;
        double origin;
        double shift;
        double offset;

        void add(int row, double value) {
            if (size == 0 || rows[size - 1] != row) {
                if (size == rows.length) {
                    rows = Arrays.copyOf(rows, 2 * size);
                    values = Arrays.copyOf(values, 2 * size);
                }
                rows[size++] = row;
            }
            values[size - 1] += value;
        }

        double dot(double[] full) {
            double sum = 0;
            for (int a = 0; a < size; a++) {
                sum += values[a] * full[rows[a]];
            }
            return sum;
        }

        /** Subtracts a value from the data first, so that a constant column has exactly no spread. */
        void centre(double[] weights, double total) {
            double present = 0;
            for (int a = 0; a < size; a++) {
                present += weights[rows[a]];
            }
            if (present > total / 2) {
                double[] full = new double[weights.length];
                for (int a = 0; a < size; a++) {
                    full[rows[a]] = values[a];
                }
                origin = values[0];
                rows = new int[full.length];
                values = full;
                size = full.length;
                Arrays.setAll(rows, i -> i);
                Arrays.setAll(values, i -> values[i] - origin);
                shift = dot(weights) / total;
                Arrays.setAll(values, i -> values[i] - shift);
            }
            offset = dot(weights) / total;
        }
    }

    SparseProducts(Layout layout) {
        this.layout = layout;
        this.columns = new Column[layout.width() + 1];
        Arrays.setAll(columns, j -> new Column());
    }

    static SparseProducts of(Dataset data, int from, int to, double @Nullable [] weights) {
        SparseProducts block = new SparseProducts(data.layout());
        int[] rows = new int[to - from];
        Arrays.setAll(rows, i -> block.addRow(data.sourceRow(from + i), weights == null ? 1 : weights[from + i]));
        for (int j = 0; j < block.columns.length; j++) {
            double[] column = data.column(j);
            for (int i = 0; i < rows.length; i++) {
                block.add(rows[i], data.sourceRow(from + i), j, column[from + i]);
            }
        }
        return block;
    }

    /** Adds a row of zeros, known to the user as {@code sourceRow}. Returns its index, or −1 if it has weight 0. */
    int addRow(long sourceRow, double weight) {
        Rows.requireWeight(sourceRow, weight);
        if (weight == 0) {
            return -1;
        }
        given.add(weight);
        return rows++;
    }

    /** Adds a value to a cell of a feature or the target. A column's must come in the order of the rows. */
    void add(int row, long sourceRow, int column, double value) {
        if (value != 0 && row >= 0) {
            Rows.requireFinite(layout, column, sourceRow, value);
            columns[column].add(row, value);
            values++;
        }
    }

    /** Returns about how many values are held, a row counting as one. */
    long values() {
        return values + rows;
    }

    /**
     * Computes all the products, once and in time that grows with the square of a row's entries, not of its width: each entry
     * joins its row's list, and is multiplied by those of the columns before it.
     */
    Sums sums() {
        double[] weights = given.build().toArray();
        double total = Arrays.stream(weights).sum();
        Arrays.stream(columns).forEach(column -> column.centre(weights, Math.max(Double.MIN_NORMAL, total)));
        int[] starts = new int[rows + 1];
        for (Column column : columns) {
            for (int a = 0; a < column.size; a++) {
                starts[column.rows[a] + 1]++;
            }
        }
        for (int row = 0; row < rows; row++) {
            starts[row + 1] += starts[row];
        }
        int[] ends = starts.clone();
        int[] places = new int[starts[rows]];
        double[] entries = new double[places.length];
        double[] offsets =
                Arrays.stream(columns).mapToDouble(column -> column.offset).toArray();
        Sums sums = new Sums(columns.length);
        sums.rows = rows;
        sums.weight = total;
        sums.logWeight = Arrays.stream(weights).map(Math::log).sum();
        for (int j = 0; j < columns.length; j++) {
            Column column = columns[j];
            double[] products = sums.products[j];
            for (int a = 0; a < column.size; a++) {
                int row = column.rows[a];
                int end = ++ends[row];
                places[end - 1] = j;
                entries[end - 1] = column.values[a];
                double weighted = weights[row] * column.values[a];
                for (int b = starts[row]; b < end; b++) {
                    products[places[b]] += weighted * entries[b];
                }
            }
            for (int k = 0; k <= j; k++) {
                products[k] -= sums.weight * column.offset * offsets[k];
            }
            sums.origin[j] = column.origin;
            sums.offset[j] = column.shift + column.offset;
        }
        return sums;
    }
}
