package occam.selection.linear;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import occam.core.linalg.Basis;
import occam.selection.search.Scorer;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;

/**
 * Scores a model by its columns. Units of several columns can overlap: two categories may share a level such as "no
 * garage", and two features missing on the same rows have the same flag. The evidence then counts the rank of their
 * union, and a model is impossible only if one of its units adds nothing to the others.
 */
public abstract class ColumnScorer extends Scorer {
    private static final long serialVersionUID = 1L;

    private final Gram gram;

    protected ColumnScorer(Gram gram, ModelSpace space) {
        super(space);
        this.gram = gram;
    }

    /** Fits the model with these columns besides the forced ones, unless they depend on each other. */
    public abstract Optional<Fit> fit(int[] columns);

    public final Gram gram() {
        return gram;
    }

    @Override
    public int width() {
        return gram.target();
    }

    @Override
    public int[] forced() {
        return gram.forced();
    }

    /** A model with the Bayes factor F leaves about the share F^(−2/d) unexplained. */
    @Override
    public double loneError(int coefficient, double logBayesFactor) {
        double d = (double) gram.freedom();
        return gram.unitOf(coefficient) * Math.exp(-Math.max(0, logBayesFactor) / d) / Math.sqrt(d);
    }

    @Override
    public final Optional<Fit> fit(Subset subset) {
        int[] columns = space().columns(subset);
        Optional<Fit> fit = fit(columns);
        return fit.isPresent() || columns.length == subset.size()
                ? fit
                : independentColumns(gram, space(), subset).flatMap(this::fit);
    }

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
