package occam.selection.sample;

import java.io.Serializable;
import occam.selection.search.Neighbourhood;
import occam.selection.space.Subset;
import org.jspecify.annotations.Nullable;

/** A neighbourhood of one good model, made once on each machine. Chains copy it, which costs less than fitting anew. */
final class Anchor implements Serializable {
    private static final long serialVersionUID = 1L;

    final Subset subset;
    private final Neighbourhood.Source source;
    private transient @Nullable Neighbourhood made;

    Anchor(Neighbourhood.Source source, Subset subset) {
        this.source = source;
        this.subset = subset;
    }

    synchronized Neighbourhood copy() {
        if (made == null) {
            made = source.create();
            made.moveTo(subset);
        }
        return made.copy();
    }
}
