package occam.multilevel.block;

import java.util.List;
import occam.core.linalg.Matrix;

/**
 * The posterior of one block's weights, on the standardised scale.
 *
 * @param moments of its rows, which may be weighted by membership
 * @param weights their mean
 * @param noiseVariance 1 / E[β]
 * @param scale the scale matrix of the weights
 * @param efficiency how many rows known to be in the block would pin its weights down as well, for each that it has
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record BlockPosterior(Moments moments, double[] weights, double noiseVariance, Matrix scale, double efficiency) {
    /** Returns the estimates of blocks whose rows are taken as known. */
    public static List<BlockPosterior> of(List<Moments> moments, BlockEvidence evidence) {
        return moments.stream().map(each -> of(each, evidence.block(each))).toList();
    }

    private static BlockPosterior of(Moments moments, RunningBlock block) {
        double[][] inverse = block.factor().inverse();
        double variance = block.noiseVariance();
        return new BlockPosterior(
                moments,
                block.factor().weights(),
                variance,
                Matrix.tabulate(inverse.length, inverse.length, (i, j) -> variance * inverse[i][j]),
                1);
    }

    /** Returns a copy with the wider scale that comes of not knowing which rows are in the block. */
    public BlockPosterior widened(Matrix wider) {
        double inflation = 0;
        for (int j = 0; j < scale.rows(); j++) {
            inflation += wider.get(j, j) / scale.get(j, j);
        }
        return new BlockPosterior(moments, weights, noiseVariance, wider, Math.min(1, scale.rows() / inflation));
    }
}
