package occam.core.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import occam.core.Execution;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;

/**
 * Finds numeric columns that identify rows. Values alone cannot tell, since years and prices are distinct whole
 * numbers too, so the name must say so as well; then the first rows decide.
 */
final class NumericIdentifiers {
    private static final String SEPARATORS = " _.-";
    private static final Set<String> IDENTIFIERS = Set.of("id", "uid", "rowid");
    private static final Set<String> COUNTERS = Set.of(
            "index", "row", "rownames", "row.names", "row_number", "rownum", "obs", "record", "serial", "#", "№");
    private static final Set<String> CODES = Set.of("code", "zip", "zipcode", "postcode", "postalcode", "plz", "fips");
    private static final int ROWS_SEEN = 1000;
    private static final double NEARLY_ALL = 0.95;

    private NumericIdentifiers() {}

    static void find(Table table, List<Column> columns, ColumnChoice choice, ColumnNotes notes, Execution execution) {
        List<Column> suspects = columns.stream()
                .filter(column -> column.type() == Column.Type.NUMBER && !choice.named(column.name()))
                .filter(column ->
                        saysIdentifier(column.name()) || maySayCounter(column.name()) || saysCode(column.name()))
                .toList();
        List<Cells> batches = new ArrayList<>();
        if (!suspects.isEmpty()) {
            Samples.readWhile(table, suspects, execution.withThreads(1), cells -> {
                batches.add(cells);
                return cells.firstRow() + cells.size() < ROWS_SEEN;
            });
        }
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

    /** Such as id, customer_id, CustomerId and userID, but not paid or COVID. */
    private static boolean saysIdentifier(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (name.length() < 3 || !lower.endsWith("id") || IDENTIFIERS.contains(lower)) {
            return IDENTIFIERS.contains(lower);
        }
        char before = name.charAt(name.length() - 3);
        return SEPARATORS.indexOf(before) >= 0
                || (Character.isLowerCase(before) && name.charAt(name.length() - 2) == 'I');
    }

    /** Such as zip, postal_code and StoreCode. */
    private static boolean saysCode(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        int lastWord = SEPARATORS.chars().map(lower::lastIndexOf).max().orElseThrow() + 1;
        return name.endsWith("Code") || CODES.contains(lower.substring(lastWord));
    }

    /** An index may be a stock index, and ID_mm an inner diameter, so these must also count up one by one. */
    private static boolean maySayCounter(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return COUNTERS.contains(lower)
                || (lower.length() > 2 && lower.startsWith("id") && SEPARATORS.indexOf(lower.charAt(2)) >= 0);
    }

    private static void judge(String name, double[] wholeNumbers, ColumnNotes notes) {
        long distinct = Arrays.stream(wholeNumbers).distinct().count();
        DoubleSummaryStatistics range = Arrays.stream(wholeNumbers).summaryStatistics();
        boolean consecutive = distinct >= NEARLY_ALL * (range.getMax() - range.getMin() + 1);
        if (distinct >= NEARLY_ALL * wholeNumbers.length
                && ((consecutive && maySayCounter(name)) || saysIdentifier(name))) {
            notes.setAside(name, Unusable.IDENTIFIER);
        } else if (distinct > 2 && (saysIdentifier(name) || saysCode(name))) {
            notes.keptAsNumberThoughACode(name);
        }
    }
}
