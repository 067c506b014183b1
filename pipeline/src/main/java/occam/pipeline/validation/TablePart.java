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
@SuppressWarnings("ArrayRecordComponent") // never compared
record TablePart(Table whole, long[] places) implements Table {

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
                wanted, execution, cells -> picked(cells).map(work), result -> result.ifPresent(inOrder));
    }

    private Optional<Cells> picked(Cells cells) {
        int from = countBefore(cells.firstRow());
        int[] rows = IntStream.range(from, countBefore(cells.firstRow() + cells.size()))
                .map(i -> (int) (places[i] - cells.firstRow()))
                .toArray();
        return rows.length == 0 ? Optional.empty() : Optional.of(cells.rows(rows, from));
    }

    private int countBefore(long place) {
        int found = Arrays.binarySearch(places, place);
        return found >= 0 ? found : -found - 1;
    }
}
