package occam.pipeline.model;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.cells.Notation;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.PlainCells;
import org.jspecify.annotations.Nullable;

/** A row of Java values, read as a table's cells would be. A value of the wrong kind is an error at once. */
final class OneRow implements Cells {
    private final List<Column> columns;
    private final Map<String, Notation> trained;
    private final Function<String, @Nullable Object> values;
    private final int position;

    OneRow(
            List<Column> columns,
            Map<String, Notation> trained,
            Function<String, @Nullable Object> values,
            int position) {
        this.columns = columns;
        this.trained = trained;
        this.values = values;
        this.position = position;
    }

    @Override
    public int size() {
        return 1;
    }

    @Override
    public double[] numbers(int column) {
        Column wanted = columns.get(column);
        Object value = values.apply(wanted.name());
        if (value instanceof Number number && !Double.isInfinite(number.doubleValue())) {
            return new double[] {number.doubleValue()};
        }
        String text = label(value);
        Notation notation = trained.get(wanted.name());
        double parsed = text == null ? Double.NaN : PlainCells.parse(wanted.type(), text, notation);
        if (text != null && Double.isNaN(parsed)) {
            throw new InvalidInputException("%s", PlainCells.unreadable(wanted, position, text, notation));
        }
        return new double[] {parsed};
    }

    @Override
    public @Nullable String[] text(int column) {
        return new @Nullable String[] {label(values.apply(columns.get(column).name()))};
    }

    @Override
    public List<Fault> faults() {
        return List.of();
    }

    @Override
    public long firstRow() {
        return position;
    }

    private static @Nullable String label(@Nullable Object value) {
        if (value instanceof Double || value instanceof Float) {
            double number = Double.parseDouble(value.toString());
            return Double.isNaN(number) ? null : Double.isFinite(number) ? Words.spelling(number) : value.toString();
        }
        return value == null || value.toString().isBlank()
                ? null
                : value.toString().strip();
    }
}
