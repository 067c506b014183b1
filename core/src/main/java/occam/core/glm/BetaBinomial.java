package occam.core.glm;

import java.util.Arrays;
import org.apache.commons.math3.special.Beta;

/** y counts successes in n trials. Their chance has log odds η or, for φ > 0, a beta law of that mean p with a + b = 1/φ. The likelihood is then Π(p + kφ) Π(q + kφ) / Π(1 + kφ), over k below y, n − y and n. */
record BetaBinomial(double dispersion, boolean isExpected) implements Likelihood {
    /** So many terms of a sum are added one by one, and Euler and Maclaurin's formula gives the rest. Gamma functions lose their digits as φ nears 0. */
    private static final int DIRECT = 12;

    /** The likelihood is not concave where a row is far missed. This share of the expected curvature keeps Newton's steps uphill. */
    private static final double LEAST_SHARE = 0.1;

    @Override
    public double weigh(RowBlock rows, double[][] eta, double[][] curvature) {
        double sum = 0;
        double[] won = new double[3];
        double[] lost = new double[3];
        for (int i = 0; i < rows.target.length; i++) {
            double odds = Math.exp(Math.max(-100, Math.min(100, eta[0][i])));
            double p = odds / (1 + odds);
            double q = 1 / (1 + odds);
            double n = rows.trials(i);
            double phi = dispersion * rows.spread(i);
            sums(p, rows.target[i], phi, won);
            sums(q, n - rows.target[i], phi, lost);
            double slope = p * q * (won[1] - lost[1]);
            double expected = n * p * q * (1 + phi) / (1 + n * phi);
            sum += rows.weight(i) * (won[0] + lost[0]);
            eta[0][i] = slope;
            curvature[0][i] = isExpected || dispersion == 0
                    ? expected
                    : Math.max(LEAST_SHARE * expected, p * q * p * q * (won[2] + lost[2]) - (q - p) * slope);
        }
        return sum;
    }

    /** Writes the sums of log x, 1/x and 1/x² over x = p + kφ, for k below the count. */
    private static void sums(double p, double count, double phi, double[] sums) {
        if (phi == 0) {
            sums[0] = count * Math.log(p);
            sums[1] = count / p;
            return;
        }
        Arrays.fill(sums, 0);
        double product = 1;
        for (int k = 0; k < Math.min(count, DIRECT); k++) {
            double x = p + k * phi;
            product *= x;
            sums[1] += 1 / x;
            sums[2] += 1 / (x * x);
        }
        sums[0] = Math.log(product);
        double m = count - DIRECT;
        if (m > 0) {
            double u = p + DIRECT * phi;
            double v = u + m * phi;
            double log = Math.log1p(m * phi / u);
            sums[0] += m * Math.log(u) + v / phi * log - m - log / 2;
            sums[1] += log / phi;
            sums[2] += m / (u * v);
            addEnd(u, phi, 1, sums);
            addEnd(v, phi, -1, sums);
        }
    }

    /** Adds ±(f/2 − f′/12 + f‴/720), apart from the logarithm's first term. */
    private static void addEnd(double x, double phi, double sign, double[] sums) {
        double h = phi / x;
        double cube = h * h * h;
        sums[0] += sign * (cube / 360 - h / 12);
        sums[1] += sign * (0.5 + h / 12 - cube / 120) / x;
        sums[2] += sign * (0.5 + h / 6 - cube / 30) / (x * x);
    }

    @Override
    public double constant(RowBlock rows) {
        double sum = 0;
        double[] all = new double[3];
        for (int i = 0; i < rows.target.length; i++) {
            double n = rows.trials(i);
            double y = rows.target[i];
            sums(1, n, dispersion * rows.spread(i), all);
            sum -= rows.weight(i) * (Math.log1p(n) + Beta.logBeta(y + 1, n - y + 1) + all[0]);
        }
        return sum;
    }

    @Override
    public Likelihood expected() {
        return new BetaBinomial(dispersion, true);
    }

    @Override
    public Likelihood withDispersion(double value) {
        return new BetaBinomial(value, isExpected);
    }
}
