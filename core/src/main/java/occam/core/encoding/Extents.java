package occam.core.encoding;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occam.core.Saved;
import occam.core.linalg.Vector;

/**
 * Where the training rows lay. Each vector has an entry for every encoded column and then one for the target, or none.
 *
 * @param means the means
 * @param sd the standard deviations, of the cells that were not missing
 * @param min the least values
 * @param max the greatest values
 * @param relations how some numeric columns follow others, without any cycle
 */
public record Extents(Vector means, Vector sd, Vector min, Vector max, List<Relation> relations) {
    /** For a model that saw only sums, or that was saved without them. */
    public static final Extents UNKNOWN = new Extents(Vector.of(), Vector.of(), Vector.of(), Vector.of(), List.of());

    /**
     * A regression among standardised columns.
     *
     * @param column the encoded column that it explains
     * @param on the columns that explain it
     * @param slopes one for each of those
     * @param sd that of its errors
     */
    public record Relation(
            int column,
            List<Integer> on,
            Vector slopes,
            @Saved.Positive double sd) {
        /** Checks that the sizes agree. */
        public Relation {
            on = List.copyOf(on);
            slopes.requireSize("slopes", on.size());
        }
    }

    /** Checks that the sizes agree. */
    public Extents {
        sd.requireSize("sd", means.size());
        min.requireSize("min", means.size());
        max.requireSize("max", means.size());
        relations = List.copyOf(relations);
    }

    /** Returns a copy with these relations. */
    public Extents with(List<Relation> found) {
        return new Extents(means, sd, min, max, found);
    }

    /** Returns the extents of other columns, by name. Those that are new or have these values are centred on 0. */
    Extents carried(List<String> from, List<String> to, Map<String, Vector> values) {
        Map<String, Integer> places = new HashMap<>();
        from.forEach(name -> places.put(name, places.size()));
        double[][] parts = new double[4][known() ? to.size() + 1 : 0];
        int[] moved = new int[from.size() + 1];
        for (int j = 0; j < parts[0].length; j++) {
            int old = j == to.size() ? from.size() : places.getOrDefault(to.get(j), -1);
            Vector own = j == to.size() ? null : values.get(to.get(j));
            if (own != null) {
                parts[1][j] = Math.sqrt(own.dot(own) / own.size());
            } else if (old >= 0) {
                moved[old] = j;
                for (int part = 0; part < parts.length; part++) {
                    parts[part][j] = List.of(means, sd, min, max).get(part).get(old);
                }
            }
        }
        List<Relation> renumbered = relations.stream()
                .map(each -> new Relation(
                        moved[each.column], each.on.stream().map(j -> moved[j]).toList(), each.slopes, each.sd))
                .toList();
        return new Extents(
                Vector.of(parts[0]), Vector.of(parts[1]), Vector.of(parts[2]), Vector.of(parts[3]), renumbered);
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
