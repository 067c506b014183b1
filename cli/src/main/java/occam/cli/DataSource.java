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

/** The DATA parameter as it was typed, and the options that say how to read it. */
record DataSource(String data, ReadOptions options) {
    private static final String STANDARD_INPUT = "-";

    /** Gives a command the parameter, as its last, and the options. */
    static void declare(Subcommand command) {
        command.parameter(
                "DATA",
                "1",
                "A CSV, TSV, .gz, .xlsx, Parquet or LIBSVM file, a folder of Parquet parts, - for standard input, or a bundled data set.");
        command.options.addAll(ReadOptions.DEFAULTS.declared());
        command.options.add(Invocation.THREADS);
    }

    /** Returns the target of a bundled data set or a LIBSVM file. */
    Optional<String> defaultTarget() {
        return isBundled() ? Optional.of(Datasets.target(data)) : file().flatMap(Tables::target);
    }

    /** Returns the file that is read, if there is one, so that no output overwrites it. */
    Optional<Path> file() {
        return data.equals(STANDARD_INPUT) || isBundled() ? Optional.empty() : Optional.of(Path.of(data));
    }

    Table open(Execution execution) {
        if (data.equals(STANDARD_INPUT)) {
            return Tables.read(System.in, "standard input", options, execution);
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
