package occam.core.encoding;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import occam.core.Execution;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;

/**
 * Numbers that stand for a missing value, such as −999 or 98 and 99.
 *
 * @param byColumn the codes of each column that has any
 */
public record Codes(SortedMap<String, List<Double>> byColumn) {
    /** No codes. */
    public static final Codes NONE = new Codes(new TreeMap<>());

    /** Copies the map. */
    public Codes {
        byColumn = Collections.unmodifiableSortedMap(new TreeMap<>(byColumn));
    }

    /** Returns the codes that a table was seen through. */
    static Codes of(Table table) {
        return table instanceof Without view ? view.codes : table instanceof TableView view ? of(view.table) : NONE;
    }

    /** Returns a table with gaps in place of the codes. */
    public Table removedFrom(Table table) {
        return byColumn.isEmpty() ? table : new Without(table, this);
    }

    /** Returns the cells of these columns with gaps in place of the codes. */
    public Cells removedFrom(Cells cells, List<Column> columns) {
        return byColumn.isEmpty()
                ? cells
                : cells.with(j -> {
                    List<Double> codes = byColumn.get(columns.get(j).name());
                    return codes == null || !columns.get(j).type().isNumeric()
                            ? null
                            : Arrays.stream(cells.numbers(j))
                                    .map(value -> codes.contains(value) ? Double.NaN : value)
                                    .toArray();
                });
    }

    /** Returns the codes under the names that another table has for their columns. */
    Codes under(Names names) {
        SortedMap<String, List<Double>> renamed = new TreeMap<>();
        byColumn.forEach((name, codes) -> names.find(name).ifPresent(own -> renamed.put(own, codes)));
        return new Codes(renamed);
    }

    private static final class Without extends TableView {
        final Codes codes;

        Without(Table table, Codes codes) {
            super(table);
            this.codes = codes;
        }

        @Override
        public <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder) {
            table.scan(wanted, execution, cells -> work.apply(codes.removedFrom(cells, wanted)), inOrder);
        }
    }
}
