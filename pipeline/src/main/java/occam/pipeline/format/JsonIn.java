package occam.pipeline.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import occam.core.InvalidInputException;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import org.jspecify.annotations.Nullable;

/** A value in a model file that knows its place there, so that an error can name it. */
public final class JsonIn {
    private static final double ROUNDING = 1e-9;

    private final @Nullable Object value;
    private final String path;

    private JsonIn(@Nullable Object value, String path) {
        this.value = value;
        this.path = path;
    }

    /** Reads the value that starts at the parser's current token. */
    public static JsonIn read(JsonParser parser) throws IOException {
        return new JsonIn(tree(parser), "");
    }

    private static @Nullable Object tree(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                    parser.nextToken();
                    members.put(key, tree(parser));
                }
                yield members;
            }
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(tree(parser));
                }
                yield items;
            }
            case VALUE_NUMBER_INT -> parser.getNumberValue();
            case VALUE_NUMBER_FLOAT -> (Object) parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> (Object) parser.getBooleanValue();
            case VALUE_STRING -> parser.getText();
            default -> null;
        };
    }

    /** Returns a member that must be there. */
    public JsonIn get(String key) {
        Map<?, ?> members = as(Map.class, "an object");
        JsonIn member = new JsonIn(members.get(key), path.isEmpty() ? key : path + "." + key);
        if (!members.containsKey(key)) {
            throw member.problem("is missing");
        }
        return member;
    }

    /** Returns whether this is an object with such a member. */
    public boolean has(String key, Object expected) {
        return value instanceof Map<?, ?> members && expected.equals(members.get(key));
    }

    /** Returns whether this is null. */
    public boolean isNull() {
        return value == null;
    }

    /** Requires text. */
    public String text() {
        return as(String.class, "text");
    }

    /** Requires true or false. */
    public boolean flag() {
        return as(Boolean.class, "true or false");
    }

    /** Requires a finite number. */
    public double number() {
        double number = as(Number.class, "a number").doubleValue();
        if (!Double.isFinite(number)) {
            throw problem("is too large");
        }
        return number;
    }

    double positive() {
        if (number() <= 0) {
            throw problem("should be above 0");
        }
        return number();
    }

    /** Reads a quantity for which null stands for infinity. */
    double positiveOrInfinite() {
        return isNull() ? Double.POSITIVE_INFINITY : positive();
    }

    double between(int least, int most) {
        if (number() < least - ROUNDING || number() > most + ROUNDING) {
            throw problem("should be from " + least + " to " + most);
        }
        return number();
    }

    /** Requires a number from 0 to 1. */
    public double probability() {
        return between(0, 1);
    }

    /** Requires a whole number. */
    public long wholeNumber() {
        return value instanceof Long whole ? whole : integer();
    }

    /** Requires a whole number that fits an int. */
    public int integer() {
        return as(Integer.class, "a whole number");
    }

    /** Requires a list, and reads each item. */
    public <T> List<T> list(Function<JsonIn, T> reader) {
        List<T> items = new ArrayList<>();
        for (Object item : as(List.class, "a list")) {
            items.add(reader.apply(new JsonIn(item, path + "[" + items.size() + "]")));
        }
        return items;
    }

    /** Requires an object whose members are all text. */
    public Map<String, String> textByKey() {
        Map<String, String> texts = new LinkedHashMap<>();
        for (Object key : as(Map.class, "an object").keySet()) {
            texts.put(key.toString(), get(key.toString()).text());
        }
        return texts;
    }

    /** Requires a list of this length. */
    JsonIn sized(int length) {
        int found = as(List.class, "a list").size();
        if (found != length) {
            throw problem("has " + found + " entries but should have " + length);
        }
        return this;
    }

    /** Reads a list that will be searched by bisection. */
    <T extends Comparable<T>> List<T> increasing(Function<JsonIn, T> reader) {
        List<T> items = list(reader);
        for (int i = 1; i < items.size(); i++) {
            if (items.get(i - 1).compareTo(items.get(i)) >= 0) {
                throw problem("is out of order");
            }
        }
        return items;
    }

    Vector vector() {
        return vector(JsonIn::number);
    }

    Vector vector(Function<JsonIn, Double> reader) {
        return Vector.of(list(reader).stream().mapToDouble(x -> x).toArray());
    }

    Matrix matrix(int columns) {
        return Matrix.ofRows(list(row -> row.sized(columns).vector().toArray()).toArray(double[][]::new));
    }

    /** Returns the error for a value that is none of those allowed. */
    public InvalidInputException unknown() {
        return problem("is \"" + value + "\", which means nothing there");
    }

    InvalidInputException problem(String what) {
        return new InvalidInputException("%s %s.", path, what);
    }

    private <T> T as(Class<T> type, String description) {
        if (value == null || !type.isInstance(value)) {
            throw problem("should be " + description);
        }
        return type.cast(value);
    }
}
