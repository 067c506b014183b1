package occam.core.encoding;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.encoding.feature.ProductFeature;

/**
 * Which powers of numeric features to add as candidates: those from 2 up to a degree.
 *
 * @param degree the degree of every numeric feature that is not named; 1 adds nothing
 * @param named the degrees of single features
 */
public record Powers(int degree, Map<String, Integer> named) {
    /** The highest degree. */
    public static final int MAX_DEGREE = ProductFeature.Factor.MAX_POWER;

    /** No powers. */
    public static final Powers NONE = upTo(1);

    /** Checks the degrees. */
    public Powers {
        requireDegree(degree);
        named.values().forEach(Powers::requireDegree);
        named = Collections.unmodifiableMap(new LinkedHashMap<>(named));
    }

    /** Returns the powers of every numeric feature up to this degree. */
    public static Powers upTo(int degree) {
        return new Powers(degree, Map.of());
    }

    /** Reads a degree for all, such as {@code 2}, or degrees by name, such as {@code age:3,dose:2}, or both. */
    public static Powers parse(String text) {
        int degree = 1;
        Map<String, Integer> named = new LinkedHashMap<>();
        for (String entry : text.strip().equalsIgnoreCase("none") ? List.<String>of() : Words.numbered(text, ':')) {
            int colon = entry.lastIndexOf(':');
            int value = Words.count("--powers (as in 2, or age:3)", entry.substring(colon + 1));
            if (colon < 0) {
                degree = value;
            } else {
                named.put(entry.substring(0, colon).strip(), value);
            }
        }
        return new Powers(degree, named);
    }

    private static void requireDegree(int degree) {
        if (degree < 1 || degree > MAX_DEGREE) {
            throw new InvalidInputException("--powers needs a degree from 1 to %d, not %d.", MAX_DEGREE, degree);
        }
    }

    @Override
    public String toString() {
        List<String> entries = new ArrayList<>();
        if (degree > 1) {
            entries.add(Integer.toString(degree));
        }
        named.forEach((name, value) -> entries.add(name + ":" + value));
        return entries.isEmpty() ? "none" : String.join(",", entries);
    }
}
