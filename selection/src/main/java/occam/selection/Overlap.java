package occam.selection;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import occam.core.linalg.Basis;

/**
 * Features of several columns can overlap: two categories may share a level such as "no garage", and two features
 * missing on the same rows have the same flag. The evidence then counts the rank of their union, and a model is
 * impossible only if one of its units adds nothing to the others.
 */
final class Overlap {
    private Overlap() {}

    /** Returns the independent columns of a model, unless one of its units adds nothing to the others. */
    static Optional<int[]> independentColumns(Gram gram, ModelSpace space, Subset subset) {
        int[] columns = space.columns(subset);
        Basis all = gram.basis(columns);
        BitSet involved = new BitSet();
        Redundancy.dependences(gram, columns, all)
                .forEach(set -> Arrays.stream(set).forEach(involved::set));
        for (int i = 0; i < subset.size(); i++) {
            if (Arrays.stream(space.unit(subset.get(i)).columns).allMatch(involved::get)
                    && gram.basis(space.columns(subset.flip(subset.get(i)))).rank() >= all.rank()) {
                return Optional.empty();
            }
        }
        return Optional.of(all.pick(columns));
    }
}
