package occam.core.fit.prior;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Which columns a model has, and how each is treated. It is settled once, and then holds for every shape of the noise.
 *
 * @param intercept whether there is one, with a flat prior
 * @param forced the other columns with flat priors, which are independent
 * @param features the columns that A applies to, in increasing order
 * @param warnings about columns that were set aside
 */
public record Frame(boolean intercept, List<Integer> forced, List<Feature> features, List<String> warnings) {

    /**
     * A column that A applies to.
     *
     * @param scale its standard deviation or, without an intercept, its root mean square
     * @param priorMean w₀ in the user's units
     * @param alpha its α if the user fixed it, or NaN
     */
    public record Feature(int column, double scale, double priorMean, double alpha) {}

    /** Returns the same flat terms with other features. */
    public Frame with(List<Feature> chosen) {
        return new Frame(intercept, forced, chosen, warnings);
    }

    /** Returns every column in the model, in increasing order. */
    public int[] columns() {
        return IntStream.concat(
                        forced.stream().mapToInt(Integer::intValue),
                        features.stream().mapToInt(Feature::column))
                .sorted()
                .toArray();
    }

    /** Returns the rank of the terms with flat priors. */
    public int flatRank() {
        return forced.size() + (intercept ? 1 : 0);
    }
}
