package occam.experiments;

import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * A mean over folds or samples. With only one of them, everything but the mean is NaN.
 *
 * @param mean the estimate
 * @param standardError corrected for folds that share training rows
 * @param lower the lower end of the 95% interval
 * @param upper its upper end
 * @param p the two-sided p-value against a mean of zero
 */
public record Estimate(double mean, double standardError, double lower, double upper, double p) {
    /**
     * Applies the resampled t-test with Nadeau and Bengio's (2003) correction: the variance of the mean of J values is
     * taken as (1/J + test rows / training rows) s².
     *
     * @param overlap that ratio of rows, or 0 for independent values, which gives the ordinary t-test
     */
    static Estimate of(double[] values, double overlap) {
        double mean = StatUtils.mean(values);
        if (values.length < 2) {
            return new Estimate(mean, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
        }
        double error = Math.sqrt((1.0 / values.length + overlap) * StatUtils.variance(values));
        TDistribution t = TDistribution.of(values.length - 1);
        double margin = t.inverseSurvivalProbability(0.025) * error;
        double p = mean == 0 ? 1 : 2 * t.survivalProbability(Math.abs(mean) / error);
        return new Estimate(mean, error, mean - margin, mean + margin, p);
    }

    Estimate times(double factor) {
        return new Estimate(mean * factor, standardError * factor, lower * factor, upper * factor, p);
    }

    /** Returns the estimate of the square root, with the delta method's standard error. */
    Estimate root() {
        double root = Math.sqrt(mean);
        double error = root > 0 ? standardError / (2 * root) : standardError;
        return new Estimate(root, error, Math.sqrt(Math.max(0, lower)), Math.sqrt(upper), p);
    }

    /** Holm's (1979) adjustment: the k-th smallest of n p-values is multiplied by n − k + 1, and none overtakes it. */
    static double[] holm(double[] p) {
        double[] sorted =
                Arrays.stream(p).filter(value -> !Double.isNaN(value)).sorted().toArray();
        double[] adjusted = new double[p.length];
        for (int i = 0; i < p.length; i++) {
            adjusted[i] = Double.isNaN(p[i]) ? Double.NaN : 0;
            for (int k = 0; k < sorted.length && sorted[k] <= p[i]; k++) {
                adjusted[i] = Math.max(adjusted[i], Math.min(1, (sorted.length - k) * sorted[k]));
            }
        }
        return adjusted;
    }
}
