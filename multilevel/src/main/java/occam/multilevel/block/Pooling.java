package occam.multilevel.block;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Ridge regressions of blocks that have some weights in common. Each block hands the others what its rows say about the
 * common weights once its own are integrated out, so the work is linear in the number of blocks.
 *
 * @param factors for each block, the posterior of its own weights and the common ones
 * @param logOccamFactor the log of the joint prior at the posterior's peak, times the posterior's volume
 */
public record Pooling(List<Factor> factors, double logOccamFactor) {
    /** Takes moments weighted by the noise precision, and each block's prior precisions, equal where weights are common. */
    public static Pooling of(List<Moments> blocks, double[][] ridges, IntPredicate own) {
        int count = blocks.size();
        List<Moments> reduced = IntStream.range(0, count)
                .mapToObj(k -> blocks.get(k).integrating(own, ridges[k]))
                .toList();
        Moments common = new Moments(blocks.get(0).size());
        reduced.forEach(common::add);
        List<Factor> factors = new ArrayList<>();
        double logOccamFactor = (1 - count) * logOccamFactor(new Factor(ridges[0], common), ridges[0]);
        for (int k = 0; k < count; k++) {
            Moments all = common.scaled(1);
            all.add(reduced.get(k), -1);
            all.add(blocks.get(k));
            factors.add(new Factor(ridges[k], all));
            logOccamFactor += logOccamFactor(factors.get(k), ridges[k]);
        }
        return new Pooling(factors, logOccamFactor);
    }

    private static double logOccamFactor(Factor factor, double[] ridge) {
        double[] weights = factor.weights();
        double sum = factor.logDeterminantRatio();
        for (int j = 0; j < ridge.length; j++) {
            sum += ridge[j] * weights[j] * weights[j];
        }
        return -sum / 2;
    }
}
