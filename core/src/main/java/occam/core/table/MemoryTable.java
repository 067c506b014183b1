package occam.core.table;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.cells.Notation;
import occam.core.data.Layout;
import occam.core.data.Rows;
import org.jspecify.annotations.Nullable;

/** An immutable table in memory. NaN is a missing number; null or blank is a missing label or date. */
public final class MemoryTable implements Table {

    private final Map<String, StoredColumn> stored;
    private final List<Column> columns;
    private final int size;
    private final List<String> warnings;
    private final Map<String, Notation> notations;
    private final Map<String, Notation> trained;

    private MemoryTable(
            Map<String, StoredColumn> stored,
            int size,
            List<String> warnings,
            Map<String, Notation> notations,
            Map<String, Notation> trained) {
        this.notations = Map.copyOf(notations);
        this.trained = Map.copyOf(trained);
        this.stored = new LinkedHashMap<>(stored);
        this.columns = stored.values().stream().map(StoredColumn::column).toList();
        this.size = size;
        this.warnings = List.copyOf(warnings);
    }

    /** Starts a table that is given column by column. */
    public static Builder builder() {
        return new Builder();
    }

    /** Copies rows of numbers, with one value for each name. */
    public static MemoryTable of(List<String> names, double[][] rows) {
        return transposed(names, rows).build();
    }

    /** Copies rows of features named x1, x2, … and a target named y. */
    public static MemoryTable of(double[][] x, double[] y) {
        return transposed(Layout.numbered(x.length == 0 ? 0 : x[0].length).columns(), x)
                .numbers("y", y)
                .build();
    }

    /** Reads a whole table into memory. A cell that cannot be read is an error. */
    public static MemoryTable copyOf(Table table) {
        return table instanceof MemoryTable memory
                ? memory
                : table.withSettledTypes(() -> copyOf(table, table.columns(), Execution.DEFAULTS));
    }

    /** Reads some of a table's columns into memory, each as the given type. */
    public static MemoryTable copyOf(Table table, List<Column> wanted, Execution execution) {
        List<Cells> batches = new ArrayList<>();
        table.scan(wanted, execution, cells -> cells, cells -> {
            cells.requireSound();
            batches.add(cells);
        });
        Builder builder = builder();
        for (int j = 0; j < wanted.size(); j++) {
            builder.add(StoredColumn.join(wanted.get(j), j, batches));
        }
        Map<String, Notation> notations = new HashMap<>(table.notations());
        notations.keySet().retainAll(builder.stored.keySet());
        return new MemoryTable(
                builder.stored, batches.stream().mapToInt(Cells::size).sum(), table.warnings(), notations, Map.of());
    }

    private static Builder transposed(List<String> names, double[][] rows) {
        double[][] columns = new double[names.size()][rows.length];
        for (int i = 0; i < rows.length; i++) {
            Rows.requireWidth(rows[i], columns.length, i);
            for (int j = 0; j < columns.length; j++) {
                columns[j][i] = rows[i][j];
            }
        }
        Builder builder = builder();
        builder.size = columns.length == 0 && rows.length == 0 ? -1 : rows.length;
        for (int j = 0; j < columns.length; j++) {
            builder.add(new StoredColumn(new Column(names.get(j), Column.Type.NUMBER), columns[j]));
        }
        return builder;
    }

    /** Returns the number of rows. */
    public int size() {
        return size;
    }

    /** Returns the given rows, counting from 0, in the given order. */
    public MemoryTable rows(int[] rows) {
        Map<String, StoredColumn> picked = new LinkedHashMap<>();
        stored.forEach((name, column) -> picked.put(name, column.rows(rows)));
        return new MemoryTable(picked, rows.length, warnings, notations, trained);
    }

    /** Returns a column's numbers or dates in a new array, with NaN where a cell is missing or is no number. */
    public double[] numbers(String name) {
        Column column = column(name);
        Column.Type type = column.type() == Column.Type.DATE ? Column.Type.DATE : Column.Type.NUMBER;
        return find(column.name()).numbers(type, null, null, 0, size, fault -> {});
    }

    /** Returns a column's cells as text in a new array, with null where a cell is missing. */
    public @Nullable String[] labels(String name) {
        return find(column(name).name()).text(Column.Type.LABEL, 0, size);
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public Map<String, Notation> notations() {
        return notations;
    }

    @Override
    public Table withNotations(Map<String, Notation> learnt) {
        return new MemoryTable(stored, size, warnings, notations, learnt);
    }

    @Override
    public <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder) {
        int step = Cells.batchRows(1, Integer.MAX_VALUE); // the cells are in memory already
        execution.forEach(
                (size + step - 1) / step,
                b -> work.apply(cells(wanted, b * step, Math.min(size, (b + 1) * step))),
                inOrder);
    }

    private Cells cells(List<Column> wanted, int from, int to) {
        Object[] read = new Object[wanted.size()];
        List<Cells.Fault> faults = new ArrayList<>();
        for (int j = 0; j < read.length; j++) {
            Column.Type type = wanted.get(j).type();
            String name = wanted.get(j).name();
            read[j] = type.isNumeric()
                    ? find(name).numbers(type, notations.get(name), trained.get(name), from, to, faults::add)
                    : find(name).text(type, from, to);
        }
        return new Cells(from, to - from, read, faults);
    }

    private StoredColumn find(String name) {
        StoredColumn column = stored.get(name);
        if (column == null) {
            throw new InvalidInputException("The table has no column \"%s\".", name);
        }
        return column;
    }

    /** Collects equally long columns, copying each. */
    public static final class Builder {
        private final Map<String, StoredColumn> stored = new LinkedHashMap<>();
        private int size = -1;

        private Builder() {}

        /** Adds a column of numbers. */
        public Builder numbers(String name, double... values) {
            return add(new StoredColumn(new Column(name, Column.Type.NUMBER), values.clone()));
        }

        /** Adds a column of dates. */
        public Builder dates(String name, @Nullable LocalDate... values) {
            double[] days = Arrays.stream(values)
                    .mapToDouble(date -> date == null ? Double.NaN : (double) date.toEpochDay())
                    .toArray();
            return add(new StoredColumn(new Column(name, Column.Type.DATE), days));
        }

        /** Adds a column of labels. */
        public Builder labels(String name, @Nullable String... values) {
            return add(new StoredColumn(new Column(name, Column.Type.LABEL), values.clone()));
        }

        /** Returns the table. */
        public MemoryTable build() {
            return new MemoryTable(stored, Math.max(0, size), List.of(), Map.of(), Map.of());
        }

        private Builder add(StoredColumn column) {
            String name = column.column().name();
            if (size >= 0 && column.size() != size) {
                throw new InvalidInputException(
                        "Column \"%s\" has %d values but there are %d rows. Give one value for each.",
                        name, column.size(), size);
            }
            if (stored.putIfAbsent(name, column) != null) {
                throw new InvalidInputException("Two columns are both named \"%s\". Rename one of them.", name);
            }
            size = column.size();
            return this;
        }
    }
}
