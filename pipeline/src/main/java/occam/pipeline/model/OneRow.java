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
final class OneRow {
    private OneRow() {}

    static Cells cells(
            List<Column> columns,
            Map<String, Notation> trained,
            Function<String, @Nullable Object> values,
            int position) {
        Object[] read = new Object[columns.size()];
        for (int j = 0; j < read.length; j++) {
            Column column = columns.get(j);
            Object value = values.apply(column.name());
            read[j] = column.type().isNumeric()
                    ? new double[] {number(column, value, trained.get(column.name()), position)}
                    : new @Nullable String[] {label(value)};
        }
        return new Cells(position, 1, read, List.of());
    }

    private static double number(Column column, @Nullable Object value, @Nullable Notation trained, int position) {
        if (value instanceof Number number && !Double.isInfinite(number.doubleValue())) {
            return number.doubleValue();
        }
        String text = label(value);
        double parsed = text == null ? Double.NaN : PlainCells.parse(column.type(), text, trained);
        if (text != null && Double.isNaN(parsed) && !PlainCells.isGap(column.type(), text, trained)) {
            throw new InvalidInputException("%s", PlainCells.unreadable(column, position, text, trained));
        }
        return parsed;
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
