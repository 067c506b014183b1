package occam.multilevel.gate;

import java.util.List;
import java.util.Set;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;
import occam.core.probability.LogSum;

/**
 * Pr(block k | x) ∝ exp(vₖ₀ + Σ vₖⱼ (xⱼ − centreⱼ)). Without columns, every row has the same probabilities.
 *
 * @param columns the feature columns that the gate reads
 * @param centre where each is centred
 * @param weights a row for each block: vₖ₀, then a weight for each column
 */
@Saved("softmax")
public record SoftmaxGate(@Saved.Column List<Integer> columns, Vector centre, Matrix weights) implements Gate {
    /** Checks that the sizes agree. */
    public SoftmaxGate {
        columns = List.copyOf(columns);
        if (centre.size() != columns.size() || weights.columns() != columns.size() + 1) {
            throw new InvalidInputException("The gate's centre and weights do not fit %d columns.", columns.size());
        }
    }

    /** Returns the gate that gives every row the same positive shares. */
    public static SoftmaxGate constant(Vector shares) {
        return new SoftmaxGate(
                List.of(), Vector.of(), Matrix.tabulate(shares.size(), 1, (k, j) -> Math.log(shares.get(k))));
    }

    @Override
    public int blockCount() {
        return weights.rows();
    }

    @Override
    public Vector probabilities(NewRow row) {
        double[] odds = Dense.tabulate(blockCount(), k -> logOdds(k, row));
        double logTotal = LogSum.of(odds);
        return Vector.tabulate(odds.length, k -> Math.exp(odds[k] - logTotal));
    }

    @Override
    public Set<Integer> usedColumns() {
        return Set.copyOf(columns);
    }

    private double logOdds(int block, NewRow row) {
        double sum = weights.get(block, 0);
        for (int j = 0; j < columns.size(); j++) {
            sum += weights.get(block, j + 1) * (row.feature(columns.get(j)) - centre.get(j));
        }
        return sum;
    }
}
