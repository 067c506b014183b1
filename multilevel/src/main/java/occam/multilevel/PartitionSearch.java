package occam.multilevel;

import occam.core.Words;

/** How hard to look for the best partition, as {@code --search} spells it. */
public enum PartitionSearch {
    /** Exactly where the size allows, and otherwise by the heuristic. */
    AUTO,
    /** Exactly, or not at all. */
    EXHAUSTIVE,
    /** By the heuristic, whatever the size. */
    HEURISTIC;

    /** Reads {@code auto}, {@code exhaustive} or {@code heuristic}. */
    public static PartitionSearch parse(String text) {
        return Words.choice("partition search", text, PartitionSearch.class);
    }

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
