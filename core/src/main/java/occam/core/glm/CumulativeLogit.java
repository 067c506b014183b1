package occam.core.glm;

import java.util.Arrays;
import java.util.List;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/** y passes class c with log odds η − cut c, and the first cut is 0. Between the log odds a and b, a class has the probability σ(a) σ(−b) (1 − exp(b − a)).
 *
 * @param stretch the share by which all the cuts are moved apart, where they are not fitted one by one
 */
record CumulativeLogit(Vector unstretched, double stretch, boolean isExpected) implements Likelihood {
    /** Far from its cuts a row's curvature rounds to 0, and that of all rows may. */
    private static final double LEAST_CURVATURE = 1e-15;

    /** Returns the likelihood that gives the classes shares like these weights' at one η. */
    static CumulativeLogit of(double[] weights) {
        double[] logOdds = Dense.tabulate(
                weights.length - 1,
                c -> Math.log(Arrays.stream(weights, c + 1, weights.length).sum()
                        / Arrays.stream(weights, 0, c + 1).sum()));
        return new CumulativeLogit(Vector.tabulate(logOdds.length, c -> logOdds[0] - logOdds[c]), 0, false);
    }

    /** Returns the cut below each class, and the one above the last. */
    double[] bounds() {
        return Dense.tabulate(
                unstretched.size() + 2,
                c -> c == 0
                        ? Double.NEGATIVE_INFINITY
                        : c > unstretched.size() ? Double.POSITIVE_INFINITY : (1 + stretch) * unstretched.get(c - 1));
    }

    @Override
    public List<Double> cuts() {
        return Arrays.stream(bounds(), 1, unstretched.size() + 1).boxed().toList();
    }

    static double logistic(double x) {
        return 1 / (1 + Math.exp(-x));
    }

    @Override
    public double weigh(RowBlock rows, double[][] eta, double[][] curvature) {
        double[] bounds = bounds();
        double[] widths = widths(bounds);
        double sum = 0;
        for (int i = 0; i < rows.target.length; i++) {
            int y = (int) rows.target[i];
            double link = eta[0][i];
            double above = logistic(link - bounds[y]);
            double below = logistic(bounds[y + 1] - link);
            sum += rows.weight(i) * logChance(above * below * widths[y], link, y, bounds, widths);
            eta[0][i] = below - above;
            curvature[0][i] = Math.max(
                    LEAST_CURVATURE,
                    isExpected ? information(link, bounds) : above * (1 - above) + below * (1 - below));
        }
        return sum;
    }

    /** Returns the logarithm of a class's chance. Where that underflows, the larger of the two distances gives it. */
    static double logChance(double chance, double link, int y, double[] bounds, double[] widths) {
        return chance > Double.MIN_NORMAL
                ? Math.log(chance)
                : Math.log(widths[y]) + Math.min(link - bounds[y], bounds[y + 1] - link);
    }

    /** Returns each class's 1 − exp(b − a). */
    static double[] widths(double[] bounds) {
        return Dense.tabulate(bounds.length - 1, c -> -Math.expm1(bounds[c] - bounds[c + 1]));
    }

    /** (1 − Σp³)/3, after Whitehead (1993). */
    private static double information(double link, double[] bounds) {
        double cubes = 0;
        double reached = 1;
        for (int c = 1; c < bounds.length; c++) {
            double passed = logistic(link - bounds[c]);
            double p = reached - passed;
            cubes += p * p * p;
            reached = passed;
        }
        return (1 - cubes) / 3;
    }

    @Override
    public Likelihood expected() {
        return new CumulativeLogit(unstretched, stretch, true);
    }

    @Override
    public Likelihood withDispersion(double value) {
        return new CumulativeLogit(unstretched, value, isExpected);
    }
}
