package occam.datasets.source;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unpacks gzip data as it is read, within the limit on unpacked size, and checks that all of it was unpacked. */
public final class Gunzip extends GZIPInputStream {
    private static final int TRAILER_BYTES = 8;

    private final Source source;
    private final Counted counted;
    private long packed;
    private long unpacked;
    private boolean ended;

    private Gunzip(Counted in, Source source) throws IOException {
        super(in, 1 << 15);
        this.counted = in;
        this.source = source;
    }

    public static Source of(Source source) {
        return new Source(source.name(), 0, null, () -> {
            InputStream in = source.open();
            try {
                return new Gunzip(new Counted(in), source);
            } catch (EOFException | ZipException e) {
                in.close();
                throw damaged(e);
            }
        });
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        packed = counted.count;
    }

    @Override
    public int read(byte[] bytes, int from, int count) throws IOException {
        try {
            long before = unpacked;
            int read = super.read(bytes, from, count);
            unpacked = before + Math.max(read, 0); // not +=: at a new member the superclass calls this method again
            Limits.requireUnpacked(source.name(), packed, unpacked);
            if (read < 0 && !ended) {
                requireOnlyPadding(packed - inf.getRemaining() + TRAILER_BYTES);
                ended = true;
            }
            return read;
        } catch (EOFException | ZipException e) {
            throw damaged(e);
        }
    }

    /** The superclass takes a later member whose header is damaged or cut for the end of the file. */
    private void requireOnlyPadding(long from) throws IOException {
        try (InputStream rest = new BufferedInputStream(source.open())) {
            rest.skipNBytes(from);
            for (int next = rest.read(); next >= 0; next = rest.read()) {
                if (next != 0 && !Bytes.isLineEnd((byte) next)) {
                    throw new ZipException("bytes after the last whole member");
                }
            }
        }
    }

    private static IOException damaged(IOException cause) {
        return new IOException("its gzip data are damaged or cut short. Fetch or pack the file again", cause);
    }

    private static final class Counted extends FilterInputStream {
        private long count;

        Counted(InputStream in) {
            super(in);
        }

        @Override
        public int read() throws IOException {
            int next = in.read();
            count += next < 0 ? 0 : 1;
            return next;
        }

        @Override
        public int read(byte[] bytes, int from, int most) throws IOException {
            int read = in.read(bytes, from, most);
            count += Math.max(read, 0);
            return read;
        }

        /** Makes the reader always look for another member. */
        @Override
        public int available() {
            return 1;
        }
    }
}
