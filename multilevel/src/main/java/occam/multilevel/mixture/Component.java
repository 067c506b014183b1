package occam.multilevel.mixture;

import java.util.List;
import occam.core.linalg.Vector;

/** One regression of a mixture, on the standardised scale. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Component(double share, double[] weights, double variance) {

    public static Vector shares(List<Component> components) {
        return Vector.tabulate(components.size(), k -> components.get(k).share());
    }

    Component withShare(double other) {
        return new Component(other, weights, variance);
    }

    /** Returns log(share × density) at a residual of 0, averaged over rounding, and leaving out −½ log 2π. */
    double logPeak(double roundingVariance) {
        return Math.log(share) - 0.5 * (Math.log(variance) + roundingVariance / variance);
    }
}
