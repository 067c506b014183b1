package occam.selection;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import occam.selection.search.Lazy;

/**
 * What a search on another scale needs to get back to the target's own, where forecasts and adjusted effects are.
 *
 * @param more the shapes that only the own scale has
 * @param restored the search's noise over the rows with their own target and those shapes
 */
record Rescaled(ScaledTarget scale, FoundShapes more, Lazy<Dependence> restored) {
    /** Where the search ties rows, a shape's columns must matter in it, or the shape may only imitate the noise. */
    static Rescaled of(ScaledTarget scale, FoundShapes own, Dependence ranked, RunPlan plan) {
        List<String> known = ranked.rows().sample().layout().termNames();
        Set<String> used = new HashSet<>(
                ranked.tiesRows() && !own.terms().isEmpty() ? ranked.pilot().features() : known);
        used.removeAll(ranked.form().effects());
        FoundShapes more = own.where(t -> {
            String name = own.terms().get(t).name();
            return !known.contains(name) && used.containsAll(own.columnsOf(name));
        });
        Lazy<Dependence> restored = new Lazy<>(() -> ranked.restored(more, plan));
        if (!ranked.rows().isWhole()) {
            // A table that is being streamed may be gone when a model is asked for.
            restored.get();
        }
        return new Rescaled(scale, more, restored);
    }

    /** Returns the noise over the restored rows, which are made when they are first needed. */
    Dependence noise() {
        return restored.get();
    }
}
