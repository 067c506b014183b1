package occam.core.glm;

import org.jspecify.annotations.Nullable;

/** y is 1 with log odds η, and otherwise 0. */
record Logistic() implements Likelihood {
    /** A factor 1 + exp(x) at this x passes the limit, and times a product within the limit it cannot overflow. */
    private static final double MOST_LOG = 300;

    private static final double LIMIT = 1e120;

    /** Each loop but the sum's is small enough for the JIT to vectorise. */
    @Override
    public double weigh(RowBlock rows, double[][] eta, double[][] curvature) {
        double[] y = rows.target;
        double[] weights = rows.weights;
        double[] link = eta[0];
        double[] odds = curvature[0];
        for (int i = 0; i < link.length; i++) {
            link[i] *= 1 - 2 * y[i];
            odds[i] = Math.max(-MOST_LOG, Math.min(MOST_LOG, link[i]));
        }
        exp(odds);
        double loss = loss(link, odds, weights);
        for (int i = 0; i < link.length; i++) {
            double right = 1 / (1 + odds[i]);
            double wrong = odds[i] * right;
            link[i] = (2 * y[i] - 1) * wrong;
            odds[i] = wrong * right;
        }
        return -loss;
    }

    /** Takes the odds against what was seen, and their logarithms. Rows that count alike multiply, which saves a logarithm each. */
    private static double loss(double[] logs, double[] odds, double @Nullable [] weights) {
        double sum = 0;
        double product = 1;
        for (int i = 0; i < odds.length; i++) {
            if (weights != null) {
                sum += weights[i] * (Math.log1p(odds[i]) + Math.max(0, logs[i] - MOST_LOG));
            } else {
                product *= 1 + odds[i];
                if (product > LIMIT) {
                    sum += Math.log(product) + Math.max(0, logs[i] - MOST_LOG);
                    product = 1;
                }
            }
        }
        return sum + Math.log(product);
    }

    /** The series for exp(x/1024), squared ten times. It is good to about 10⁻¹³ wherever the odds are not negligible. */
    private static void exp(double[] values) {
        for (int i = 0; i < values.length; i++) {
            double x = values[i] * 0x1p-10;
            values[i] = 1
                    + x
                            * (1
                                    + x
                                            * (1.0 / 2
                                                    + x
                                                            * (1.0 / 6
                                                                    + x
                                                                            * (1.0 / 24
                                                                                    + x
                                                                                            * (1.0 / 120
                                                                                                    + x
                                                                                                            * (1.0 / 720
                                                                                                                    + x
                                                                                                                            * (1.0
                                                                                                                                    / 5040)))))));
        }
        for (int i = 0; i < values.length; i++) {
            double x = values[i];
            x *= x;
            x *= x;
            x *= x;
            x *= x;
            x *= x;
            x *= x;
            x *= x;
            x *= x;
            x *= x;
            values[i] = x * x;
        }
    }
}
