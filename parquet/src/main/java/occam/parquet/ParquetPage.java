package occam.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import occam.core.InvalidInputException;
import occam.datasets.source.Limits;
import occam.datasets.source.Source;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.brotli.dec.BrotliInputStream;

/**
 * A page as it is stored.
 *
 * @param end where the next one starts
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record ParquetPage(Source source, PageHeader header, byte[] bytes, long end) {
    private static final int ZSTD_FLAGS = 4;
    private static final int ZSTD_NO_WINDOW = 0x20;

    /** The file is opened for each page, so a table of many columns holds no handles. */
    static ParquetPage read(Source source, long offset) throws IOException {
        try (InputStream file = open(source)) {
            file.skipNBytes(offset);
            Counted in = new Counted(file);
            PageHeader header = Util.readPageHeader(in);
            int length = header.getCompressed_page_size();
            long end = offset + in.taken + length;
            if (end > source.size()) {
                throw new IOException("The page ends past the file.");
            }
            Limits.requireUnpacked(source.name(), source.size(), header.getUncompressed_page_size());
            byte[] bytes = filled(in, length);
            if (header.isSetCrc()) {
                CRC32 sum = new CRC32();
                sum.update(bytes);
                if ((int) sum.getValue() != header.getCrc()) {
                    throw new IOException("The checksum is wrong.");
                }
            }
            return new ParquetPage(source, header, bytes, end);
        }
    }

    /** Returns what follows the first bytes, which are not compressed. */
    byte[] unpacked(CompressionCodec codec, int from) throws IOException {
        int size = header.getUncompressed_page_size() - from;
        if (size == 0) {
            return new byte[0];
        }
        InputStream packed = new ByteArrayInputStream(bytes, from, bytes.length - from);
        return switch (codec) {
            case UNCOMPRESSED -> from == 0 ? bytes : packed.readAllBytes();
            case SNAPPY -> unpacked(new SnappyDecompressor(), from, size);
            case ZSTD -> {
                // The library refuses a frame that declares a window over 8 MB, as levels from 20 do, though a page
                // that is unpacked whole needs none. The window follows the flags, if they say so (RFC 8878, 3.1.1.1).
                if ((bytes[from + ZSTD_FLAGS] & ZSTD_NO_WINDOW) == 0) {
                    bytes[from + ZSTD_FLAGS + 1] = 0;
                }
                yield unpacked(new ZstdDecompressor(), from, size);
            }
            case LZ4_RAW -> unpacked(new Lz4Decompressor(), from, size);
            case GZIP -> unpacked(new GZIPInputStream(packed, Math.max(1, bytes.length)), size);
            case BROTLI -> unpacked(new BrotliInputStream(packed), size);
            case LZO, LZ4 ->
                throw new InvalidInputException(
                        "%s is packed with the obsolete codec %s. Write it again with Snappy, Zstandard, gzip or LZ4_RAW.",
                        source.name(), codec);
        };
    }

    private byte[] unpacked(Decompressor codec, int from, int size) throws IOException {
        byte[] plain = new byte[size];
        if (codec.decompress(bytes, from, bytes.length - from, plain, 0, size) != size) {
            throw new EOFException();
        }
        return plain;
    }

    private static byte[] unpacked(InputStream codec, int size) throws IOException {
        try (codec) {
            return filled(codec, size);
        }
    }

    private static byte[] filled(InputStream in, int size) throws IOException {
        byte[] all = new byte[size];
        new DataInputStream(in).readFully(all);
        return all;
    }

    private static InputStream open(Source source) {
        try {
            return source.open();
        } catch (IOException e) {
            throw Source.unreadable(source.name(), e);
        }
    }

    /** Counts the bytes of a header, which does not state its length. */
    private static final class Counted extends BufferedInputStream {
        private long taken;

        Counted(InputStream in) {
            super(in);
        }

        @Override
        public synchronized int read(byte[] into, int from, int length) throws IOException {
            int read = super.read(into, from, length);
            taken += read;
            return read;
        }
    }
}
