package occam.core.encoding;

import occam.core.linalg.Vector;

/**
 * Where the training rows lay. Each vector has an entry for every encoded column and then one for the target, or none.
 *
 * @param means the means
 * @param sd the standard deviations, of the cells that were not missing
 * @param min the least values
 * @param max the greatest values
 */
public record Extents(Vector means, Vector sd, Vector min, Vector max) {
    /** For a model that saw only sums, or that was saved without them. */
    public static final Extents UNKNOWN = new Extents(Vector.of(), Vector.of(), Vector.of(), Vector.of());

    /** Checks that the sizes agree. */
    public Extents {
        sd.requireSize("sd", means.size());
        min.requireSize("min", means.size());
        max.requireSize("max", means.size());
    }

    /** Returns whether they were recorded. */
    public boolean known() {
        return means.size() > 0;
    }

    /** Returns whether a value lies beyond a column's range by more than half its width. */
    public boolean isFar(int column, double value) {
        double margin = (max.get(column) - min.get(column)) / 2;
        return value < min.get(column) - margin || value > max.get(column) + margin;
    }
}
