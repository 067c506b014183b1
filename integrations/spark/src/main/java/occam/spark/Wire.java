package occam.spark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Values travel between tasks as bytes, because Kryo, if the user has turned it on, cannot rebuild records. */
final class Wire {
    /** Stands in for the object that both ends already have. */
    private enum Mark {
        KNOWN
    }

    private Wire() {}

    static byte[] write(Object value) {
        return write(value, Mark.KNOWN);
    }

    /** Writes a value without {@code known}, however deep inside it that lies. */
    static byte[] write(Object value, Object known) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected @Nullable Object replaceObject(@Nullable Object part) {
                return part == known ? Mark.KNOWN : part;
            }
        }) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static <T> T read(byte[] bytes, Class<T> type) {
        return read(bytes, type, Mark.KNOWN);
    }

    /** Reads a value, and puts this end's copy of {@code known} back in it. */
    static <T> T read(byte[] bytes, Class<T> type, Object known) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            {
                enableResolveObject(true);
            }

            @Override
            protected @Nullable Object resolveObject(@Nullable Object part) {
                return part == Mark.KNOWN ? known : part;
            }
        }) {
            return type.cast(in.readObject());
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("The driver and the executors must have the same Occam jars.", e);
        }
    }
}
