package occam.multilevel.mixture;

import java.util.Comparator;
import java.util.List;
import occam.multilevel.block.Moments;

/**
 * A mixture of regressions, and what its membership probabilities make of the rows.
 *
 * @param components the regressions
 * @param moments the rows' moments, weighted by their membership of each
 * @param logLikelihood on the standardised scale, leaving out −½ log 2π a row
 * @param entropy of the memberships
 */
public record MixtureFit(List<Component> components, List<Moments> moments, double logLikelihood, double entropy) {
    static final Comparator<MixtureFit> BEST_FIRST =
            Comparator.comparingDouble(MixtureFit::logLikelihood).reversed();

    public int size() {
        return components.size();
    }

    /** Returns the expected number of rows in the smallest component. */
    double fewestRows() {
        return moments.stream().mapToDouble(Moments::count).min().orElse(Double.POSITIVE_INFINITY);
    }
}
