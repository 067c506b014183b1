package occam.datasets.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import occam.core.InvalidInputException;

/** Turns every kind of file into delimited UTF-8 text, so that one set of rules reads them all. */
public final class Formats {
    private static final String GZIP = "1f8b";
    private static final String ZIP = "504b0304";
    private static final int SIGNATURE_BYTES = 8;

    /** A kind of file that is not read, its first bytes in hexadecimal, and what to do about it. */
    private record Foreign(String signature, String advice) {}

    private static final List<Foreign> FOREIGN = List.of(
            new Foreign("d0cf11e0", "an old .xls workbook or has a password. Save it as .xlsx without one, or as CSV"),
            new Foreign("5041523115", "a Parquet file. Export it as CSV"),
            new Foreign("425a683931415926", "packed with bzip2. Unpack it, or pipe it in from bzcat"),
            new Foreign("fd377a585a", "packed with xz. Unpack it, or pipe it in from xzcat"),
            new Foreign("28b52ffd", "packed with Zstandard. Unpack it, or pipe it in from zstdcat"));

    private Formats() {}

    /**
     * Opens a file of any kind.
     *
     * @param sheet a workbook's sheet by name or number, or "" for the first that holds a table
     * @param decimalComma whether to write a workbook's numbers with a decimal comma
     */
    public static Text open(Source stored, Charset encoding, String sheet, boolean decimalComma) throws IOException {
        Source source = signature(stored).startsWith(GZIP) ? Gunzip.of(stored) : stored;
        String signature = signature(source);
        if (signature.startsWith(ZIP)) {
            return Workbook.read(source, sheet, decimalComma);
        }
        for (Foreign foreign : FOREIGN) {
            if (signature.startsWith(foreign.signature())) {
                throw new InvalidInputException("%s is %s.", source.name(), foreign.advice());
            }
        }
        if (!sheet.isEmpty()) {
            throw new InvalidInputException("%s is not an .xlsx workbook, so leave out --sheet.", source.name());
        }
        return Text.ofFile(encoding.equals(StandardCharsets.UTF_8) ? source : asUtf8(source, encoding));
    }

    private static String signature(Source source) throws IOException {
        try (InputStream in = source.open()) {
            return HexFormat.of().formatHex(in.readNBytes(SIGNATURE_BYTES));
        }
    }

    private static Source asUtf8(Source source, Charset encoding) throws IOException {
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
