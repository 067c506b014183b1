package occam.multilevel.mixture;

import java.util.List;
import occam.core.linalg.Vector;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.Moments;
import occam.multilevel.block.RunningBlock;

/** One regression of a mixture, on the standardised scale. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Component(double share, double[] weights, double variance) {
    public static Vector shares(List<Component> components) {
        return Vector.tabulate(components.size(), k -> components.get(k).share());
    }

    /** Returns the blocks' posterior means and noise. */
    public static List<Component> of(List<Moments> blocks, BlockEvidence evidence) {
        double rows = blocks.stream().mapToDouble(Moments::count).sum();
        return blocks.stream()
                .map(moments -> {
                    RunningBlock block = evidence.block(moments);
                    return new Component(moments.count() / rows, block.factor().weights(), block.noiseVariance());
                })
                .toList();
    }

    /** Returns log(share × density) at a residual of 0, averaged over rounding, and leaving out −½ log 2π. */
    double logPeak(double roundingVariance) {
        return Math.log(share) - 0.5 * (Math.log(variance) + roundingVariance / variance);
    }
}
