package occam.core.encoding.feature;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import occam.core.encoding.labels.LabelIndex;
import org.jspecify.annotations.Nullable;

/** Counts the labels in new rows that training did not see, and keeps each column's first. It is for one thread. */
public final class UnseenLabels implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Map<String, Tally> byColumn = new HashMap<>();
    private final Map<Integer, Map<String, String>> byRow = new HashMap<>();

    private record Tally(long count, String first) implements Serializable {
        Tally plus(Tally later) {
            return new Tally(count + later.count, first);
        }
    }

    /** Starts with none. */
    public UnseenLabels() {}

    /** Returns a label's position among a column's levels, or −1 if it is missing or unseen. */
    int find(LabelIndex levels, String column, @Nullable String label, int row) {
        int position = levels.find(label);
        if (label != null
                && position < 0
                && byRow.computeIfAbsent(row, first -> new LinkedHashMap<>()).put(column, label) == null) {
            byColumn.merge(column, new Tally(1, label), Tally::plus);
        }
        return position;
    }

    /** Returns the unseen labels, by column, in one row of the cells that were encoded. */
    public Map<String, String> inRow(int row) {
        return Collections.unmodifiableMap(byRow.getOrDefault(row, Map.of()));
    }

    /** Adds the counts of later rows. */
    public void add(UnseenLabels later) {
        later.byColumn.forEach((column, tally) -> byColumn.merge(column, tally, Tally::plus));
    }

    /** Says for each column how many of the rows had one, and what the encoding made of it. */
    public List<String> warnings(List<Feature> features, long rows) {
        Map<String, String> fates = new HashMap<>();
        for (Feature feature : features) {
            if (feature instanceof CategoricalFeature category) {
                fates.put(
                        category.name(),
                        category.hasPool() ? "one of the rare levels" : "the average of the known levels");
            } else if (feature instanceof LookupFeature lookup) {
                fates.put(lookup.column(), "a typical level");
            }
        }
        List<String> warnings = new ArrayList<>();
        new TreeMap<>(byColumn)
                .forEach((column, tally) -> warnings.add(String.format(
                        Locale.ROOT,
                        "Column \"%s\" has a level unseen in training in %,d of %,d rows, first \"%s\". It counts as %s.",
                        column,
                        tally.count(),
                        rows,
                        tally.first(),
                        fates.getOrDefault(column, "a new group"))));
        return warnings;
    }
}
