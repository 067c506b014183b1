package occam.datasets;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.table.Table;

/**
 * Opens delimited text, gzip and Excel files, which are told apart by their content. Opening works out the header and
 * the columns' types; the rows are read, in parallel and without being kept, each time the table is scanned. A table
 * may be scanned from several threads at once and needs no closing.
 */
public final class Tables {
    private static final byte[] GZIP = {0x1F, (byte) 0x8B};
    private static final byte[] ZIP = {'P', 'K', 3, 4};
    private static final byte[] OLD_OFFICE = {(byte) 0xD0, (byte) 0xCF, 0x11, (byte) 0xE0};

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
        if (Files.isDirectory(file)) {
            throw new InvalidInputException("\"%s\" is a folder. Name a file in it.", file);
        }
        try {
            if (Files.isRegularFile(file)) {
                return open(Source.of(file), options, execution);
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
            return open(Source.copyOf(name, in), options, execution);
        } catch (IOException e) {
            throw Source.unreadable(name, e);
        }
    }

    /** Every kind of file becomes delimited UTF-8 text, so that one set of rules reads them all. */
    private static Table open(Source stored, ReadOptions options, Execution execution) throws IOException {
        Source source = stored.startsWith(GZIP) ? Gunzip.of(stored) : stored;
        if (source.startsWith(ZIP)) {
            return DelimitedTable.open(Workbook.read(source, options), options, execution);
        }
        if (source.startsWith(OLD_OFFICE)) {
            throw new InvalidInputException(
                    "%s is an old .xls workbook or has a password. Save it as .xlsx without one, or as CSV.",
                    source.name());
        }
        if (!options.sheet().isEmpty()) {
            throw new InvalidInputException("%s is not an .xlsx workbook, so leave out --sheet.", source.name());
        }
        return DelimitedTable.open(Text.ofFile(asUtf8(source, options.encoding())), options, execution);
    }

    private static Source asUtf8(Source source, Charset encoding) throws IOException {
        if (encoding.equals(StandardCharsets.UTF_8)) {
            return source;
        }
        Spool spool = new Spool();
        try (Reader in = new InputStreamReader(source.open(), encoding.newDecoder());
                Writer out = new OutputStreamWriter(spool, StandardCharsets.UTF_8)) {
            in.transferTo(out);
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(
                    "%s is not %s text. Give its real encoding with --encoding.", source.name(), encoding);
        }
        return spool.source(source.name());
    }
}
