package occam.pipeline.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Each column's part of one forecast. With the baseline, the parts add up to the mean forecast or, for classes, counts and a logged target, to its log odds or logarithm.
 *
 * @param baseline the forecast on that scale for an average training row
 * @param parts what each column that the model reads adds to it, in the table's order
 */
public record Breakdown(double baseline, Map<String, Double> parts) {
    /** Copies the parts. */
    public Breakdown {
        parts = Collections.unmodifiableMap(new LinkedHashMap<>(parts));
    }

    /** Returns the baseline and the parts together. */
    public double total() {
        return baseline + parts.values().stream().mapToDouble(part -> part).sum();
    }
}
