package occam.pipeline.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.probability.Distribution;

/**
 * A row's prediction, and whether it rests on a guess.
 *
 * @param distribution the predictive distribution
 * @param unseen the row's labels that training did not see, by column, among the columns that the model reads
 * @param missing those of these columns in which the row has no value
 * @param outside those in which it lies beyond the range of training by more than half its width
 */
public record Forecast(
        Distribution distribution, Map<String, String> unseen, List<String> missing, List<String> outside) {
    /** Copies the labels and names. */
    public Forecast {
        unseen = unseen.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(unseen));
        missing = List.copyOf(missing);
        outside = List.copyOf(outside);
    }

    /** Returns whether a cell was missing, and so was guessed. */
    public boolean hasMissing() {
        return !missing.isEmpty();
    }

    /** Returns whether the row lies far outside the training rows, where the regression may not hold. */
    public boolean isOutside() {
        return !outside.isEmpty();
    }

    /** Returns whether a level was unseen, and so was scored as a rare or an average one. */
    public boolean hasUnseen() {
        return !unseen.isEmpty();
    }
}
