package occam.datasets.synthetic;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import org.apache.commons.math3.analysis.polynomials.PolynomialsUtils;
import org.apache.commons.rng.UniformRandomProvider;

/** A polynomial in one variable, with its powers as the columns. */
final class Polynomial {
    private Polynomial() {}

    static Sample sample(Generator options, Draws draws) {
        double[][] x = new double[options.count("features")][];
        double[] base = draws.column(0).doubles(draws.rows(), -1, 1).toArray();
        Arrays.setAll(
                x, j -> Arrays.stream(base).map(v -> StrictMath.pow(v, j + 1)).toArray());
        double[] coefficients = coefficients(Math.min(options.count("degree"), x.length), x.length, draws.truth());
        double[] weights = Arrays.copyOfRange(coefficients, 1, coefficients.length);
        double[] y = Draws.signal(x, weights);
        double noiseSd = Draws.noiseSd(y, options.number("snr"));
        Arrays.setAll(y, i -> coefficients[0] + y[i]);
        List<String> names = IntStream.rangeClosed(1, x.length)
                .mapToObj(power -> power == 1 ? "x" : "x^" + power)
                .toList();
        Truth.Line line = new Truth.Line(coefficients[0], Vector.of(weights));
        return Sample.of(Layout.numeric("y", names), x, draws.noisy(y, noiseSd), List.of(line), List.of(), noiseSd);
    }

    /**
     * Adds up ± each orthonormal Legendre polynomial to the degree. Each then carries the same share of the variance,
     * whereas with random monomials the lower powers could imitate the highest.
     */
    private static double[] coefficients(int degree, int powers, UniformRandomProvider random) {
        double[] sum = new double[powers + 1];
        for (int k = 1; k <= degree; k++) {
            double[] legendre = PolynomialsUtils.createLegendrePolynomial(k).getCoefficients();
            double factor = (random.nextBoolean() ? 1 : -1) * Math.sqrt(2.0 * k + 1);
            Dense.addScaled(sum, factor, legendre, legendre.length);
        }
        return sum;
    }
}
