package occam.core.encoding.labels;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

    /** Returns the label's position, or −1. */
    public int find(String label) {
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
