package occam.benchmarks.harness;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import occam.core.data.Dataset;

/** Writes data that are too large for text, for a peer to map into an array. */
public final class Doubles {
    private Doubles() {}

    /** Writes little-endian doubles, column after column with the target last, and returns the file. */
    public static Path write(Dataset data, Path file) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * data.size()).order(ByteOrder.LITTLE_ENDIAN);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            for (int j = 0; j <= data.layout().width(); j++) {
                bytes.clear().asDoubleBuffer().put(data.column(j));
                while (bytes.hasRemaining()) {
                    channel.write(bytes);
                }
            }
        }
        return file;
    }
}
