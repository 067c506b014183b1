package occam.datasets.source;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * Keeps bytes to be read again: a few in memory, more in a temporary file that only its owner can read. The file loses
 * its name as soon as it is open, so even a killed process leaves nothing behind, and its space is freed with the table.
 */
public final class Spool extends OutputStream {
    private static final int MOST_IN_MEMORY = 4 * Limits.MEGABYTE;

    private final ByteArrayOutputStream memory = new ByteArrayOutputStream();
    private @Nullable RandomAccessFile file;

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int count) throws IOException {
        if (file == null && memory.size() + count <= MOST_IN_MEMORY) {
            memory.write(bytes, from, count);
            return;
        }
        try {
            if (file == null) {
                file = temporaryFile();
                file.write(memory.toByteArray());
            }
            file.write(bytes, from, count);
        } catch (IOException e) {
            throw new IOException(
                    "no copy could be kept in " + System.getProperty("java.io.tmpdir") + " (" + e.getMessage()
                            + "). Make room there, or name another folder with -Djava.io.tmpdir",
                    e);
        }
    }

    /** Returns what was written. */
    public Source source(String name) throws IOException {
        RandomAccessFile written = file;
        if (written == null) {
            return Source.of(name, memory.toByteArray());
        }
        return new Source(name, written.length(), null, () -> new Replay(written));
    }

    /** Not a channel, which one interrupted reader would close for all. */
    private static RandomAccessFile temporaryFile() throws IOException {
        File path = Files.createTempFile("occam-", ".tmp").toFile();
        RandomAccessFile opened = new RandomAccessFile(path, "rw");
        if (!path.delete()) {
            path.deleteOnExit(); // Windows keeps the name of an open file
        }
        return opened;
    }

    /** One reader's place in the file. */
    private static final class Replay extends InputStream {
        private final RandomAccessFile file;

        private long position;

        Replay(RandomAccessFile file) {
            this.file = file;
        }

        @Override
        public long skip(long count) {
            position += count;
            return count;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int from, int count) throws IOException {
            synchronized (file) {
                file.seek(position);
                int read = file.read(bytes, from, count);
                position += Math.max(read, 0);
                return read;
            }
        }
    }
}
