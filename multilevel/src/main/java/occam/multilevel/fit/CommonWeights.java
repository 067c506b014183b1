package occam.multilevel.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.multilevel.Explanation;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.BlockPosterior;
import occam.multilevel.block.Factor;
import occam.multilevel.block.Moments;
import occam.multilevel.block.Pooling;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.search.PartitionTask;

/** The posteriors of blocks that share some weights or whose lines are joined, under normal noise. */
final class CommonWeights {
    private static final int STEPS = 8;

    private CommonWeights() {}

    /** Returns whether the blocks have weights in common, by the user's choice or the evidence's. */
    static boolean arePartOf(Explanation explanation, PartitionTask task) {
        return task.isConstrained() || explanation.traits().contains(Explanation.Trait.SHARED_SLOPES);
    }

    /** Takes each row's membership of each block, and the hinges of joined segments, of which block k has the first k. */
    static List<BlockPosterior> of(
            PartitionTask task, int count, Matrix.Entries membership, List<IntToDoubleFunction> hinges) {
        ScaledRows sample = task.sample();
        int size = sample.size();
        int width = size + hinges.size();
        IntPredicate own = j -> j < size && (task.isConstrained() ? !task.isShared(j) : j == 0);
        List<Moments> plain = sample.moments(count, membership);
        List<Moments> moments = hinges.isEmpty() ? plain : sample.with(hinges).moments(count, membership);
        BlockEvidence prior = task.evidence().tuned(plain);
        double[] variances = plain.stream()
                .mapToDouble(block -> prior.block(block).noiseVariance())
                .toArray();
        double largest = Arrays.stream(variances).max().orElseThrow();
        double[][] ridges = Dense.tabulate(count, width, (k, j) -> prior.precision(j) / largest);
        List<Factor> factors = List.of();
        for (int step = 0; step < STEPS; step++) {
            List<Moments> weighted = IntStream.range(0, count)
                    .mapToObj(k -> moments.get(k).scaled(1 / variances[k]))
                    .toList();
            factors = Pooling.of(weighted, ridges, own).factors();
            for (int k = 0; k < count; k++) {
                Moments block = moments.get(k);
                variances[k] = prior.noiseVariance(
                        block.count(), block.residualSquares(factors.get(k).weights()));
            }
        }
        // Past its knot b, a hinge adds its weight to the slope of t, and −b times it to the intercept.
        double[][] map = Dense.tabulate(size, width, (i, j) -> i == j ? 1 : 0);
        List<BlockPosterior> estimates = new ArrayList<>();
        for (int k = 0; k < count; k++) {
            if (k > 0 && !hinges.isEmpty()) {
                int last = sample.rows() - 1;
                map[task.trendColumn()][size + k - 1] = 1;
                map[0][size + k - 1] = hinges.get(k - 1).applyAsDouble(last) - sample.value(last, task.trendColumn());
            }
            double[] weights = factors.get(k).weights();
            double[][] covariance = Dense.sandwich(map, factors.get(k).inverse());
            estimates.add(new BlockPosterior(
                    plain.get(k),
                    Dense.tabulate(size, i -> Vector.dot(map[i], weights, width)),
                    variances[k],
                    Matrix.tabulate(size, size, (i, j) -> covariance[Math.max(i, j)][Math.min(i, j)]),
                    1));
        }
        return estimates;
    }
}
