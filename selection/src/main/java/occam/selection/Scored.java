package occam.selection;

import java.io.Serializable;

/**
 * A model and how good it is. Better models sort first.
 *
 * @param subset the model
 * @param score its log Bayes factor plus its log prior odds, both against the base model
 */
record Scored(Subset subset, double score) implements Comparable<Scored>, Serializable {
    @Override
    public int compareTo(Scored other) {
        int order = Double.compare(other.score, score);
        return order != 0 ? order : subset.compareTo(other.subset);
    }
}
