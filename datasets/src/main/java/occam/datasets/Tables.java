package occam.datasets;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import occam.core.Execution;
import occam.core.table.Table;
import occam.datasets.source.Source;

/**
 * Opens queries, and delimited text, gzip, Excel, Parquet and LIBSVM files, which are told apart by their content.
 * Opening works out the header and
 * the columns' types; the rows are read, in parallel and without being kept, each time the table is scanned. A table
 * may be scanned from several threads at once and needs no closing.
 */
public final class Tables {
    private static final int FETCHED_ROWS = 1000;

    private Tables() {}

    /** Returns the target of a file whose kind has one, which is y for LIBSVM. */
    public static Optional<String> target(Path file) {
        return Optional.of("y").filter(any -> LibsvmFormat.isNamed(file.toString()));
    }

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

    /**
     * Runs a query once and streams its rows; many are kept in a private temporary file. The table outlives the
     * connection, which is left open and in the mode that it had.
     */
    public static Table query(Connection connection, String sql) throws SQLException {
        boolean autoCommit = connection.getAutoCommit();
        connection.setAutoCommit(false); // outside a transaction, PostgreSQL's driver holds all rows in memory
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(FETCHED_ROWS);
            try (ResultSet rows = statement.executeQuery(sql)) {
                return read(rows, ReadOptions.DEFAULTS);
            }
        } finally {
            connection.setAutoCommit(autoCommit);
        }
    }

    /** Reads the remaining rows of a result as {@link #query} does, and leaves it open. */
    public static Table read(ResultSet rows, ReadOptions options) throws SQLException {
        return FileFormat.grid(QueryGrid.of(rows), options, Execution.DEFAULTS);
    }
}
