package occam.tribuo;

import java.util.Arrays;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.data.Rows;
import occam.core.stats.CrossProducts;

/**
 * Cross-products of sparse columns, computed when they are asked for, so that memory follows the non-zeros.
 *
 * <p>C = Σ w a b − m ā b̄. That difference cancels when a mean is large beside its spread, which cannot be so for a column
 * that is zero in half the weight. The other columns are held in full and centred first.
 */
final class SparseProducts implements CrossProducts {
    private final Layout layout;
    private final double[] weights;
    private final long rows;
    private final Column[] columns;

    /** A column's entries in row order, less {@code shift}; {@code offset} is the mean of what is left. */
    private static final class Column {
        int[] rows = new int[2];
        double[] values = new double[2];
        int size;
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
                shift = values[0];
                rows = IntStream.range(0, full.length).toArray();
                values = Arrays.stream(full).map(value -> value - shift).toArray();
                size = full.length;
                double mean = dot(weights) / total;
                Arrays.setAll(values, i -> values[i] - mean);
                shift += mean;
            }
            offset = dot(weights) / total;
        }
    }

    /** Takes the entries row by row. */
    static final class Builder {
        private final Layout layout;
        private final double[] weights;
        private final Column[] columns;

        Builder(Layout layout, double[] weights) {
            this.layout = layout;
            this.weights = weights;
            this.columns = new Column[layout.width() + 1];
            Arrays.setAll(columns, j -> new Column());
        }

        void add(int row, int column, double value) {
            Rows.requireFinite(layout, column, row, value);
            if (value != 0 && weights[row] > 0) {
                columns[column].add(row, value);
            }
        }

        SparseProducts build() {
            return new SparseProducts(layout, weights, columns);
        }
    }

    private SparseProducts(Layout layout, double[] given, Column[] columns) {
        this.layout = layout;
        this.columns = columns;
        this.rows = Arrays.stream(given).filter(weight -> weight > 0).count();
        double scale = rows == 0 ? 0 : rows / Arrays.stream(given).sum();
        this.weights = Arrays.stream(given).map(weight -> weight * scale).toArray();
        for (int j = 0; j < columns.length; j++) {
            columns[j].centre(weights, (double) Math.max(1, rows));
            Rows.requireFiniteSquares(layout, j, product(columns[j], columns[j]));
        }
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public double totalWeight() {
        return (double) rows;
    }

    @Override
    public double logNoiseDeterminant() {
        return Arrays.stream(weights)
                .filter(weight -> weight > 0)
                .map(Math::log)
                .sum();
    }

    @Override
    public double mean(int column) {
        return columns[column].shift + columns[column].offset;
    }

    @Override
    public double centred(int i, int j) {
        return product(columns[Math.min(i, j)], columns[Math.max(i, j)]);
    }

    @Override
    public double[] centred(int column) {
        Column own = columns[column];
        double[] weighted = new double[weights.length];
        for (int a = 0; a < own.size; a++) {
            weighted[own.rows[a]] = weights[own.rows[a]] * own.values[a];
        }
        return Arrays.stream(columns)
                .mapToDouble(other -> other.dot(weighted) - rows * own.offset * other.offset)
                .toArray();
    }

    /** Walks the shorter column and looks its rows up in the longer, directly if that is held in full. */
    private double product(Column first, Column second) {
        Column few = first.size <= second.size ? first : second;
        Column many = first.size <= second.size ? second : first;
        double sum = 0;
        int from = 0;
        for (int a = 0; a < few.size; a++) {
            int row = few.rows[a];
            int at = many.size == weights.length ? row : Arrays.binarySearch(many.rows, from, many.size, row);
            sum += at < 0 ? 0 : weights[row] * few.values[a] * many.values[at];
            from = at < 0 ? -at - 1 : at;
        }
        return sum - rows * few.offset * many.offset;
    }
}
