package occam.parquet;

import java.io.IOException;
import occam.datasets.grid.CellGrid;
import occam.datasets.grid.GridReader;
import occam.datasets.source.Source;

/** Reads Parquet for {@link occam.datasets.Tables}, which finds this class as a service. */
public final class ParquetGridReader implements GridReader {
    @Override
    public CellGrid open(Source source) throws IOException {
        return new ParquetGrid(new PartFiles(source));
    }
}
