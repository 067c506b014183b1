package occam.experiments;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import org.jspecify.annotations.Nullable;

/** A SHA-256 hash of values as they were read, so that a file's separator or line ends do not change it. */
final class Sha256 {
    private final MessageDigest digest;

    Sha256() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256.", e);
        }
    }

    Sha256 add(byte[] bytes) {
        digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
        digest.update(bytes);
        return this;
    }

    void add(MemoryTable table) {
        for (Column column : table.columns()) {
            add(column.name());
            if (column.type() == Column.Type.LABEL) {
                for (String label : table.labels(column.name())) {
                    add(label);
                }
            } else {
                ByteBuffer bytes = ByteBuffer.allocate(table.size() * Double.BYTES);
                bytes.asDoubleBuffer().put(table.numbers(column.name()));
                add(bytes.array());
            }
        }
    }

    private void add(@Nullable String text) {
        add(text == null ? new byte[0] : text.getBytes(StandardCharsets.UTF_8));
    }

    String finish() {
        return HexFormat.of().formatHex(digest.digest());
    }
}
