package occam.pipeline.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Layout;
import occam.core.encoding.Encoding;
import occam.core.encoding.Lookups;
import occam.core.linalg.Dense;
import occam.core.table.MemoryTable;
import occam.core.table.Table;

/** Turns new rows into the numeric columns of a model's selected features. It is immutable and thread-safe. */
public final class Transformer {
    private final List<Integer> columns;
    private final List<String> names;
    final RowReader reader;

    Transformer(Encoding trained, Provenance provenance, List<String> selected, boolean strict) {
        Encoding encoding = Lookups.withoutEffects(trained);
        Layout layout = encoding.layout();
        Set<String> kept = Set.copyOf(selected);
        this.columns = IntStream.range(0, layout.terms().size())
                .filter(term -> kept.contains(layout.terms().get(term).name()))
                .flatMap(term -> IntStream.of(layout.columnsOf(term)))
                .boxed()
                .toList();
        this.names = columns.stream().map(layout.columns()::get).toList();
        this.reader = new RowReader(encoding, provenance, columns, List.of(), Set.of(), strict);
    }

    /** Returns the names of the columns that come out. A category has one for each level but its baseline. */
    public List<String> columns() {
        return names;
    }

    /** Returns the columns that a table or a named row must have. */
    public List<String> requiredInputs() {
        return reader.required;
    }

    /** Transforms one value for each of {@link Model#inputs}. A row that cannot be used is an error. */
    public double[] transform(double[] row) {
        return transform(row, 0);
    }

    /** Transforms a row given by column name, as {@link Model#predict(Map)} takes it. */
    public double[] transform(Map<String, ?> row) {
        return values(reader.read(row, 0), 0);
    }

    /** Transforms each of the rows, as {@link #transform(double[])} does. */
    public double[][] transform(double[][] rows) {
        return IntStream.range(0, rows.length)
                .mapToObj(row -> transform(rows[row], row))
                .toArray(double[][]::new);
    }

    /** Transforms every row of a table, in order. A value that is missing or unreadable is NaN. */
    public MemoryTable transform(Table table) {
        List<double[]> rows = new ArrayList<>();
        Function<EncodedRows, List<double[]>> transforming = batch -> IntStream.range(0, batch.size())
                .mapToObj(row -> values(batch, row))
                .toList();
        reader.scan(table, List.of(), Execution.SERIAL, transforming, rows::addAll);
        return MemoryTable.of(names, rows.toArray(double[][]::new));
    }

    /** Returns the labels in a row, by column, that training did not see and that {@link #transform(Map)} guesses at. */
    public Map<String, String> unseen(Map<String, ?> row) {
        return reader.read(row, 0).unseen(0);
    }

    /** Returns the codes in a row, by column, that training did not see. */
    public Map<String, String> unseen(double[] row) {
        return reader.isEncoded(row) ? Map.of() : reader.read(row, 0).unseen(0);
    }

    private double[] transform(double[] row, int position) {
        if (!reader.isEncoded(row)) {
            return values(reader.read(row, position), 0);
        }
        return Dense.tabulate(columns.size(), j -> row[columns.get(j)]);
    }

    private double[] values(EncodedRows rows, int row) {
        return Dense.tabulate(columns.size(), j -> rows.value(columns.get(j), row));
    }
}
