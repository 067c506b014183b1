package occam.datasets;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.cells.Notation.Mark;
import occam.core.cells.Notation.Order;
import occam.core.table.Table;
import occam.datasets.cells.MissingWords;
import occam.datasets.csv.Body;
import occam.datasets.grid.CellGrid;
import occam.datasets.grid.Dialect;
import occam.datasets.grid.GridReader;
import occam.datasets.grid.GridTable;
import occam.datasets.source.Gunzip;
import occam.datasets.source.Source;
import occam.datasets.source.Text;
import occam.datasets.xlsx.Workbook;

/** Tells the kinds of file apart by their content, and reads each or says what to do about it. */
final class FileFormat {
    private FileFormat() {}

    /** Reads a source of any kind, which may be packed with gzip. Text has no signature, so it comes last. */
    static Table open(Source stored, ReadOptions options, Execution execution) throws IOException {
        Source source = stored.startsWith("\37\213") ? Gunzip.of(stored) : stored;
        if (source.startsWith("PK\3\4")) { // any zip archive
            // A sheet becomes delimited text, so that one set of rules reads both.
            return text(
                    Workbook.read(source, options.sheet(), options.decimal() == DecimalMark.COMMA), options, execution);
        }
        if (!options.sheet().isEmpty()) {
            throw new InvalidInputException("%s is not an .xlsx workbook, so leave out --sheet.", source.name());
        }
        if (source.isFolder() || source.isParquet()) {
            return grid(parquet(source), options, execution);
        }
        ForeignFormat.refuse(source);
        if (LibsvmFormat.recognises(source)) {
            return LibsvmFormat.read(source, options);
        }
        return text(Text.ofFile(source.asUtf8(options.encoding())), options, execution);
    }

    static Table text(Text text, ReadOptions options, Execution execution) {
        return GridTable.open(dialect -> Body.of(text, dialect), dialect(options), execution);
    }

    static Table grid(CellGrid grid, ReadOptions options, Execution execution) {
        return GridTable.open(dialect -> grid, dialect(options), execution);
    }

    private static CellGrid parquet(Source source) throws IOException {
        String lacking = source.isFolder()
                ? "\"%s\" is a folder. Name a file in it or, if it holds Parquet, add the dependency occam:occam-parquet."
                : "%s is a Parquet file. Add the dependency occam:occam-parquet to read it.";
        GridReader reader = ServiceLoader.load(GridReader.class, GridReader.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(lacking, source.name()));
        // Columns are read by seeking, which a stream that is being unpacked cannot do.
        return reader.open(source.file() == null ? source.seekable() : source);
    }

    private static Dialect dialect(ReadOptions options) {
        Map<String, String> chosen = new LinkedHashMap<>(options.describe());
        chosen.entrySet().removeAll(ReadOptions.DEFAULTS.describe().entrySet());
        return new Dialect(
                options.separator() == Separator.AUTO ? Optional.empty() : Optional.of(options.separator().symbol),
                options.decimal() == DecimalMark.AUTO
                        ? Mark.UNKNOWN
                        : Mark.valueOf(options.decimal().name()),
                options.dates() == DateOrder.AUTO
                        ? Order.UNKNOWN
                        : Order.valueOf(options.dates().name()),
                options.header() == HeaderRow.AUTO ? Optional.empty() : Optional.of(options.header() == HeaderRow.YES),
                options.skip(),
                options.labelRows(),
                new MissingWords(options.na(), options.notNa(), options.naIn()),
                options.shortRows() == ShortRows.PAD,
                Collections.unmodifiableMap(chosen),
                other -> {
                    Map<String, String> words = new HashMap<>(other);
                    words.keySet().retainAll(List.of("na", "na-in", "not-na"));
                    words.keySet().removeAll(chosen.keySet());
                    ReadOptions changed = options.with(words);
                    return changed.equals(options) ? Optional.empty() : Optional.of(dialect(changed));
                });
    }
}
