package occam.datasets;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import occam.core.Execution;
import occam.core.table.Table;
import occam.datasets.source.Source;

/**
 * Opens delimited text, gzip and Excel files, which are told apart by their content. Opening works out the header and
 * the columns' types; the rows are read, in parallel and without being kept, each time the table is scanned. A table
 * may be scanned from several threads at once and needs no closing.
 */
public final class Tables {
    private Tables() {}

    /** Opens a file with the default options. */
    public static Table read(Path file) {
        return read(file, ReadOptions.DEFAULTS);
    }

    /** Opens a file. */
    public static Table read(Path file, ReadOptions options) {
        return read(file, options, Execution.DEFAULTS);
    }

    /** Opens a file, under {@code execution} if its first rows leave a column's type open and all must be read. */
    public static Table read(Path file, ReadOptions options, Execution execution) {

        try {
            if (Files.isRegularFile(file) || Files.isDirectory(file)) {
                return FileFormat.open(Source.of(file), options, execution);
            }
            try (InputStream pipe = Files.newInputStream(file)) {
                return read(pipe, file.toString(), options, execution);
            }
        } catch (IOException e) {
            throw Source.unreadable(file.toString(), e);
        }
    }

    /**
     * Reads a stream to its end and leaves it open. A long one is kept in a private temporary file.
     *
     * @param name what messages call the stream
     */
    public static Table read(InputStream in, String name, ReadOptions options) {
        return read(in, name, options, Execution.DEFAULTS);
    }

    /** Reads a stream as {@link #read(InputStream, String, ReadOptions)} does, under {@code execution}. */
    public static Table read(InputStream in, String name, ReadOptions options, Execution execution) {
        try {
            return FileFormat.open(Source.copyOf(name, in), options, execution);
        } catch (IOException e) {
            throw Source.unreadable(name, e);
        }
    }
}
