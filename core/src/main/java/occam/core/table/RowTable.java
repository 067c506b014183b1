package occam.core.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Rows;

/** A table of numbers that streams from the caller's own rows, a batch at a time. NaN is a missing value. */
public final class RowTable implements Table {
    /** 64 MB of numbers, which leaves a batch of thousands of columns enough rows to be worth its merge. */
    private static final int MOST_BATCH_CELLS = 1 << 23;

    private final List<Column> columns;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Iterable<double[]> rows;

    /** Takes rows that can be iterated many times. Each must be an array of its own, with one value for each name. */
    public RowTable(List<String> names, Iterable<double[]> rows) {
        this.columns =
                names.stream().map(name -> new Column(name, Column.Type.NUMBER)).toList();
        this.rows = rows;
        for (String name : names) {
            if (positions.put(name, positions.size()) != null) {
                throw new InvalidInputException("Two columns are both named \"%s\". Rename one of them.", name);
            }
        }
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder) {
        int[] picked =
                wanted.stream().map(Column::name).mapToInt(positions::get).toArray();
        Iterator<double[]> source = rows.iterator();
        Iterator<Batch> batches = Stream.iterate(
                        next(source, 0),
                        batch -> !batch.rows().isEmpty(),
                        batch -> next(source, batch.firstRow() + batch.rows().size()))
                .iterator();
        execution.forEach(batches, batch -> work.apply(batch.cells(wanted, picked)), inOrder);
    }

    private Batch next(Iterator<double[]> source, long firstRow) {
        int limit = Cells.batchRows(columns.size(), MOST_BATCH_CELLS);
        List<double[]> batch = new ArrayList<>();
        while (batch.size() < limit && source.hasNext()) {
            double[] row = source.next();
            Rows.requireWidth(row, columns.size(), firstRow + batch.size());
            batch.add(row);
        }
        return new Batch(batch, firstRow);
    }

    /** Rows that are cut on the calling thread, and turned into columns on a worker. */
    private record Batch(List<double[]> rows, long firstRow) {
        Cells cells(List<Column> wanted, int[] picked) {
            double[][] numbers = new double[picked.length][rows.size()];
            List<Cells.Fault> faults = new ArrayList<>();
            for (int i = 0; i < rows.size(); i++) {
                double[] row = rows.get(i);
                for (int j = 0; j < picked.length; j++) {
                    numbers[j][i] = row[picked[j]];
                    if (Double.isInfinite(numbers[j][i])) {
                        faults.add(
                                Cells.Fault.of(wanted.get(j).name(), firstRow, i, numbers[j][i], PlainCells.NO_NUMBER));
                        numbers[j][i] = Double.NaN;
                    }
                }
            }
            Object[] read = new Object[picked.length];
            Arrays.setAll(read, j -> PlainCells.as(wanted.get(j).type(), numbers[j]));
            return new Cells(firstRow, rows.size(), read, faults);
        }
    }
}
