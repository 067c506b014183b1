package occam.multilevel;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import occam.core.linalg.Vector;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;

/**
 * One block's regression, in the user's units.
 *
 * @param rows how many rows the best partition puts in it
 * @param share its expected share of the rows, which for free rows comes from the membership probabilities
 * @param intercept the posterior of the intercept
 * @param coefficients the posterior of each feature column's coefficient
 * @param noiseSd the standard deviation of its noise; 0 if the target is the same in all its rows
 * @param constant the target's value, if it is the same in all the block's rows
 * @param features what the block selected, if it was asked to
 * @param predictor its forecast for a row known to belong to it
 */
public record BlockFit(
        int rows,
        double share,
        Distribution intercept,
        List<Distribution> coefficients,
        double noiseSd,
        OptionalDouble constant,
        Optional<Features> features,
        Predictor predictor) {
    /**
     * A block's own selection.
     *
     * @param selected the features of its best model
     * @param inclusion each term's inclusion probability, in the layout's order
     */
    public record Features(List<String> selected, Vector inclusion) {
        /** Copies the names. */
        public Features {
            selected = List.copyOf(selected);
        }
    }

    /** Copies the coefficients. */
    public BlockFit {
        coefficients = List.copyOf(coefficients);
    }
}
