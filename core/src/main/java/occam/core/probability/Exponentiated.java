package occam.core.probability;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occam.core.linalg.Vector;

/**
 * A positive quantity whose logarithm has a known distribution. Its probabilities, quantiles and density are exact. The
 * exponential of a Student-t has no mean, so the moments and the mode take each t for the normal distribution with the
 * same 95% interval, which is exact in the normal limit.
 *
 * @param logarithm the distribution of the logarithm
 */
public record Exponentiated(Distribution logarithm) implements Transformed {
    private static final double UPPER = 0.975;
    private static final double NORMAL_UPPER = 1.959963984540054;

    @Override
    public Distribution plain() {
        return logarithm;
    }

    @Override
    public double from(double value) {
        return Math.exp(value);
    }

    @Override
    public double mean() {
        return Math.exp(logMoment(1));
    }

    @Override
    public double variance() {
        double first = logMoment(1);
        return Math.exp(2 * first) * Math.max(0, Math.expm1(logMoment(2) - 2 * first));
    }

    /** Returns log E Xᵏ, which for a normal logarithm is kμ + k²σ²/2. */
    private double logMoment(int power) {
        Mixture parts = Mixture.of(Vector.of(1), List.of(logarithm));
        Vector weights = parts.weights();
        Map<Double, Double> stretches = new HashMap<>();
        double[] terms = new double[weights.size()];
        for (int i = 0; i < terms.length; i++) {
            Distribution part = parts.components().get(i);
            double spread = power
                    * (part instanceof StudentT t
                            ? t.scale() * stretches.computeIfAbsent(t.degreesOfFreedom(), Exponentiated::stretch)
                            : part.sd());
            terms[i] = Math.log(weights.get(i)) + power * part.mean() + spread * spread / 2;
        }
        return LogSum.of(terms);
    }

    private static double stretch(double degreesOfFreedom) {
        return new StudentT(0, 1, degreesOfFreedom).quantile(UPPER) / NORMAL_UPPER;
    }

    @Override
    public double logDensity(double x) {
        return x <= 0 ? Double.NEGATIVE_INFINITY : logarithm.logDensity(Math.log(x)) - Math.log(x);
    }

    @Override
    public double cumulative(double x) {
        return x <= 0 ? 0 : logarithm.cumulative(Math.log(x));
    }

    /** Returns exp(μ − σ²), the mode of the log-normal distribution with this mean and variance. */
    @Override
    public double mode() {
        return Math.exp(4 * logMoment(1) - 1.5 * logMoment(2));
    }
}
