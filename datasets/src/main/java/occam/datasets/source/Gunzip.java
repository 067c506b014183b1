package occam.datasets.source;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unpacks gzip data as it is read, within the limit on unpacked size. */
final class Gunzip extends GZIPInputStream {
    private final String name;
    private long packed;
    private long unpacked;

    private Gunzip(InputStream in, String name) throws IOException {
        super(in, 1 << 15);
        this.name = name;
    }

    static Source of(Source source) {
        return new Source(source.name(), 0, null, () -> {
            InputStream in = source.open();
            try {
                return new Gunzip(in, source.name());
            } catch (EOFException | ZipException e) {
                in.close();
                throw damaged(e);
            }
        });
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        packed += len;
    }

    @Override
    public int read(byte[] bytes, int from, int count) throws IOException {
        try {
            long before = unpacked;
            int read = super.read(bytes, from, count);
            unpacked = before + Math.max(read, 0); // not +=: at a new member the superclass calls this method again
            Limits.requireUnpacked(name, packed, unpacked);
            return read;
        } catch (EOFException | ZipException e) {
            throw damaged(e);
        }
    }

    private static IOException damaged(IOException cause) {
        return new IOException("its gzip data are damaged or cut short. Fetch or pack the file again", cause);
    }
}
