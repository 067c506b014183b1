package occam.datasets;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.table.Table;
import occam.datasets.source.Gunzip;
import occam.datasets.source.Source;

/** A kind of file: how it is recognised, and how it is read or what to do about it. */
interface FileFormat {
    /** The first that recognises a file reads it. Text has no signature, so it comes last. */
    List<FileFormat> ALL = List.of(
            new WorkbookFormat(), new ParquetFormat(), new ForeignFormat(), new LibsvmFormat(), new TextFormat());

    /** Returns whether a file, stream or folder is of this kind. It is asked of every source, so it loads no library. */
    boolean recognises(Source source) throws IOException;

    Table read(Source source, ReadOptions options, Execution execution) throws IOException;

    /** Reads a source of any kind, which may be packed with gzip. */
    static Table open(Source stored, ReadOptions options, Execution execution) throws IOException {
        Source source = stored.startsWith("1f8b") ? Gunzip.of(stored) : stored;
        Iterator<FileFormat> formats = ALL.iterator();
        FileFormat format = formats.next();
        while (!format.recognises(source)) {
            format = formats.next();
        }
        if (!options.sheet().isEmpty() && !(format instanceof WorkbookFormat)) {
            throw new InvalidInputException("%s is not an .xlsx workbook, so leave out --sheet.", source.name());
        }
        return format.read(source, options, execution);
    }
}
