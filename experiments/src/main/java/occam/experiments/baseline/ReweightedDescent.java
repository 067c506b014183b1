package occam.experiments.baseline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.family.Response;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Minimises −ℓ/m + λ (a ‖w‖₁ + ½ (1 − a) ‖w‖²) on standardised features, by coordinate descent on one link's quadratic at a time
 * (Friedman, Hastie and Tibshirani 2010). Each of several classes has a link of its own.
 */
final class ReweightedDescent {
    /** On twice what a step gains, in nats a row. */
    private static final double TOLERANCE = 1e-10;

    private static final double LEAST_VARIANCE = 1e-5;
    /** A path goes no further once classes are this nearly separated: the mean probability of the wrong ones. */
    private static final double SEPARATED = 1e-3;

    private static final int MOST_ROUNDS = 100_000;

    private final Standardised data;
    private final Response response;
    private final double l1Ratio;
    private final int width;
    /** The features, and then ones. */
    private final double[][] x;
    /** By link: its target, its weights and its value for each row. */
    private final double[][] y;

    private final double[][] weights;
    private final double[][] eta;

    ReweightedDescent(Dataset rows, Response response, double l1Ratio) {
        this.data = new Standardised(rows);
        this.response = response;
        this.l1Ratio = l1Ratio;
        this.width = data.width();
        this.x = new double[width + 1][];
        Arrays.setAll(x, j -> j < width ? data.column(j) : Dense.ones(rows.size()));
        int links = response.outputs() == 1 ? 1 : response.labels().size();
        this.y = Dense.tabulate(
                links, rows.size(), (c, i) -> links == 1 ? rows.target()[i] : rows.target()[i] == c ? 1 : 0);
        this.weights = new double[links][width + 1];
        this.eta = new double[links][rows.size()];
        for (int c = 0; c < links; c++) {
            // A class that these rows lack starts where it would end.
            double share = Math.max(TOLERANCE, StatUtils.mean(y[c]));
            weights[c][width] = Math.log(
                    links == 1 && response.family().hasClasses() ? share / Math.max(TOLERANCE, 1 - share) : share);
            Arrays.fill(eta[c], weights[c][width]);
        }
    }

    /** Returns a row's expected count, or its probability of a link's class. */
    static double mean(Response response, double[][] eta, int link, int row) {
        if (!response.family().hasClasses()) {
            return Math.exp(eta[0][row]);
        }
        double total = eta.length == 1 ? 1 + Math.exp(-eta[0][row]) : 1;
        for (int c = 0; c < eta.length; c++) {
            total += c == link ? 0 : Math.exp(eta[c][row] - eta[link][row]);
        }
        return 1 / total;
    }

    /** Returns the lasso's least penalty that leaves every weight at 0. */
    double strongestPull() {
        return Arrays.stream(y)
                .flatMapToDouble(target -> IntStream.range(0, width)
                        .mapToDouble(j -> Math.abs(Vector.dot(x[j], target, target.length)) / target.length))
                .reduce(1e-12, Math::max);
    }

    /** Returns the links for each penalty, in falling order. */
    List<List<Hyperplane>> along(double[] penalties) {
        List<List<Hyperplane>> fits = new ArrayList<>();
        for (double penalty : penalties) {
            if (!isSeparated()) {
                solve(penalty);
            }
            fits.add(Arrays.stream(weights).map(w -> data.line(w, w[width], 1)).toList());
        }
        return fits;
    }

    private boolean isSeparated() {
        double missed = 0;
        for (int c = 0; c < y.length; c++) {
            for (int i = 0; i < y[c].length; i++) {
                missed += Math.abs(y[c][i] - mean(response, eta, c, i));
            }
        }
        return response.family().hasClasses()
                && missed
                        < SEPARATED
                                * Math.min(
                                        data.rows(),
                                        Arrays.stream(y)
                                                .mapToDouble(StatUtils::sum)
                                                .min()
                                                .orElseThrow());
    }

    private void solve(double penalty) {
        for (int round = 0; round < MOST_ROUNDS; round++) {
            double largest = 0;
            for (int link = 0; link < y.length; link++) {
                largest = Math.max(largest, new Quadratic(link, penalty).descend());
            }
            if (y.length > 1) {
                recentre();
            }
            if (largest < TOLERANCE) {
                return;
            }
        }
        throw new IllegalStateException("Coordinate descent did not converge.");
    }

    /** Adding the same to a column's weight in every class changes only the penalty, so one link at a time would crawl along it. */
    private void recentre() {
        for (int j = 0; j < width; j++) {
            int column = j;
            double[] own =
                    Arrays.stream(weights).mapToDouble(w -> w[column]).sorted().toArray();
            // The penalty is quadratic between two weights, and least in the first stretch whose own minimum is not
            // beyond it.
            double shift = own[own.length - 1];
            for (int below = own.length - 1; below >= 0; below--) {
                double pull = l1Ratio * (own.length - 2 * below);
                double best = pull == 0 && l1Ratio == 1 ? 0 : StatUtils.mean(own) + pull / (own.length * (1 - l1Ratio));
                if (best <= own[below]) {
                    shift = below == 0 ? own[0] : Math.max(best, own[below - 1]);
                }
            }
            for (int c = 0; c < y.length && shift != 0; c++) {
                weights[c][j] -= shift;
                Dense.addScaled(eta[c], -shift, x[j], x[j].length);
            }
        }
    }

    /** One link's log likelihood to second order, over m. */
    private final class Quadratic {
        private final double[] w;
        private final double[] link;
        private final double penalty;
        private final double[] variances = new double[data.rows()];
        private final double[] residuals = new double[data.rows()];
        private final double[] curvatures = new double[width + 1];

        Quadratic(int c, double penalty) {
            this.w = weights[c];
            this.link = eta[c];
            this.penalty = penalty;
            for (int i = 0; i < link.length; i++) {
                double mean = mean(response, eta, c, i);
                variances[i] = Math.max(LEAST_VARIANCE, response.family().hasClasses() ? mean * (1 - mean) : mean)
                        / link.length;
                residuals[i] = (y[c][i] - mean) / link.length;
            }
        }

        /** Sweeps every column, then those in the model until little is left of the first sweep's largest gain, which it returns. */
        double descend() {
            double first = sweep(true);
            double gain = first;
            while (gain > Math.max(TOLERANCE, first / 100)) {
                gain = sweep(false);
            }
            return first;
        }

        private double sweep(boolean all) {
            double largest = 0;
            for (int j = width; j >= 0; j--) {
                if (all || w[j] != 0) {
                    largest = Math.max(largest, step(j, j < width ? penalty : 0));
                }
            }
            return largest;
        }

        private double step(int j, double lambda) {
            double[] column = x[j];
            double slope = Vector.dot(column, residuals, column.length);
            // The margin keeps rounding from admitting a column at the top of the path.
            if (w[j] == 0 && Math.abs(slope) <= lambda * l1Ratio * (1 + 1e-9)) {
                return 0;
            }
            if (curvatures[j] == 0) {
                for (int i = 0; i < column.length; i++) {
                    curvatures[j] += variances[i] * column[i] * column[i];
                }
            }
            double free = slope + curvatures[j] * w[j];
            double curvature = curvatures[j] + lambda * (1 - l1Ratio);
            double move = Math.copySign(Math.max(0, Math.abs(free) - lambda * l1Ratio), free) / curvature - w[j];
            w[j] += move;
            for (int i = 0; i < column.length; i++) {
                link[i] += move * column[i];
                residuals[i] -= move * column[i] * variances[i];
            }
            return curvature * move * move;
        }
    }
}
