package occam.core.fit.prior;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import occam.core.fit.prior.RatioSearch.Held;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;

/**
 * A full A, learned by EM with shrinkage toward αI: A⁻¹ ← (ν I/α + H⁻¹ + w_MP w_MPᵀ) / (ν + 1). Left free it would
 * collapse to rank one. Each step raises log evidence − (ν/2)(tr A/α − log |A/α| − k). Outside the row space the update
 * leaves I/α as it is.
 *
 * @param shrinkage ν
 */
public record LearnedForm(RowSpace space, double alpha, OptionalDouble beta, double shrinkage, Stopping stopping)
        implements WeightForm {
    @Override
    public Optimum maximise(Reduced data) {
        Ridge scalar = Ridge.of(data, space);
        Held held = Held.of(OptionalDouble.of(alpha), beta, 0);
        int rank = scalar.rank();
        Optimum current = RatioSearch.maximise(scalar, held);
        List<Double> trace = new ArrayList<>(List.of(current.logEvidence()));
        double penalty = 0;
        boolean converged = false;
        while (!converged && stopping.allows(trace.size() - 1)) {
            Ridge.Inner last = current.posterior().inner();
            double[][] relative = Dense.tabulate(
                    rank,
                    rank,
                    (i, j) -> ((i == j ? shrinkage : 0)
                                    + alpha * (last.covariance()[i][j] + last.mean()[i] * last.mean()[j]))
                            / (shrinkage + 1));
            Cholesky root = Dense.factor(rank, (i, j) -> relative[i][j]);
            current = RatioSearch.maximise(scalar.mixed(root.upper()), held);
            penalty = penalty(root);
            double objective = current.logEvidence() - penalty;
            converged = stopping.settledInside(objective - trace.get(trace.size() - 1), data, current.beta());
            trace.add(objective);
        }
        return new Optimum(
                current.ridge(),
                current.ratio(),
                current.beta(),
                current.logEvidence(),
                current.misfit(),
                penalty,
                Optimum.Search.of(trace, converged));
    }

    /** Takes the factor of αA⁻¹. */
    private double penalty(Cholesky relative) {
        double[][] inverse = relative.inverse();
        double sum = relative.logDeterminant();
        for (int i = 0; i < inverse.length; i++) {
            sum += inverse[i][i] - 1;
        }
        return shrinkage * sum / 2;
    }
}
