package occam.datasets.synthetic;

import java.util.List;
import occam.core.linalg.Vector;

/**
 * How a sample was made: within each regime, y = intercept + Σ wⱼ xⱼ + noise. For yes/no and counts, that is
 * the log odds or the log mean, without the noise.
 *
 * @param features the names of the features with a weight other than zero, in column order
 * @param lines one for each regime; most generators have a single one
 * @param regimes each row's regime, counting from 0, or empty if there is only one
 * @param noiseSd the noise's standard deviation, averaged over the rows as a variance, on the same scale
 */
public record Truth(List<String> features, List<Line> lines, List<Integer> regimes, double noiseSd) {
    /**
     * The mean of y in one regime.
     *
     * @param intercept the mean where every feature is zero
     * @param weights one for each feature column
     */
    public record Line(double intercept, Vector weights) {}

    /** Copies the lists. */
    public Truth {
        features = List.copyOf(features);
        lines = List.copyOf(lines);
        regimes = List.copyOf(regimes);
    }

    /** Returns the weights of the first, usually the only, regime. */
    public Vector weights() {
        return lines.get(0).weights();
    }
}
