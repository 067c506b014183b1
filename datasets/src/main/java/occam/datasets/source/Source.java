package occam.datasets.source;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import occam.core.InvalidInputException;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that can be read any number of times.
 *
 * @param name what messages call them
 * @param size how many there are, or 0 if that is not known
 * @param file the file that holds just these bytes, if there is one
 */
public record Source(String name, long size, @Nullable Path file, Opener opener) {
    public interface Opener {
        InputStream open() throws IOException;
    }

    public static Source of(String name, byte[] bytes) {
        return new Source(name, bytes.length, null, () -> new ByteArrayInputStream(bytes));
    }

    /** The columns are worked out once, so the file must stay as it is. */
    public static Source of(Path file) throws IOException {
        BasicFileAttributes first = Files.readAttributes(file, BasicFileAttributes.class);
        return new Source(file.toString(), first.size(), file, () -> {
            if (Files.size(file) != first.size()
                    || !Files.getLastModifiedTime(file).equals(first.lastModifiedTime())) {
                throw new IOException("it has changed since it was opened. Let it be written in full, then try again");
            }
            return Files.newInputStream(file);
        });
    }

    /** Keeps a copy of a stream that can be read only once. A line that never ends is refused before the disk is full. */
    public static Source copyOf(String name, InputStream in) throws IOException {
        Spool spool = new Spool();
        byte[] buffer = new byte[1 << 16];
        long lineBytes = 0;
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            spool.write(buffer, 0, count);
            int lineStart = count;
            while (lineStart > 0 && !Bytes.isLineEnd(buffer[lineStart - 1])) {
                lineStart--;
            }
            lineBytes = lineStart == 0 ? lineBytes + count : count - lineStart;
            if (lineBytes > Limits.ROW_BYTES) {
                throw new InvalidInputException(
                        "%s has a row longer than the limit of %d MB. Check that each row is on a line of its own.",
                        name, Limits.ROW_BYTES / Limits.MEGABYTE);
            }
        }
        return spool.source(name);
    }

    public InputStream open() throws IOException {
        return opener.open();
    }

    /** Returns a copy in which skipping costs nothing. */
    public Source seekable() throws IOException {
        Spool spool = new Spool();
        try (InputStream in = open()) {
            in.transferTo(spool);
        }
        return spool.source(name);
    }

    public boolean isFolder() {
        return file != null && Files.isDirectory(file);
    }

    public boolean isParquet() throws IOException {
        return startsWith("PAR1\25");
    }

    /** Returns whether the first bytes are these. */
    public boolean startsWith(String signature) throws IOException {
        return head(signature.length()).equals(signature);
    }

    /** Returns up to so many of the first bytes, each as the character with its code. */
    public String head(int count) throws IOException {
        try (InputStream in = isFolder() ? InputStream.nullInputStream() : open()) {
            return new String(in.readNBytes(count), StandardCharsets.ISO_8859_1);
        }
    }

    /** Returns text in UTF-8, which is a copy unless that is its encoding. */
    public Source asUtf8(Charset encoding) throws IOException {
        if (encoding.equals(StandardCharsets.UTF_8)) {
            return this;
        }
        Spool spool = new Spool();
        try (Reader in = new InputStreamReader(open(), encoding.newDecoder());
                Writer out = new OutputStreamWriter(spool, StandardCharsets.UTF_8)) {
            in.transferTo(out);
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(
                    "%s is not %s text. Give its real encoding with --encoding.", name, encoding);
        }
        return spool.source(name);
    }

    public static InvalidInputException unreadable(String name, IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return new InvalidInputException("There is no file \"%s\". Check its name and folder.", name);
        }
        String reason = cause instanceof AccessDeniedException ? "you have no permission to" : cause.getMessage();
        return new InvalidInputException("Cannot read %s: %s.", name, reason);
    }
}
