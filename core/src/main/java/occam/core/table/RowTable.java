package occam.core.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Rows;
import org.jspecify.annotations.Nullable;

/** A table of numbers that streams from the caller's own rows, a batch at a time. NaN is a missing value. */
public final class RowTable implements Table {
    private static final int MOST_BATCH_ROWS = 8192;
    private static final int MOST_BATCH_CELLS = 1 << 23;

    private final List<Column> columns;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Iterable<double[]> rows;

    /** Takes rows that can be iterated many times. Each must be an array of its own, with one value for each name. */
    public RowTable(List<String> names, Iterable<double[]> rows) {
        this.columns =
                names.stream().map(name -> new Column(name, Column.Type.NUMBER)).toList();
        this.rows = rows;
        for (String name : names) {
            if (positions.put(name, positions.size()) != null) {
                throw new InvalidInputException("Two columns are both named \"%s\". Rename one of them.", name);
            }
        }
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder) {
        int[] picked = wanted.stream().mapToInt(this::position).toArray();
        Reader reader = new Reader();
        Iterator<Batch> batches = Stream.iterate(reader.next(), batch -> batch.size() > 0, batch -> reader.next())
                .iterator();
        execution.forEach(batches, batch -> work.apply(batch.transposed(picked)), inOrder);
    }

    private int position(Column column) {
        return Objects.requireNonNull(positions.get(column.name()), column.name());
    }

    private final class Reader {
        private final Iterator<double[]> source = rows.iterator();
        private final int limit =
                Math.max(1, Math.min(MOST_BATCH_ROWS, MOST_BATCH_CELLS / Math.max(1, columns.size())));
        private long read;

        Batch next() {
            List<double[]> batch = new ArrayList<>();
            while (batch.size() < limit && source.hasNext()) {
                double[] row = source.next();
                Rows.requireWidth(row, columns.size(), read++);
                batch.add(row);
            }
            return new Batch(batch, read - batch.size());
        }
    }

    /** Cut on the calling thread, and turned into columns on a worker. */
    private final class Batch implements Cells {
        private final List<double[]> source;
        private final long firstRow;
        private final List<Fault> faults = new ArrayList<>();
        private double[][] numbers = new double[0][];

        Batch(List<double[]> source, long firstRow) {
            this.source = source;
            this.firstRow = firstRow;
        }

        Cells transposed(int[] picked) {
            numbers = new double[picked.length][size()];
            for (int i = 0; i < size(); i++) {
                double[] row = source.get(i);
                for (int j = 0; j < picked.length; j++) {
                    double value = row[picked[j]];
                    numbers[j][i] = Double.isInfinite(value) ? refuse(i, picked[j], value) : value;
                }
            }
            return this;
        }

        private double refuse(int row, int column, double value) {
            String message = String.format(
                    Locale.ROOT,
                    "Column \"%s\", data row %d: %s is not a finite number. Correct it or remove the row.",
                    columns.get(column).name(),
                    firstRow + row + 1,
                    value);
            faults.add(new Fault(row, message));
            return Double.NaN;
        }

        @Override
        public int size() {
            return source.size();
        }

        @Override
        public double[] numbers(int column) {
            return numbers[column];
        }

        @Override
        public @Nullable String[] text(int column) {
            @Nullable String[] text = new String[size()];
            Arrays.setAll(text, i -> Double.isNaN(numbers[column][i]) ? null : Words.spelling(numbers[column][i]));
            return text;
        }

        @Override
        public List<Fault> faults() {
            return faults;
        }

        @Override
        public long firstRow() {
            return firstRow;
        }
    }
}
