package occam.selection.linear;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.GivenMatrix;
import occam.core.fit.SubsetEvidence;
import occam.core.linalg.Matrix;
import occam.core.stats.CrossProducts;
import occam.selection.space.ModelSpace;
import org.jspecify.annotations.Nullable;

/** Scores a subset under any form of A, by maximising its evidence. It travels to a cluster as text and numbers. */
public final class EvidenceScorer extends ColumnScorer {
    private static final long serialVersionUID = 1L;

    private final CrossProducts unshaped;
    private final Map<String, String> options;
    private final List<String> always;
    private final double[][] matrix;
    private final List<String> labels;
    private transient volatile @Nullable SubsetEvidence evidence;

    public EvidenceScorer(Gram gram, ModelSpace space, CrossProducts unshaped, FitOptions options) {
        super(gram, space);
        Optional<GivenMatrix> given = options.weightPrior().matrix();

        this.unshaped = unshaped;
        this.options = new LinkedHashMap<>(options.describe());
        this.always = options.always();
        this.matrix = given.flatMap(GivenMatrix::entries).map(Matrix::toArrays).orElse(new double[0][]);
        this.labels = given.map(GivenMatrix::labels).orElse(List.of());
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
            FitOptions read = FitOptions.DEFAULTS;
            for (Map.Entry<String, String> option : options.entrySet()) {
                read = read.with(option.getKey(), option.getValue());
            }
            read = read.withAlways(always)
                    .read(name -> new GivenMatrix(name, Optional.of(Matrix.ofRows(matrix)), labels));
            made = new SubsetEvidence(gram().products(), unshaped, read);
            evidence = made;
        }
        return made;
    }
}
