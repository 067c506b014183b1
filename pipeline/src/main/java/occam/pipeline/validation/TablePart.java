package occam.pipeline.validation;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;

/** Some of a table's rows, by their ascending places, as a table of their own. It streams, and holds no cell. */
final class TablePart implements Table {
    private final Table whole;
    private final long[] places;

    TablePart(Table whole, long[] places) {
        this.whole = whole;
        this.places = places;
    }

    @Override
    public List<Column> columns() {
        return whole.columns();
    }

    @Override
    public Map<String, String> readOptions() {
        return whole.readOptions();
    }

    @Override
    public <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder) {
        whole.<Optional<R>>scan(
                wanted, execution, cells -> picked(cells, wanted).map(work), result -> result.ifPresent(inOrder));
    }

    private Optional<Cells> picked(Cells cells, List<Column> wanted) {
        int from = countBefore(cells.firstRow());
        int[] rows = IntStream.range(from, countBefore(cells.firstRow() + cells.size()))
                .map(i -> (int) (places[i] - cells.firstRow()))
                .toArray();
        Object[] columns = new Object[wanted.size()];
        Arrays.setAll(
                columns,
                j -> wanted.get(j).type().isNumeric()
                        ? cells.numbers(j, rows)
                        : Arrays.stream(rows)
                                .mapToObj(row -> cells.text(j)[row])
                                .toArray(String[]::new));
        List<Cells.Fault> faults = cells.faults().stream()
                .map(fault -> new Cells.Fault(Arrays.binarySearch(rows, fault.row()), fault.message()))
                .filter(fault -> fault.row() >= 0)
                .toList();
        return rows.length == 0 ? Optional.empty() : Optional.of(new Cells(from, rows.length, columns, faults));
    }

    private int countBefore(long place) {
        int found = Arrays.binarySearch(places, place);
        return found >= 0 ? found : -found - 1;
    }
}
