package occam.datasets;

import java.io.IOException;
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
            new WorkbookFormat(),
            new Foreign("d0cf11e0", "an old .xls workbook or has a password. Save it as .xlsx without one, or as CSV"),
            new Foreign("5041523115", "a Parquet file. Export it as CSV"),
            new Foreign("425a683931415926", "packed with bzip2. Unpack it, or pipe it in from bzcat"),
            new Foreign("fd377a585a", "packed with xz. Unpack it, or pipe it in from xzcat"),
            new Foreign("28b52ffd", "packed with Zstandard. Unpack it, or pipe it in from zstdcat"),
            new TextFormat());

    /** Returns whether a file, stream or folder is of this kind. It is asked of every source, so it loads no library. */
    boolean recognises(Source source) throws IOException;

    Table read(Source source, ReadOptions options, Execution execution) throws IOException;

    /** Reads a source of any kind, which may be packed with gzip. */
    static Table open(Source stored, ReadOptions options, Execution execution) throws IOException {
        Source source = stored.startsWith("1f8b") ? Gunzip.of(stored) : stored;
        for (FileFormat format : ALL) {
            if (format.recognises(source)) {
                return format.read(source, options, execution);
            }
        }
        throw new InvalidInputException("\"%s\" is a folder. Name a file in it.", source.name());
    }

    /** A kind of file that is not read, its first bytes in hexadecimal, and what to do about it. */
    record Foreign(String signature, String advice) implements FileFormat {
        @Override
        public boolean recognises(Source source) throws IOException {
            return source.startsWith(signature);
        }

        @Override
        public Table read(Source source, ReadOptions options, Execution execution) {
            throw new InvalidInputException("%s is %s.", source.name(), advice);
        }
    }
}
