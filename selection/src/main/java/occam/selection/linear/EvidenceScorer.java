package occam.selection.linear;

import java.util.Optional;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.SubsetEvidence;
import occam.core.stats.CrossProducts;
import occam.selection.space.ModelSpace;
import org.jspecify.annotations.Nullable;

/** Scores a subset under any form of A, by maximising its evidence.  */
public final class EvidenceScorer extends ColumnScorer {
    private static final long serialVersionUID = 1L;

    private final CrossProducts unshaped;
    private final FitOptions options;
    private transient volatile @Nullable SubsetEvidence evidence;

    public EvidenceScorer(Gram gram, ModelSpace space, CrossProducts unshaped, FitOptions options) {
        super(gram, space);
        this.unshaped = unshaped;
        this.options = options;
        this.evidence = new SubsetEvidence(gram.products(), unshaped, options);
    }

    @Override
    public Optional<Fit> fit(int[] columns) {
        return gram().factor(columns)
                .flatMap(independent -> evidence().fit(columns))
                .map(result -> new Fit(result.logBayesFactor(), result::posterior));
    }

    private SubsetEvidence evidence() {
        SubsetEvidence made = evidence;
        if (made == null) {
            made = new SubsetEvidence(gram().products(), unshaped, options);
            evidence = made;
        }
        return made;
    }
}
