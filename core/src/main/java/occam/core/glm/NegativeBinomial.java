package occam.core.glm;

import occam.core.linalg.Dense;
import org.apache.commons.math3.special.Beta;
import org.apache.commons.math3.special.Gamma;

/** y is a count with mean μ = exp η and variance μ + φμ². At φ = 0 it is Poisson's. */
record NegativeBinomial(double dispersion, boolean isExpected) implements Likelihood {
    @Override
    public double weigh(RowBlock rows, double[][] eta, double[][] curvature) {
        double[] y = rows.target;
        double[] weights = rows.weights;
        double[] link = eta[0];
        double sum = 0;
        for (int i = 0; i < link.length; i++) {
            double mean = Math.exp(link[i]);
            double phi = dispersion * rows.spread(i);
            double damping = 1 / (1 + phi * mean);
            double spent = phi == 0 ? mean : (y[i] + 1 / phi) * Math.log1p(phi * mean);
            sum += (weights == null ? 1 : weights[i]) * (y[i] * link[i] - spent);
            link[i] = (y[i] - mean) * damping;
            curvature[0][i] = mean * damping * (isExpected ? 1 : (1 + phi * y[i]) * damping);
        }
        return sum;
    }

    @Override
    public double constant(RowBlock rows) {
        double[] few = Dense.tabulate(rows.spreads == null ? 32 : 0, y -> constant(y, dispersion));
        double sum = 0;
        for (int i = 0; i < rows.target.length; i++) {
            double y = rows.target[i];
            sum += rows.weight(i) * (y < few.length ? few[(int) y] : constant(y, dispersion * rows.spread(i)));
        }
        return sum;
    }

    private static double constant(double y, double dispersion) {
        if (y == 0) {
            return 0;
        }
        return dispersion == 0
                ? -Gamma.logGamma(y + 1)
                : y * Math.log(dispersion) - Beta.logBeta(y, 1 / dispersion) - Math.log(y);
    }

    @Override
    public Likelihood expected() {
        return new NegativeBinomial(dispersion, true);
    }

    @Override
    public Likelihood withDispersion(double value) {
        return new NegativeBinomial(value, isExpected);
    }
}
