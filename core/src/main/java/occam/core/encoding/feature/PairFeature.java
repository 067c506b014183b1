package occam.core.encoding.feature;

import java.util.List;
import java.util.function.ToIntFunction;
import occam.core.Saved;
import occam.core.data.Term;

/**
 * An interaction that a screen picked. It needs no parents, and its prior pays for all the pairs that were screened.
 *
 * @param name such as {@code age:dose}
 * @param columns its columns, of which a pair with a category may have several
 * @param rivals how many pairs there were, whose prior odds add up to 1
 */
@Saved("pair")
public record PairFeature(String name, List<ProductFeature.Monomial> columns, long rivals) implements Feature {
    /** Copies the list. */
    public PairFeature {
        columns = List.copyOf(columns);
    }

    /** Returns the product that has its columns. */
    public ProductFeature product() {
        return new ProductFeature(name, List.of(), columns);
    }

    @Override
    public Term term() {
        Term own = product().term();
        return new Term(name, own.columns(), List.of(), own.shrunk(), own.contrasts(), rivals);
    }

    @Override
    public List<String> sources() {
        return product().sources();
    }

    @Override
    public TermEncoder encoder(int first, ToIntFunction<String> placeOf) {
        return product().encoder(first, placeOf);
    }
}
