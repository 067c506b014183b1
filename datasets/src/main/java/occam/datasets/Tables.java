package occam.datasets;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import occam.core.InvalidInputException;
import occam.core.table.Table;

/** Opens tables that are stored in files or arrive on a stream. */
public final class Tables {
    private Tables() {}

    /** Opens a file with the default options. */
    public static Table read(Path file) {
        return read(file, ReadOptions.DEFAULTS);
    }

    /** Opens a file. */
    public static Table read(Path file, ReadOptions options) {
        return read(new Source(file.toString(), () -> Files.newInputStream(file)), options);
    }

    /** Reads a stream to its end and leaves it open. Messages call it {@code name}. */
    public static Table read(InputStream in, String name, ReadOptions options) {
        try {
            return read(Source.of(name, in.readAllBytes()), options);
        } catch (IOException e) {
            throw new InvalidInputException("Cannot read %s: %s.", name, e.getMessage());
        }
    }

    static Table read(Source source, ReadOptions options) {
        return new CsvTable(source, options);
    }
}
