package occam.multilevel.block;

import java.util.List;
import occam.core.linalg.Matrix;

/**
 * The posterior of one block's weights, on the standardised scale.
 *
 * @param moments of its rows, which may be weighted by membership
 * @param block those rows under the shared prior
 * @param scale the scale matrix of the weights
 */
public record BlockPosterior(Moments moments, RunningBlock block, Matrix scale) {
    /** Returns the estimates of blocks whose rows are taken as known. */
    public static List<BlockPosterior> of(List<Moments> moments, BlockEvidence evidence) {
        return moments.stream().map(each -> of(each, evidence.block(each))).toList();
    }

    private static BlockPosterior of(Moments moments, RunningBlock block) {
        double[][] inverse = block.factor().inverse();
        double variance = block.noiseVariance();
        return new BlockPosterior(
                moments, block, Matrix.tabulate(inverse.length, inverse.length, (i, j) -> variance * inverse[i][j]));
    }

    /** Returns how many rows known to be in the block would pin its weights down as well, for each that it has. */
    public double efficiency() {
        Matrix known = of(moments, block).scale();
        double inflation = 0;
        for (int j = 0; j < known.rows(); j++) {
            inflation += scale.get(j, j) / known.get(j, j);
        }
        return Math.min(1, known.rows() / inflation);
    }
}
