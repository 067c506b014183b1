package occam.experiments.baseline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;

/**
 * Minimises (1/2m) ‖y − Xw‖² + λ (a ‖w‖₁ + ½ (1 − a) ‖w‖²) on standardised data by the covariance updates of Friedman,
 * Hastie and Tibshirani (2010). Each solution starts from the last, so penalties should come in falling order.
 */
final class CoordinateDescent {
    private static final int MOST_SWEEPS = 2_000_000;
    /** In the target's standard deviations. Anything coarser can reorder penalties whose errors nearly tie. */
    private static final double TOLERANCE = 1e-9;
    /** Keeps Newton's step finite when columns are copies of each other. */
    private static final double DAMPING = 1e-10;

    private final Standardised data;
    private final double l1Ratio;
    private final double[] withTarget;
    private final double[] weights;
    private final boolean[] active;
    private final List<Integer> order = new ArrayList<>();
    /** For each active column, its correlation with every column. */
    private final List<double[]> correlations = new ArrayList<>();

    private double[][] amongActive = {};

    CoordinateDescent(Standardised data, double l1Ratio) {
        this.data = data;
        this.l1Ratio = l1Ratio;
        this.withTarget = data.correlations(data.width());
        this.weights = new double[data.width()];
        this.active = new boolean[data.width()];
    }

    /** Returns the weights once no column is left to enter and a sweep moves no weight by more than the tolerance. */
    double[] solve(double penalty) {
        double[] gradient = gradient();
        activate(gradient, penalty * l1Ratio);
        do {
            descend(gradient, penalty);
            gradient = gradient();
        } while (activate(gradient, penalty * l1Ratio));
        return weights.clone();
    }

    /** Returns Xᵀ(y − Xw) / m. */
    private double[] gradient() {
        double[] gradient = withTarget.clone();
        for (int k = 0; k < order.size(); k++) {
            subtractScaled(gradient, weights[order.get(k)], correlations.get(k));
        }
        return gradient;
    }

    private boolean activate(double[] gradient, double threshold) {
        int before = order.size();
        for (int j = 0; j < active.length; j++) {
            // The margin keeps rounding from admitting a column at the top of the path, or a copy of an active one.
            if (!active[j] && Math.abs(gradient[j]) > threshold * (1 + 1e-9)) {
                active[j] = true;
                order.add(j);
                correlations.add(data.correlations(j));
            }
        }
        if (order.size() > before) {
            amongActive = correlations.stream().map(this::activeEntries).toArray(double[][]::new);
        }
        return order.size() > before;
    }

    private void descend(double[] fullGradient, double penalty) {
        double[] gradient = activeEntries(fullGradient);
        double[] w = activeEntries(weights);
        double threshold = penalty * l1Ratio;
        double shrinkage = 1 / (1 + penalty * (1 - l1Ratio));
        double largestMove = Double.POSITIVE_INFINITY;
        for (int sweep = 0; largestMove > TOLERANCE; sweep++) {
            if (sweep == MOST_SWEEPS) {
                throw new IllegalStateException("Coordinate descent did not converge.");
            }
            // A jump costs about as much as this many sweeps.
            if (sweep % (5 + w.length / 4) == 4 + w.length / 4) {
                jump(w, gradient, penalty);
            }
            largestMove = 0;
            for (int k = 0; k < w.length; k++) {
                double free = gradient[k] + w[k];
                double next = Math.abs(free) > threshold ? (free - Math.copySign(threshold, free)) * shrinkage : 0;
                subtractScaled(gradient, next - w[k], amongActive[k]);
                largestMove = Math.max(largestMove, Math.abs(next - w[k]));
                w[k] = next;
            }
        }
        for (int k = 0; k < w.length; k++) {
            // A weight this small is a copy of another column picking up rounding errors.
            weights[order.get(k)] = Math.abs(w[k]) < 1e-13 ? 0 : w[k];
        }
    }

    /**
     * Sweeps crawl on correlated columns. While no sign changes the objective is quadratic, so this takes Newton's step
     * on the weights that are not zero, as far as the first one that it brings to zero.
     */
    private void jump(double[] w, double[] gradient, double penalty) {
        int[] free = IntStream.range(0, w.length).filter(k -> w[k] != 0).toArray();
        double ridge = penalty * (1 - l1Ratio);
        Optional<Cholesky> curvature =
                Cholesky.of(free.length, (i, j) -> amongActive[free[i]][free[j]] + (i == j ? ridge + DAMPING : 0), 0);
        if (curvature.isEmpty()) {
            return;
        }
        double[] step = curvature
                .get()
                .solve(Arrays.stream(free)
                        .mapToDouble(k -> gradient[k] - ridge * w[k] - Math.copySign(penalty * l1Ratio, w[k]))
                        .toArray());
        double share = 1;
        for (int i = 0; i < free.length; i++) {
            double reach = -w[free[i]] / step[i];
            share = reach > 0 ? Math.min(share, reach) : share;
        }
        for (int i = 0; i < free.length; i++) {
            w[free[i]] += share * step[i];
            subtractScaled(gradient, share * step[i], amongActive[free[i]]);
        }
    }

    private double[] activeEntries(double[] values) {
        return Dense.tabulate(order.size(), k -> values[order.get(k)]);
    }

    private static void subtractScaled(double[] sum, double factor, double[] values) {
        if (factor != 0) {
            Dense.addScaled(sum, -factor, values, sum.length);
        }
    }
}
