package occam.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.table.Table;
import occam.datasets.Datasets;
import occam.datasets.ReadOptions;
import occam.datasets.Tables;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The DATA parameter, which follows any parameter with a fixed index, and the options that say how to read it. */
final class DataSource {
    private static final String STANDARD_INPUT = "-";

    @Parameters(
            index = "+",
            paramLabel = "DATA",
            description = "A CSV, TSV, .gz or .xlsx file, - for standard input, or a bundled data set.")
    private String data = "";

    private ReadOptions options = ReadOptions.DEFAULTS;
    private @Nullable Table table;

    @Option(names = "--encoding", paramLabel = "NAME", description = "The text encoding (default: UTF-8).")
    void encoding(String text) {
        options = options.with("encoding", text);
    }

    /** Returns the table, which is opened on the first call. */
    Table table() {
        if (table == null) {
            table = open();
        }
        return table;
    }

    /** Returns the target of a bundled data set; a file has none. */
    Optional<String> defaultTarget() {
        return isBundled() ? Optional.of(Datasets.target(data)) : Optional.empty();
    }

    /** Returns the data's name for titles: as typed, or "standard input". */
    String name() {
        return data.equals(STANDARD_INPUT) ? "standard input" : data;
    }

    /** Returns the file that is read, if there is one, so that no output overwrites it. */
    Optional<Path> file() {
        return data.equals(STANDARD_INPUT) || isBundled() ? Optional.empty() : Optional.of(Path.of(data));
    }

    /** Returns the reading options. */
    ReadOptions options() {
        return options;
    }

    private Table open() {
        if (data.equals(STANDARD_INPUT)) {
            return Tables.read(System.in, name(), options);
        }
        if (isBundled()) {
            return Datasets.load(data);
        }
        if (!Files.exists(Path.of(data)) && data.matches("\\w+")) {
            throw new InvalidInputException(
                    "There is no file or bundled data set \"%s\". The bundled ones are %s.",
                    data, Words.quoted(Datasets.names()));
        }
        return Tables.read(Path.of(data), options);
    }

    /** A file wins over a bundled data set of the same name; a folder, such as one of results, does not. */
    private boolean isBundled() {
        return Datasets.names().contains(data.toLowerCase(Locale.ROOT))
                && (!Files.exists(Path.of(data)) || Files.isDirectory(Path.of(data)));
    }
}
