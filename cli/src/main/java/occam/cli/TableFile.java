package occam.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import occam.core.InvalidInputException;
import occam.pipeline.format.AtomicFile;
import occam.report.ResultTable;

/** The file of {@code --table}, whose ending gives its format. */
record TableFile(Path file, Function<ResultTable, String> format) {
    private static final Map<String, Function<ResultTable, String>> FORMATS =
            Map.of("csv", ResultTable::toSpreadsheet, "md", ResultTable::toMarkdown, "tex", ResultTable::toLatex);

    /** Every format has this in its notes. */
    private static final String SIGNATURE = "Prior and Inclusion are the probabilities";

    /** A larger file is not such a table. */
    private static final long MOST_BYTES = 1 << 24;

    /** Fails now, before the work, if the file could not be written. */
    static TableFile checked(Path file, OutputFiles files) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        Function<ResultTable, String> format = FORMATS.get(name.substring(name.lastIndexOf('.') + 1));
        if (format == null) {
            throw new InvalidInputException(
                    "--table takes its format from the file's ending, so name one that ends in .csv, .md or .tex, not \"%s\".",
                    file);
        }
        files.writing(file, "--table", TableFile::isTable);
        return new TableFile(file, format);
    }

    private static boolean isTable(Path file) {
        try {
            return Files.size(file) < MOST_BYTES
                    && Files.readString(file, StandardCharsets.ISO_8859_1).contains(SIGNATURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void write(ResultTable table) {
        AtomicFile.write(file, format.apply(table));
    }
}
