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

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
