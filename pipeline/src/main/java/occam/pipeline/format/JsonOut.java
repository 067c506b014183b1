package occam.pipeline.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.Array;
import java.util.LinkedHashMap;
import java.util.Map;
import occam.core.Words;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import org.jspecify.annotations.Nullable;

/** A JSON object being put together. Its keys keep their order, and a number that is not finite is written as null. */
public class JsonOut {
    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    /** Starts with no members. */
    public JsonOut() {}

    /** Sets a number, boolean, string, enum, object, map, collection, array, {@code Vector} or {@code Matrix}. */
    public JsonOut put(String key, @Nullable Object value) {
        members.put(key, value);
        return this;
    }

    /** Writes the object and a line break. Numbers take the fewest digits that read back exactly, on any JDK. */
    public final void print(Writer out) {
        JsonFactory factory = JsonFactory.builder()
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        try (JsonGenerator json = factory.createGenerator(out)) {
            json.setPrettyPrinter(new Indentation());
            write(json, this);
            json.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof JsonOut object) {
            write(json, object.members);
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> member : map.entrySet()) {
                json.writeFieldName(String.valueOf(member.getKey()));
                write(json, member.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof Iterable<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Vector vector) {
            write(json, vector.toArray());
        } else if (value instanceof Matrix matrix) {
            write(json, matrix.toArrays());
        } else if (value != null && value.getClass().isArray()) {
            json.writeStartArray();
            for (int i = 0; i < Array.getLength(value); i++) {
                write(json, Array.get(value, i));
            }
            json.writeEndArray();
        } else if (value instanceof Enum<?> constant) {
            json.writeString(Words.spelling(constant));
        } else {
            json.writeObject(value instanceof Number number && !Double.isFinite(number.doubleValue()) ? null : value);
        }
    }

    /** Prints {@code "key": value}, {@code []} and <code>{}</code>, for which the Jackson of Spark 3.5 has no settings. */
    private static final class Indentation extends DefaultPrettyPrinter {
        private static final long serialVersionUID = 1L;

        Indentation() {
            indentObjectsWith(new DefaultIndenter("  ", "\n"));
        }

        @Override
        public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
            json.writeRaw(": ");
        }

        @Override
        public void writeEndArray(JsonGenerator json, int values) throws IOException {
            json.writeRaw(values == 0 ? "]" : " ]");
        }

        @Override
        public void writeEndObject(JsonGenerator json, int members) throws IOException {
            if (members > 0) {
                super.writeEndObject(json, members);
            } else {
                _nesting--;
                json.writeRaw('}');
            }
        }
    }
}
