package occam.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import occam.core.Words;
import occam.core.linalg.Vector;
import org.jspecify.annotations.Nullable;

/** A JSON object whose keys keep their order. A number that is not finite is written as null. */
final class Json {
    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    /** Returns the object that has {@code value(i)} under the name at position i. */
    static Json byName(List<String> names, IntFunction<?> value) {
        Json object = new Json();
        for (int i = 0; i < names.size(); i++) {
            object.put(names.get(i), value.apply(i));
        }
        return object;
    }

    /** Sets a number, boolean, string, enum, {@code Json}, map, collection, array or {@code Vector}. */
    Json put(String key, @Nullable Object value) {
        members.put(key, value);
        return this;
    }

    /** Prints the object at full precision, with a line break at its end. */
    void print(PrintWriter out) {
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
            json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
            json.setPrettyPrinter(new DefaultPrettyPrinter(separators));
            write(json, this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.println();
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof Json object) {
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
}
