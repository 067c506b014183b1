package occam.pipeline.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import occam.core.InvalidInputException;
import org.jspecify.annotations.Nullable;

/** A value in a model file that knows its place there, so that an error can name it. */
public record JsonIn(@Nullable Object value, String path) {
    private static final double ROUNDING = 1e-9;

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

    /** Returns this object with a member that an older version of the format lacked. */
    public JsonIn with(String key, @Nullable Object member) {
        Map<?, ?> old = as(Map.class, "an object");
        Map<Object, @Nullable Object> members = new HashMap<>(old);
        members.put(key, member);
        return new JsonIn(members, path);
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

    double between(int least, int most) {
        if (number() < least - ROUNDING || number() > most + ROUNDING) {
            throw problem("should be from " + least + " to " + most);
        }
        return number();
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

    /** Returns this object's refusal by its constructor, with its place. One that starts in lower case names a member. */
    InvalidInputException within(InvalidInputException refusal) {
        String message = InvalidInputException.flagMessage(refusal);
        return new InvalidInputException(
                "%s%s%s", path, Character.isLowerCase(message.charAt(0)) ? "." : ": ", message);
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

    /** Returns whether this is an object with that key. */
    public boolean has(String key) {
        return value instanceof Map<?, ?> members && members.containsKey(key);
    }
}
