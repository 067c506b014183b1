package occam.spark;

import java.io.Serializable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Bytes to broadcast, which each executor opens once for all its tasks. */
final class Parcel implements Serializable {
    private static final long serialVersionUID = 1L;

    private final byte[] bytes;
    private transient volatile @Nullable Object contents;

    Parcel(byte[] bytes) {
        this.bytes = bytes;
    }

    <T> T open(Class<T> type, Function<byte[], ?> reader) {
        Object known = contents;
        return type.cast(known != null ? known : read(reader));
    }

    private synchronized Object read(Function<byte[], ?> reader) {
        Object known = contents;
        if (known == null) {
            known = reader.apply(bytes);
            contents = known;
        }
        return known;
    }
}
