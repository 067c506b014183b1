package occam.core.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;

/**
 * Rows of numbers that are mostly 0, in memory that follows the others. Only the columns that are asked for are ever written out in full,
 * and {@code select} asks for few of a large table's. It is immutable.
 */
public final class SparseTable implements Table {
    private static final int BATCH_CELLS = 1 << 19;

    private final List<Column> columns;
    private final Map<String, Integer> places = new HashMap<>();
    private final List<Row> rows;

    /**
     * A row's cells that are not 0. The arrays are not copied: leave them unchanged.
     *
     * @param places their columns, counted from 0 and in any order. Values in one place add up
     * @param values their values, with NaN for a missing cell
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Row(int[] places, double[] values) {}

    private SparseTable(List<Column> columns, List<Row> rows) {
        this.columns = List.copyOf(columns);
        this.rows = rows;
        for (Column column : columns) {
            if (places.putIfAbsent(column.name(), places.size()) != null) {
                throw new InvalidInputException("Two columns are named \"%s\". Rename one.", column.name());
            }
        }
    }

    /** Takes the rows of these columns. One of the type {@code LABEL} holds numbers that stand for classes. */
    public static SparseTable of(List<Column> columns, List<Row> rows) {
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            for (int a = 0; a < Math.max(row.places.length, row.values.length); a++) {
                if (row.places.length != row.values.length || row.places[a] < 0 || row.places[a] >= columns.size()) {
                    throw new InvalidInputException(
                            "Data row %d must have one place from 0 to %d for each value.", i + 1, columns.size() - 1);
                }
                if (Double.isInfinite(row.values[a])) {
                    throw new InvalidInputException(
                            "Column \"%s\", data row %d: %s is not a finite number. Correct it or remove the row.",
                            columns.get(row.places[a]).name(), i + 1, row.values[a]);
                }
            }
        }
        return new SparseTable(columns, List.copyOf(rows));
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    /** Returns the rows. */
    public List<Row> rows() {
        return rows;
    }

    /** Returns the given rows, in the given order. */
    public SparseTable rows(int[] picked) {
        return new SparseTable(
                columns, Arrays.stream(picked).mapToObj(rows::get).toList());
    }

    /** Returns the columns whose names pass a test. */
    public SparseTable only(Predicate<String> kept) {
        List<Column> left =
                columns.stream().filter(column -> kept.test(column.name())).toList();
        int[] slots = slots(left);
        List<Row> shorter = new ArrayList<>();
        for (Row row : rows) {
            int[] at = new int[row.places.length];
            double[] values = new double[at.length];
            int count = 0;
            for (int a = 0; a < at.length; a++) {
                at[count] = slots[row.places[a]];
                values[count] = row.values[a];
                count += at[count] < 0 ? 0 : 1;
            }
            shorter.add(new Row(Arrays.copyOf(at, count), Arrays.copyOf(values, count)));
        }
        return new SparseTable(left, Collections.unmodifiableList(shorter));
    }

    /** A LIBSVM file does not name the features that none of its rows has. */
    @Override
    public SparseTable withZerosFor(Collection<String> names) {
        Stream<Column> zeros = names.stream()
                .filter(name -> !places.containsKey(name) && name.matches("x\\d+"))
                .map(name -> new Column(name, Column.Type.NUMBER));
        return new SparseTable(Stream.concat(columns.stream(), zeros).toList(), rows);
    }

    /** Returns, by column, its last place among some, or −1. */
    private int[] slots(List<Column> some) {
        int[] slots = new int[columns.size()];
        Arrays.fill(slots, -1);
        for (int j = 0; j < some.size(); j++) {
            slots[placeOf(some.get(j))] = j;
        }
        return slots;
    }

    private int placeOf(Column column) {
        return Objects.requireNonNull(places.get(column.name()));
    }

    @Override
    public <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder) {
        int[] slots = slots(wanted);
        int step = Cells.batchRows(wanted.size(), BATCH_CELLS);
        execution.forEach(
                (rows.size() + step - 1) / step,
                b -> work.apply(cells(wanted, slots, b * step, Math.min(step, rows.size() - b * step))),
                inOrder);
    }

    private Cells cells(List<Column> wanted, int[] slots, int from, int size) {
        double[][] numbers = new double[wanted.size()][size];
        for (int i = 0; i < size; i++) {
            Row row = rows.get(from + i);
            for (int a = 0; a < row.places.length; a++) {
                if (slots[row.places[a]] >= 0) {
                    numbers[slots[row.places[a]]][i] += row.values[a];
                }
            }
        }
        Stream<Object> read =
                wanted.stream().map(column -> PlainCells.as(column.type(), numbers[slots[placeOf(column)]]));
        return new Cells(from, size, read.toArray(), List.of());
    }
}
