package occam.core.encoding.labels;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How often each label of a column occurs. Past a limit it forgets them, so that identifiers take no memory. */
public final class LabelTally {
    /** The most distinct labels that a limited tally holds. */
    public static final int MAX_LABELS = 100_000;

    /** The most characters in those labels together. */
    public static final int MAX_LABEL_CHARACTERS = 5_000_000;

    private final boolean limited;
    private final Map<String, Count> counts = new HashMap<>();
    private boolean overflowed;
    private long characters;
    private long present;
    private long withSpaces;
    private long missing;

    private static final class Count {
        private long all;
        private long kept;
    }

    public LabelTally(boolean limited) {
        this.limited = limited;
    }

    /** Counts a batch, of which the given ascending rows are kept. */
    public void count(@Nullable String[] labels, int[] keptRows) {
        int next = 0;
        for (int i = 0; i < labels.length; i++) {
            int kept = next < keptRows.length && keptRows[next] == i ? 1 : 0;
            next += kept;
            String label = labels[i];
            if (label == null) {
                missing += kept;
            } else {
                Count count = counts.computeIfAbsent(label, key -> new Count());
                count.all++;
                count.kept += kept;
                present++;
                withSpaces += label.indexOf(' ') != label.lastIndexOf(' ') ? 1 : 0;
            }
        }
    }

    public void add(LabelTally other) {
        present += other.present;
        withSpaces += other.withSpaces;
        missing += other.missing;
        if (!overflowed) {
            other.counts.forEach((label, count) -> {
                characters += counts.containsKey(label) ? 0 : label.length();
                Count total = counts.computeIfAbsent(label, key -> new Count());
                total.all += count.all;
                total.kept += count.kept;
            });
            overflowed = limited && (counts.size() > MAX_LABELS || characters > MAX_LABEL_CHARACTERS);
        }
        if (overflowed) {
            counts.clear();
        }
    }

    public boolean overflowed() {
        return overflowed;
    }

    /** Returns how many of the rows kept have no label. */
    public long missing() {
        return missing;
    }

    /** Returns whether most cells hold a label that no other cell does. */
    public boolean mostlyUnique() {
        return 2 * counts.values().stream().filter(count -> count.all == 1).count() > present;
    }

    /** Returns whether most cells hold three words or more. */
    public boolean wordy() {
        return 2 * withSpaces > present;
    }

    /** Returns the levels of the rows kept. */
    public MergedLabels levels() {
        Map<String, Long> kept = new HashMap<>();
        counts.forEach((label, count) -> {
            if (count.kept > 0) {
                kept.put(label, count.kept);
            }
        });
        return new MergedLabels(kept);
    }
}
