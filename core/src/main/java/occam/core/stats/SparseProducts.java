package occam.core.stats;

import java.util.Arrays;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Rows;
import org.jspecify.annotations.Nullable;

/**
 * Cross-products of sparse columns, computed when they are asked for, so that memory follows the non-zeros.
 *
 * <p>C = Σ w a b − m ā b̄. That difference cancels when a mean is large beside its spread, which cannot be so for a column
 * that is zero in half the weight. The other columns are held in full and centred first.
 */
public final class SparseProducts extends HeldProducts {
    private final double[] weights;

    private final Column[] columns;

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

    /** Takes the entries, those of each column in row order. */
    public static final class Builder {
        private final Layout layout;
        private final Column[] columns;
        private double[] weights = new double[2];
        private long[] sourceRows = new long[2];
        private int rows;
        private long values;

        /** Starts with no rows. */
        public Builder(Layout layout) {
            this.layout = layout;
            this.columns = new Column[layout.width() + 1];
            Arrays.setAll(columns, j -> new Column());
        }

        /** Adds a row of zeros, known to the user as {@code sourceRow}. Returns its index, or −1 if it has weight 0. */
        public int addRow(long sourceRow, double weight) {
            Rows.requireWeight(sourceRow, weight);
            if (weight == 0) {
                return -1;
            }
            if (rows == weights.length) {
                weights = Arrays.copyOf(weights, 2 * rows);
                sourceRows = Arrays.copyOf(sourceRows, 2 * rows);
            }
            weights[rows] = weight;
            sourceRows[rows] = sourceRow;
            return rows++;
        }

        /** Adds a value to a cell of a feature or the target, in a row as {@link #addRow} numbered it. */
        public void add(int row, int column, double value) {
            if (value != 0 && row >= 0) {
                Rows.requireFinite(layout, column, sourceRows[row], value);
                columns[column].add(row, value);
                values++;
            }
        }

        /** Returns about how many values are held, a row counting as one. */
        long values() {
            return values + rows;
        }

        /** Returns the products, which take over the entries. */
        public SparseProducts build() {
            return new SparseProducts(layout, Arrays.copyOf(weights, rows), columns);
        }
    }

    private SparseProducts(Layout layout, double[] given, Column[] columns) {
        super(layout, mass(given));
        this.columns = columns;
        this.weights = Arrays.stream(given).map(weight -> weight / meanWeight()).toArray();
        for (int j = 0; j < columns.length; j++) {
            columns[j].centre(weights, Math.max(1, weights.length));
            Rows.requireFiniteSquares(layout, j, product(columns[j], columns[j]));
            means[j] = columns[j].origin + (columns[j].shift + columns[j].offset);
        }
    }

    private static Mass mass(double[] weights) {
        double mean = Arrays.stream(weights).average().orElse(1);
        double logs =
                Arrays.stream(weights).map(weight -> Math.log(weight / mean)).sum();
        return new Mass(weights.length, weights.length, mean, logs);
    }

    static SparseProducts of(Dataset data, int from, int to, double @Nullable [] weights) {
        Builder builder = new Builder(data.layout());
        int[] rows = new int[to - from];
        Arrays.setAll(rows, i -> builder.addRow(data.sourceRow(from + i), weights == null ? 1 : weights[from + i]));
        for (int j = 0; j < builder.columns.length; j++) {
            double[] column = data.column(j);
            for (int i = 0; i < rows.length; i++) {
                builder.add(rows[i], j, column[from + i]);
            }
        }
        return builder.build();
    }

    /**
     * Computes all the products, in time that grows with the square of a row's entries, not of its width: each entry
     * joins its row's list, and is multiplied by those of the columns before it.
     */
    Sums sums() {
        int[] starts = new int[weights.length + 1];
        for (Column column : columns) {
            for (int a = 0; a < column.size; a++) {
                starts[column.rows[a] + 1]++;
            }
        }
        for (int row = 0; row < weights.length; row++) {
            starts[row + 1] += starts[row];
        }
        int[] ends = starts.clone();
        int[] places = new int[starts[weights.length]];
        double[] entries = new double[places.length];
        double[] offsets =
                Arrays.stream(columns).mapToDouble(column -> column.offset).toArray();
        Sums sums = new Sums(columns.length);
        sums.rows = weights.length;
        sums.weight = weights.length * meanWeight();
        sums.logWeight = logNoiseDeterminant() + weights.length * Math.log(meanWeight());
        for (int j = 0; j < columns.length; j++) {
            Column column = columns[j];
            double[] products = sums.products[j];
            for (int a = 0; a < column.size; a++) {
                int row = column.rows[a];
                int end = ++ends[row];
                places[end - 1] = j;
                entries[end - 1] = column.values[a];
                double weighted = meanWeight() * weights[row] * column.values[a];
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

    @Override
    public boolean isLazy() {
        return true;
    }

    @Override
    public double centred(int i, int j) {
        return product(columns[Math.min(i, j)], columns[Math.max(i, j)]);
    }

    @Override
    public double[] centred(int column) {
        double[] factors = new double[column + 1];
        factors[column] = 1;
        return centredWith(factors);
    }

    @Override
    public double[] centredWith(double[] factors) {
        double[] weighted = new double[weights.length];
        double offset = 0;
        for (int j = 0; j < factors.length; j++) {
            Column own = columns[j];
            for (int a = 0; factors[j] != 0 && a < own.size; a++) {
                weighted[own.rows[a]] += factors[j] * weights[own.rows[a]] * own.values[a];
            }
            offset += factors[j] * own.offset;
        }
        double total = weights.length * offset;
        return Arrays.stream(columns)
                .mapToDouble(other -> other.dot(weighted) - total * other.offset)
                .toArray();
    }

    /** Walks the shorter column and looks its rows up in the longer, directly if that is held in full. */
    @SuppressWarnings("ReferenceEquality") // a column with itself needs no search
    private double product(Column first, Column second) {
        Column few = first.size <= second.size ? first : second;
        Column many = first.size <= second.size ? second : first;
        double sum = 0;
        int from = 0;
        for (int a = 0; a < few.size; a++) {
            int row = few.rows[a];
            int at = few == many
                    ? a
                    : many.size == weights.length ? row : Arrays.binarySearch(many.rows, from, many.size, row);
            sum += at < 0 ? 0 : weights[row] * few.values[a] * many.values[at];
            from = at < 0 ? -at - 1 : at;
        }
        return sum - weights.length * few.offset * many.offset;
    }
}
