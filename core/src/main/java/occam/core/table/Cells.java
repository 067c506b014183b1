package occam.core.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.linalg.Dense;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a table, column by column, numbered as the columns were requested. The arrays are not copies:
 * read them and leave them unchanged.
 */
public final class Cells {
    /** Enough rows to outweigh what a batch costs, and few enough that a column stays in a core's cache. */
    private static final int MOST_ROWS = 8192;

    private static final String NO_LOGARITHM =
            "has no logarithm. Correct it, add a constant to the column, or fit without it in --log.";

    private final long firstRow;
    private final int size;
    private final Object[] columns;
    private final List<Fault> faults;

    /**
     * A cell that could not be read as requested. It reads as missing.
     *
     * @param row the row within these cells, from 0
     * @param message names the cell, what is wrong with it and what to do
     */
    public record Fault(int row, String message) {
        static Fault of(String column, long firstRow, int row, double value, String problem) {
            String cell = Double.isFinite(value) ? Words.spelling(value) : Double.toString(value);
            return new Fault(row, PlainCells.message(column, firstRow + row, cell, problem));
        }
    }

    /** Takes over a {@code double[]} or a {@code String[]} for each column, and the faults in any order. */
    public Cells(long firstRow, int size, Object[] columns, Collection<Fault> faults) {
        this.firstRow = firstRow;
        this.size = size;
        this.columns = columns;
        Map<Integer, Fault> byRow = new TreeMap<>();
        faults.forEach(fault -> byRow.putIfAbsent(fault.row(), fault));
        this.faults = List.copyOf(byRow.values());
    }

    /** Returns how many rows a batch of this width should have, if it may hold {@code mostCells}. */
    public static int batchRows(int width, int mostCells) {
        return Math.max(1, Math.min(MOST_ROWS, mostCells / Math.max(1, width)));
    }

    /** Returns the number of rows. */
    public int size() {
        return size;
    }

    /** Returns a column requested as numbers or dates, {@link #size} long, with NaN where a cell is missing. */
    public double[] numbers(int column) {
        return (double[]) columns[column];
    }

    /** Returns the numbers in some ascending rows, without a copy if those are all the rows. */
    public double[] numbers(int column, int[] rows) {
        return rows.length == size ? numbers(column) : Dense.picked(numbers(column), rows);
    }

    /** Returns some ascending rows as a batch of their own, before which so many rows come. */
    public Cells rows(int[] rows, long before) {
        List<Fault> kept = faults.stream()
                .map(fault -> new Fault(Arrays.binarySearch(rows, fault.row()), fault.message()))
                .filter(fault -> fault.row() >= 0)
                .toList();
        return new Cells(
                before,
                rows.length,
                Arrays.stream(columns).map(column -> picked(column, rows)).toArray(),
                kept);
    }

    static Object picked(Object column, int[] rows) {
        return column instanceof double[] numbers
                ? Dense.picked(numbers, rows)
                : Arrays.stream(rows).mapToObj(row -> ((String[]) column)[row]).toArray(String[]::new);
    }

    /** Returns a column requested as labels or verbatim, {@link #size} long, with null where a label is missing. */
    public @Nullable String[] text(int column) {
        return (String[]) columns[column];
    }

    /** Returns the first cell of each row that could not be read, in row order. */
    public List<Fault> faults() {
        return faults;
    }

    /** Fails with the first fault, if there is one. */
    public void requireSound() {
        if (!faults.isEmpty()) {
            throw new InvalidInputException("%s", faults.get(0).message());
        }
    }

    /** Returns how many data rows of the table come before these. */
    public long firstRow() {
        return firstRow;
    }

    /** Returns these cells with other numbers in each column for which the function gives any. */
    public Cells with(IntFunction<double @Nullable []> numbers) {
        Object[] changed = new Object[columns.length];
        Arrays.setAll(changed, j -> Objects.requireNonNullElse(numbers.apply(j), columns[j]));
        return new Cells(firstRow, size, changed, faults);
    }

    /** Returns these cells with natural logarithms in the given columns, by name. A value that has none is a fault. */
    public Cells logarithms(Map<Integer, String> logged) {
        if (logged.isEmpty()) {
            return this;
        }
        Object[] changed = columns.clone();
        List<Fault> all = new ArrayList<>(faults);
        new TreeMap<>(logged).forEach((column, name) -> {
            double[] values = numbers(column);
            double[] logs = new double[size];
            for (int i = 0; i < size; i++) {
                logs[i] = values[i] > 0 ? StrictMath.log(values[i]) : Double.NaN;
                if (values[i] <= 0) {
                    all.add(Fault.of(name, firstRow, i, values[i], NO_LOGARITHM));
                }
            }
            changed[column] = logs;
        });
        return new Cells(firstRow, size, changed, all);
    }
}
