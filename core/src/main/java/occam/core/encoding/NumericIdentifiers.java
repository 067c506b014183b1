package occam.core.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import occam.core.Execution;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;

/**
 * Finds numeric columns that identify rows. Values alone cannot tell, since years and prices are distinct whole
 * numbers too, so the name must say so as well; then the first rows decide.
 */
final class NumericIdentifiers {
    private static final Pattern NAME = Pattern.compile(
            "(?i:id|rowid|row|row[ _.]?(?:no|num|number|names?)|index|#|№|.*[ _.-]id|id[ _.-].*)|.*[a-z]I[dD]");
    private static final int ROWS_SEEN = 1000;

    private NumericIdentifiers() {}

    private static final class SeenEnough extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    static void find(Table table, List<Column> columns, ColumnChoice choice, ColumnNotes notes, Execution execution) {
        List<Column> suspects = columns.stream()
                .filter(column -> column.type() == Column.Type.NUMBER && !choice.named(column.name()))
                .filter(column -> NAME.matcher(column.name()).matches())
                .toList();
        List<Cells> batches = suspects.isEmpty() ? List.of() : firstBatches(table, suspects, execution);
        for (int j = 0; j < suspects.size(); j++) {
            int column = j;
            double[] values = batches.stream()
                    .flatMapToDouble(batch -> Arrays.stream(batch.numbers(column)))
                    .limit(ROWS_SEEN)
                    .filter(value -> !Double.isNaN(value))
                    .toArray();
            if (values.length > 1 && Arrays.stream(values).allMatch(value -> value == Math.rint(value))) {
                judge(suspects.get(j).name(), values, notes);
            }
        }
    }

    private static void judge(String name, double[] wholeNumbers, ColumnNotes notes) {
        long distinct = Arrays.stream(wholeNumbers).distinct().count();
        if (distinct >= 0.95 * wholeNumbers.length) {
            notes.setAside(name, Unusable.IDENTIFIER);
        } else if (distinct > 2) {
            notes.warn("Column \"" + name + "\" is used as a number, though its name suggests codes. If so, name it in"
                    + " --categorical or --ignore.");
        }
    }

    private static List<Cells> firstBatches(Table table, List<Column> columns, Execution execution) {
        List<Cells> batches = new ArrayList<>();
        try {
            table.scan(columns, execution.withThreads(1), cells -> cells, cells -> {
                batches.add(cells);
                if (cells.firstRow() + cells.size() >= ROWS_SEEN) {
                    throw new SeenEnough();
                }
            });
            return batches;
        } catch (SeenEnough e) {
            return batches;
        }
    }
}
