package occam.selection.space;

import java.io.Serializable;
import java.util.List;
import occam.core.probability.LogSum;

/**
 * A model and how good it is. Better models sort first.
 *
 * @param subset the model
 * @param score its log Bayes factor plus its log prior odds, both against the base model
 */
public record Scored(Subset subset, double score) implements Comparable<Scored>, Serializable {
    @Override
    public int compareTo(Scored other) {
        int order = Double.compare(other.score, score);
        return order != 0 ? order : subset.compareTo(other.subset);
    }

    /** Returns log Σ exp(score). */
    public static double logMass(List<Scored> models) {
        return LogSum.of(models.stream().mapToDouble(Scored::score).toArray());
    }
}
