package occam.datasets.grid;

import java.io.IOException;
import occam.datasets.source.Source;

/** The reader of Parquet, a service that {@code occam-parquet} provides so that its library is optional. */
public interface GridReader {
    /** Opens a file or a folder of parts. */
    CellGrid open(Source source) throws IOException;
}
