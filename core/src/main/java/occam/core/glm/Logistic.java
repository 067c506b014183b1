package occam.core.glm;

import org.jspecify.annotations.Nullable;

/** y is 1 with log odds η, and otherwise 0. */
record Logistic() implements Likelihood {
    /** A factor 1 + exp(x) up to this x, times a product up to the limit, cannot overflow. */
    private static final double MOST_LOG = 300;

    private static final double LIMIT = 1e150;

    /** Rows that count alike multiply their likelihoods, which saves a logarithm a row. */
    @Override
    public double weigh(double[] y, double @Nullable [] weights, double[][] eta, double[][] curvature) {
        double[] link = eta[0];
        double[] variance = curvature[0];
        double sum = 0;
        double product = 1;
        for (int i = 0; i < link.length; i++) {
            double sign = 2 * y[i] - 1;
            double against = -sign * link[i];
            if (against > MOST_LOG) {
                sum -= (against - MOST_LOG) * (weights == null ? 1 : weights[i]);
                against = MOST_LOG;
            }
            double odds = Math.exp(against);
            double right = 1 / (1 + odds);
            link[i] = sign * odds * right;
            variance[i] = odds * right * right;
            if (weights != null) {
                sum -= weights[i] * Math.log1p(odds);
            } else if ((product *= 1 + odds) > LIMIT) {
                sum -= Math.log(product);
                product = 1;
            }
        }
        return sum - Math.log(product);
    }
}
