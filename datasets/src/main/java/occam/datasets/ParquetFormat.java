package occam.datasets;

import java.io.IOException;
import java.util.Optional;
import java.util.ServiceLoader;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.table.Table;
import occam.datasets.grid.CellGrid;
import occam.datasets.grid.GridReader;
import occam.datasets.grid.GridTable;
import occam.datasets.source.Source;

/** A Parquet file or a folder of them. */
final class ParquetFormat implements FileFormat {
    @Override
    public boolean recognises(Source source) throws IOException {
        return source.isFolder() || source.startsWith("5041523115");
    }

    @Override
    public Table read(Source source, ReadOptions options, Execution execution) throws IOException {
        Optional<GridReader> reader = ServiceLoader.load(GridReader.class, GridReader.class.getClassLoader())
                .findFirst();
        if (reader.isEmpty()) {
            throw new InvalidInputException(
                    source.isFolder()
                            ? "\"%s\" is a folder. Name a file in it or, if it holds Parquet, add the dependency occam:occam-parquet."
                            : "%s is a Parquet file. Add the dependency occam:occam-parquet to read it.",
                    source.name());
        }
        // Columns are read by seeking, which a stream that is being unpacked cannot do.
        CellGrid grid = reader.get().open(source.file() == null ? source.seekable() : source);
        return GridTable.open(dialect -> grid, TextFormat.dialect(options), execution);
    }
}
