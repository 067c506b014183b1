package occam.report;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Layout;

/**
 * How a report is to look. None of it changes a result.
 *
 * @param labels what to call features, encoded columns or the target, by their names. Labels are plain text.
 * @param digits the decimal places in the journal's table; without them, coefficients have four significant digits
 * @param shown the features that figures show, in order; if empty, the leading ones
 */
public record Presentation(Map<String, String> labels, OptionalInt digits, List<String> shown) {
    /** The data's own names, the usual digits and the leading features. */
    public static final Presentation DEFAULTS = new Presentation(Map.of(), OptionalInt.empty(), List.of());

    /** The most decimal places. */
    public static final int MOST_DIGITS = 12;

    /** Copies the collections, and checks the digits. */
    public Presentation {
        labels = Map.copyOf(labels);
        shown = List.copyOf(shown);
        if (digits.orElse(1) < 1 || digits.orElse(1) > MOST_DIGITS) {
            throw new InvalidInputException("--digits must be from 1 to %d, not %d.", MOST_DIGITS, digits.getAsInt());
        }
    }

    /** Returns a copy with one more label. */
    public Presentation withLabel(String name, String label) {
        Map<String, String> more = new HashMap<>(labels);
        more.put(name, label);
        return new Presentation(more, digits, shown);
    }

    /** Returns a copy with these {@link #digits}. */
    public Presentation withDigits(int places) {
        return new Presentation(labels, OptionalInt.of(places), shown);
    }

    /** Returns a copy whose figures show these features. */
    public Presentation withShown(List<String> features) {
        return new Presentation(labels, digits, features);
    }

    /** Returns a copy whose names are spelled as the layout spells them, or fails with the nearest name. A logged column may go by its own. */
    public Presentation naming(Layout layout) {
        Set<String> known = new LinkedHashSet<>(layout.termNames());
        known.add(layout.target());
        known.addAll(layout.columns());
        Map<String, String> resolved = new HashMap<>();
        labels.forEach((name, label) -> resolved.put(
                !known.contains(name) && known.contains("log(" + name + ")")
                        ? "log(" + name + ")"
                        : Words.resolve("feature", name, known),
                label));
        List<String> features = Words.list(Words.escapeNames(String.join(",", shown), layout.termNames()));
        return new Presentation(
                resolved,
                digits,
                (layout.termNames().containsAll(shown) ? shown : features)
                        .stream()
                                .map(name -> layout.named(name).name())
                                .distinct()
                                .toList());
    }

    /** Returns the label of a name. A level, a product, a power or a list takes the labels of its parts. */
    public String label(String name) {
        String own = labels.get(name);
        if (own != null || labels.isEmpty()) {
            return own == null ? name : own;
        }
        for (String mark : List.of(", ", ":")) {
            if (name.contains(mark)) {
                return Arrays.stream(name.split(mark, -1)).map(this::label).collect(Collectors.joining(mark));
            }
        }
        String[] parts = name.split("(?=[=^])", 2);
        return parts.length < 2 ? name : labels.getOrDefault(parts[0], parts[0]) + parts[1];
    }
}
