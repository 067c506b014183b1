package occam.pipeline.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import occam.core.probability.Distribution;

/**
 * A row's prediction, and whether it rests on a guess.
 *
 * @param distribution the predictive distribution
 * @param unseen the row's labels that training did not see, by column, among the columns that the model reads
 */
public record Forecast(Distribution distribution, Map<String, String> unseen) {
    /** Copies the labels. */
    public Forecast {
        unseen = unseen.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(unseen));
    }

    /** Returns whether a level was unseen, and so was scored as a rare or an average one. */
    public boolean hasUnseen() {
        return !unseen.isEmpty();
    }
}
