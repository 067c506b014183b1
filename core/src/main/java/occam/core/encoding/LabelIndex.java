package occam.core.encoding;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Finds labels in a list, whichever program spelled them: TRUE is true, and the code 3.0 is 3. */
final class LabelIndex {
    /** Whole numbers by size, then the other labels by their characters, so that no locale or row order matters. */
    static final Comparator<String> ORDER = Comparator.<String>comparingInt(
                    label -> isDigits(label, label.length()) ? label.length() : Integer.MAX_VALUE)
            .thenComparing(String.CASE_INSENSITIVE_ORDER)
            .thenComparing(Comparator.naturalOrder());

    private static final Set<String> BOOLEANS = Set.of("true", "false", "yes", "no");
    private static final int LONGEST_BOOLEAN = 5;

    private final Map<String, Integer> positions = new HashMap<>();

    LabelIndex(List<String> labels) {
        for (int i = 0; i < labels.size(); i++) {
            positions.put(key(labels.get(i)), i);
        }
    }

    /** Returns the label's position, or −1. */
    int find(String label) {
        Integer position = positions.get(label);
        return position != null ? position : positions.getOrDefault(key(label), -1);
    }

    /** Returns what all spellings of a label have in common. */
    static String key(String label) {
        int point = label.length() - 2;
        if ((label.endsWith(".0") || label.endsWith(",0")) && isDigits(label, point)) {
            return label.substring(0, point);
        }
        if (label.length() > LONGEST_BOOLEAN) {
            return label;
        }
        String lower = label.toLowerCase(Locale.ROOT);
        return BOOLEANS.contains(lower) ? lower : label;
    }

    private static boolean isDigits(String label, int end) {
        for (int i = label.startsWith("-") ? 1 : 0; i < end; i++) {
            if (label.charAt(i) < '0' || label.charAt(i) > '9') {
                return false;
            }
        }
        return end > 0;
    }
}
