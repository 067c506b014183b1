package occam.core.encoding;

import java.util.Arrays;
import java.util.List;
import occam.core.Words;

/**
 * Which products of features to add as candidates.
 *
 * @param entries {@code all} for every pair, products such as {@code a:b} or {@code a:b:c}, or plain names, which are
 *     paired with one another (or a single one with every other feature)
 */
public record Interactions(List<String> entries) {
    /** No interactions. */
    public static final Interactions NONE = new Interactions(List.of());

    /** Every pair of features. */
    public static final Interactions ALL = new Interactions(List.of("all"));

    /** Copies the entries. */
    public Interactions {
        entries = List.copyOf(entries);
    }

    /** Reads {@code none}, {@code all}, {@code a:b,a:c} or {@code a,b,c}. */
    public static Interactions parse(String text) {
        if (text.strip().equalsIgnoreCase("all")) {
            return ALL;
        }
        return text.strip().equalsIgnoreCase("none") ? NONE : new Interactions(Words.list(text));
    }

    /** Returns whether a column may be a factor. A lone name is paired with every other. */
    boolean involves(String column) {
        return entries.stream().filter(entry -> !entry.contains(":")).count() == 1
                || entries.stream()
                        .flatMap(entry -> Arrays.stream(entry.split(":")))
                        .anyMatch(name -> name.strip().equalsIgnoreCase(column));
    }

    @Override
    public String toString() {
        return entries.isEmpty() ? "none" : String.join(",", entries);
    }
}
