package occam.experiments;

import java.util.Optional;

/**
 * How one method did on one data set by one metric.
 *
 * @param data the data set's name
 * @param method the method's name
 * @param metric what was measured
 * @param estimate its mean over the folds, or over the samples if there are several
 * @param difference this method minus the reference, unless it is the reference
 * @param adjustedP the difference's p-value after Holm's adjustment for the other methods on this data set, or NaN
 */
public record Score(
        String data, String method, Metric metric, Estimate estimate, Optional<Estimate> difference, double adjustedP) {
    /** Returns whether the method differs from the reference at the 5% level, after adjustment. */
    public boolean differs() {
        return adjustedP < 0.05;
    }
}
