package occam.cli;

import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import occam.core.Execution;
import occam.core.InvalidInputException;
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

    /** Few runs need these options, so help lists them last. */
    private static final int ORDER = 100;

    @Parameters(
            index = "+",
            paramLabel = "DATA",
            description = "A CSV, TSV, .gz or .xlsx file, - for standard input, or a bundled data set.")
    private String data = "";

    private ReadOptions options = ReadOptions.DEFAULTS;
    private @Nullable Table table;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            order = ORDER + 0,
            description = "The text encoding, such as windows-1252 (default: UTF-8).")
    void encoding(String text) {
        options = options.with("encoding", text);
    }

    @Option(
            names = "--separator",
            paramLabel = "SEP",
            order = ORDER + 1,
            description = "auto (default), comma, semicolon, tab, pipe, colon, space or none.")
    void separator(String text) {
        options = options.with("separator", text);
    }

    @Option(
            names = "--decimal",
            paramLabel = "MARK",
            order = ORDER + 2,
            description = "The decimal mark: auto (default), point or comma.")
    void decimal(String text) {
        options = options.with("decimal", text);
    }

    @Option(
            names = "--dates",
            paramLabel = "ORDER",
            order = ORDER + 3,
            description = "How to read 01/02/03: auto (default), day-first, month-first or year-first.")
    void dates(String text) {
        options = options.with("dates", text);
    }

    @Option(
            names = "--header",
            paramLabel = "WORD",
            order = ORDER + 4,
            description = "Whether the first row holds names: auto (default), yes or no.")
    void header(String text) {
        options = options.with("header", text);
    }

    @Option(
            names = "--skip",
            paramLabel = "N",
            order = ORDER + 5,
            description = "Lines above the table (default: auto).")
    void skip(String text) {
        options = options.with("skip", text);
    }

    @Option(
            names = "--sheet",
            paramLabel = "NAME",
            order = ORDER + 6,
            description = "A workbook's sheet, by name or number (default: the first with a table).")
    void sheet(String text) {
        options = options.with("sheet", text);
    }

    @Option(
            names = "--na",
            paramLabel = "WORDS",
            order = ORDER + 7,
            description = "More spellings of a missing value, as in --na=-999,unknown.")
    void na(String text) {
        options = options.with("na", text);
    }

    @Option(
            names = "--not-na",
            paramLabel = "WORDS",
            order = ORDER + 8,
            description = "Usual spellings of a missing value that are data here, such as NA.")
    void notNa(String text) {
        options = options.with("not-na", text);
    }

    @Option(
            names = "--short-rows",
            paramLabel = "RULE",
            order = ORDER + 9,
            description = "A row with too few cells: fail (default), or pad with missing ones.")
    void shortRows(String text) {
        options = options.with("short-rows", text);
    }

    /** Returns the table, which is opened on the first call. */
    Table table() {
        return table(Execution.DEFAULTS);
    }

    /** Returns the table, which the first call opens on these threads. */
    Table table(Execution execution) {
        if (table == null) {
            table = open(execution);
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

    private Table open(Execution execution) {
        if (data.equals(STANDARD_INPUT)) {
            return Tables.read(System.in, name(), options, execution);
        }
        if (isBundled()) {
            return Tables.read(new ByteArrayInputStream(Datasets.named(data).csv()), data, options, execution);
        }
        if (!Files.exists(Path.of(data)) && data.matches("\\w+")) {
            throw new InvalidInputException(
                    "There is no file or bundled data set \"%s\". The bundled ones are %s.",
                    data, String.join(", ", Datasets.names()));
        }
        return Tables.read(Path.of(data), options, execution);
    }

    /** A file wins over a bundled data set of the same name; a folder, such as one of results, does not. */
    private boolean isBundled() {
        return Datasets.names().contains(data.toLowerCase(Locale.ROOT))
                && (!Files.exists(Path.of(data)) || Files.isDirectory(Path.of(data)));
    }
}
