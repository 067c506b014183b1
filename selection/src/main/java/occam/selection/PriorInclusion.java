package occam.selection;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Each feature's probability of being in the model before the target is seen, given the size cap, heredity, exclusions
 * and dilution.
 *
 * @param probabilities by feature, in the table's order
 * @param error 0 if they are exact, and otherwise the largest standard error of their estimates
 */
public record PriorInclusion(Map<String, Double> probabilities, double error) {
    /** Copies the map. */
    public PriorInclusion {
        probabilities = Collections.unmodifiableMap(new LinkedHashMap<>(probabilities));
    }
}
