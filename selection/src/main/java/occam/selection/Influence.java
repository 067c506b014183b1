package occam.selection;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Which rows the probabilities rest on.
 *
 * @param by the column whose levels were left out in turn, or empty if single rows were
 * @param removals for each feature that competes, in the table's order, the removal that moves its probability most
 * @param possible how many rows or levels there are
 * @param weighed how many of them were weighed in full; a screen passed over the others
 */
public record Influence(Optional<String> by, Map<String, Removal> removals, int possible, int weighed) {
    /**
     * One row or cluster left out.
     *
     * @param name the data row's number, counted from 1, or the level
     * @param inclusion the feature's probability without it
     * @param change that less its probability with all the rows
     */
    public record Removal(String name, double inclusion, double change) {}

    /** Copies the map. */
    public Influence {
        removals = Collections.unmodifiableMap(new LinkedHashMap<>(removals));
    }
}
