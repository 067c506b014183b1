package occam.parquet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.jspecify.annotations.Nullable;

/** What Arrow, pandas and Spark note in a footer because Parquet has no type for it. Columns go by their stored names. */
final class WriterNotes {
    /** A pandas index of evenly spaced numbers, which is not stored as a column. */
    record RangeIndex(String name, long start, long stop, long step) {}

    /** The integers that are durations, each with how many of its digits lie below a second. */
    final Map<String, Integer> durations = new HashMap<>();

    /** The times of day that are durations, as fastparquet stores them. */
    final Set<String> elapsed = new HashSet<>();

    /** The integers that count pandas' periods, each with its frequency. */
    final Map<String, String> periods = new HashMap<>();

    /** Null unless there is one with a name. */
    @Nullable
    RangeIndex range;

    private final Set<String> indexes = new HashSet<>();
    private boolean byFastparquet;

    WriterNotes(FileMetaData file) throws IOException {
        for (KeyValue note : Objects.requireNonNullElse(file.getKey_value_metadata(), List.<KeyValue>of())) {
            switch (note.getKey()) {
                case "ARROW:schema" -> readArrow(Base64.getDecoder().decode(note.getValue()));
                case "pandas" -> readPandas(json(note.getValue()));
                case "org.apache.spark.sql.parquet.row.metadata" -> readSpark(json(note.getValue()));
                default -> {}
            }
        }
    }

    boolean isIndex(String column) {
        return indexes.contains(column);
    }

    /** Returns whether a name is one that a writer makes up for a level of an index that has none. */
    boolean isNameless(String column) {
        return column.matches("__index_level_\\d+__|__null_dask_index__")
                || (byFastparquet && isIndex(column) && column.matches("index|level_\\d+"));
    }

    /** The schema is a message of Arrow's stream format, after its length and, since Arrow 0.15, a marker of -1. */
    private void readArrow(byte[] bytes) throws IOException {
        ByteBuffer message = ByteBuffer.wrap(bytes);
        message.position(message.getInt(0) == -1 ? 2 * Integer.BYTES : Integer.BYTES);
        Schema schema = (Schema) Message.getRootAsMessage(message).header(new Schema());
        for (int i = 0; i < schema.fieldsLength(); i++) {
            Field field = schema.fields(i);
            if (field.typeType() == Type.Duration) {
                // The units count from 0: seconds, milli-, micro- and nanoseconds.
                durations.put(field.name(), 3 * ((Duration) field.type(new Duration())).unit());
            }
            Map<String, String> custom = new HashMap<>();
            for (int k = 0; k < field.customMetadataLength(); k++) {
                custom.put(
                        field.customMetadata(k).key(), field.customMetadata(k).value());
            }
            if ("pandas.period".equals(custom.get("ARROW:extension:name"))) {
                periods.put(field.name(), text(json(custom.getOrDefault("ARROW:extension:metadata", "{}")), "freq"));
            }
        }
    }

    private void readPandas(Map<?, ?> frame) {
        byFastparquet = frame.get("creator") instanceof Map<?, ?> creator
                && text(creator, "library").equals("fastparquet");
        objects(frame, "columns")
                .filter(column -> text(column, "numpy_type").startsWith("timedelta64"))
                .forEach(column -> elapsed.add(text(column, "field_name")));
        for (Object level : list(frame, "index_columns")) {
            if (level instanceof String column) {
                indexes.add(column);
            } else if (level instanceof Map<?, ?> steps && steps.get("name") != null) {
                range = new RangeIndex(
                        text(steps, "name"),
                        Long.parseLong(text(steps, "start")),
                        Long.parseLong(text(steps, "stop")),
                        Long.parseLong(text(steps, "step")));
            }
        }
    }

    /** Spark counts microseconds, whichever of their fields an interval shows. */
    private void readSpark(Map<?, ?> schema) {
        objects(schema, "fields")
                .filter(field -> text(field, "type").matches("interval (day|hour|minute|second).*"))
                .forEach(field -> durations.put(text(field, "name"), 6));
    }

    /** Python writes NaN into JSON. */
    private static Map<?, ?> json(String text) throws IOException {
        JsonFactory factory = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build();
        return JSON.builder(factory).build().mapFrom(text);
    }

    private static String text(Map<?, ?> object, String key) {
        return String.valueOf(object.get(key));
    }

    private static List<?> list(Map<?, ?> object, String key) {
        return object.get(key) instanceof List<?> items ? items : List.of();
    }

    private static Stream<Map<?, ?>> objects(Map<?, ?> object, String key) {
        return list(object, key).stream().map(item -> (Map<?, ?>) item);
    }
}
