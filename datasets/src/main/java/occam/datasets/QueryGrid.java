package occam.datasets;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.cells.Spelling;
import occam.datasets.grid.CellBlock;
import occam.datasets.grid.CellGrid;
import occam.datasets.grid.StoredBlock;
import occam.datasets.grid.StoredValues;
import occam.datasets.source.Source;
import occam.datasets.source.Spool;

/**
 * The rows of a query. They are streamed once into a {@link Spool}, since an analysis makes several passes and a
 * database need not give the same rows in the same order twice.
 */
record QueryGrid(List<String> names, List<String> setAside, Source blocks) implements CellGrid {
    private static final String NAME = "the query's rows";
    private static final Set<Integer> NESTED_OR_BINARY = Set.of(
            Types.ARRAY,
            Types.STRUCT,
            Types.REF,
            Types.SQLXML,
            Types.BLOB,
            Types.BINARY,
            Types.VARBINARY,
            Types.LONGVARBINARY);

    static QueryGrid of(ResultSet rows) throws SQLException {
        ResultSetMetaData header = rows.getMetaData();
        List<String> names = new ArrayList<>();
        List<String> setAside = new ArrayList<>();
        List<QueryColumn> kept = new ArrayList<>();
        for (int column = 1; column <= header.getColumnCount(); column++) {
            String name = Spelling.clean(header.getColumnLabel(column));
            if (NESTED_OR_BINARY.contains(header.getColumnType(column))
                    && !header.getColumnTypeName(column).equalsIgnoreCase("uuid")) {
                setAside.add(name);
            } else {
                names.add(name);
                kept.add(QueryColumn.of(header, column));
            }
        }
        try {
            return new QueryGrid(names, setAside, spool(rows, kept));
        } catch (IOException e) {
            throw Source.unreadable(NAME, e);
        }
    }

    private static Source spool(ResultSet rows, List<QueryColumn> kept) throws SQLException, IOException {
        Spool spool = new Spool();
        try (ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(spool))) {
            long firstRow = 0;
            boolean more = rows.next();
            do {
                int room = firstRow == 0 ? StoredBlock.sampleRows(kept.size()) : StoredBlock.blockRows(kept.size());
                StoredValues[] columns = new StoredValues[kept.size()];
                Arrays.setAll(columns, cell -> new StoredValues(room));
                int size = 0;
                for (; more && size < room; size++, more = rows.next()) {
                    for (int cell = 0; cell < columns.length; cell++) {
                        kept.get(cell).copy(rows, columns[cell], size);
                    }
                }
                out.writeObject(new StoredBlock(firstRow, size, !more, columns));
                out.reset(); // or the stream would keep every block
                firstRow += size;
            } while (more);
        }
        return spool.source(NAME);
    }

    @Override
    public <R> R sample(Function<CellBlock, R> work) {
        return reading(all -> work.apply(all.next()));
    }

    @Override
    public <R> void scan(int[] cells, Execution execution, Function<CellBlock, R> work, Consumer<R> inOrder) {
        reading(all -> {
            execution.forEach(all, work, inOrder);
            return this;
        });
    }

    private <R> R reading(Function<Iterator<CellBlock>, R> reader) {
        try (ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(blocks.open()))) {
            return reader.apply(Stream.iterate(next(in), Objects::nonNull, block -> block.isLast() ? null : next(in))
                    .iterator());
        } catch (IOException e) {
            throw Source.unreadable(NAME, e);
        }
    }

    private static CellBlock next(ObjectInputStream in) {
        try {
            return (CellBlock) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw Source.unreadable(NAME, new IOException(e));
        }
    }
}
