package occam.core.encoding.labels;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occam.core.Seeds;
import org.jspecify.annotations.Nullable;

/** Finds labels in a list: as they are spelled or, failing that, under the one entry that is spelled alike. */
public final class LabelIndex {
    private static final int ABSENT = -1;

    private final Map<String, Integer> positions = new HashMap<>();

    public LabelIndex(List<String> labels) {
        for (int i = 0; i < labels.size(); i++) {
            String label = labels.get(i);
            if (!Spellings.isTooShortToFold(label)) {
                positions.merge(Spellings.folded(label), i, (one, another) -> ABSENT);
            }
        }
        for (int i = 0; i < labels.size(); i++) {
            positions.put(Spellings.plain(labels.get(i)), i);
        }
        for (int i = 0; i < labels.size(); i++) {
            positions.put(labels.get(i), i);
        }
    }

    /** Returns a hash that a label's spellings share. */
    public static long key(String label) {
        String text = Spellings.isTooShortToFold(label) ? Spellings.plain(label) : Spellings.folded(label);
        return text.chars().asLongStream().reduce(0, Seeds::derive);
    }

    /** Returns the label's position, or −1 if it is missing or not listed. */
    public int find(@Nullable String label) {
        if (label == null) {
            return ABSENT;
        }
        Integer position = positions.get(label);
        if (position == null) {
            position = positions.get(Spellings.plain(label));
        }
        if (position == null && !Spellings.isTooShortToFold(label)) {
            position = positions.get(Spellings.folded(label));
        }
        return position == null ? ABSENT : position;
    }
}
