package occam.selection;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.fit.FitOptions;
import occam.core.fit.GivenMatrix;
import occam.core.fit.SubsetEvidence;
import occam.core.linalg.Matrix;
import occam.core.predict.LinearPosterior;
import occam.core.stats.CrossProducts;
import org.jspecify.annotations.Nullable;

/** Scores a subset under any form of A, by maximising its evidence. It travels to a cluster as text and numbers. */
final class EvidenceScorer implements SubsetScorer, Serializable {
    private static final long serialVersionUID = 1L;

    private final Gram gram;
    private final CrossProducts unshaped;
    private final Map<String, String> options;
    private final List<String> always;
    private final double[][] matrix;
    private final List<String> labels;
    private transient volatile @Nullable SubsetEvidence evidence;

    private record Scored(SubsetEvidence.Result result) implements Fit {
        @Override
        public double logBayesFactor() {
            return result.logBayesFactor();
        }

        @Override
        public LinearPosterior posterior() {
            return result.posterior();
        }
    }

    EvidenceScorer(Gram gram, CrossProducts unshaped, FitOptions options) {
        Optional<GivenMatrix> given = options.weightPrior().matrix();
        this.gram = gram;
        this.unshaped = unshaped;
        this.options = new LinkedHashMap<>(options.describe());
        this.always = options.always();
        this.matrix = given.flatMap(GivenMatrix::entries).map(Matrix::toArrays).orElse(new double[0][]);
        this.labels = given.map(GivenMatrix::labels).orElse(List.of());
        this.evidence = new SubsetEvidence(gram.products(), unshaped, options);
    }

    @Override
    public Optional<Fit> fit(int[] columns) {
        return gram.factor(columns)
                .flatMap(independent -> evidence().fit(columns))
                .map(Scored::new);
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
            made = new SubsetEvidence(gram.products(), unshaped, read);
            evidence = made;
        }
        return made;
    }
}
