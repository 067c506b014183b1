package occam.core.glm;

import java.util.ArrayList;
import java.util.List;
import occam.core.fit.noise.LineSearch;
import occam.core.linalg.Dense;
import occam.core.stats.CrossProducts;

/**
 * One model under a scalar, diagonal or Zellner's prior, and the search for that prior's strength. Each column has a g: the
 * prior variance of its weight over the sampling variance that it would have alone. Forced columns have Zellner's with g = m.
 */
final class Shrinkage {
    /** Below this g a weight is as good as 0. */
    private static final double LEAST_G = 1e-3;
    /** A column whose weight the data determine less than this, and ever less, is switched off. */
    private static final double OFF = 0.01;

    final Glm glm;
    /** The intercept's, the forced ones and the others. */
    final int[] columns;

    final double[] gs;
    final double[][] precision;
    final Peak peak;
    final double logEvidence;
    private final int forced;
    private final boolean zellner;

    Shrinkage(Glm glm, int[] columns, int forced, boolean zellner, double[] gs, Peak from, double accuracy) {
        this.glm = glm;
        this.columns = columns;
        this.forced = forced;
        this.zellner = zellner;
        this.gs = gs;
        int outputs = glm.outputs();
        this.precision = Dense.triangle(columns.length * outputs, this::entry);
        this.peak = glm.climb(columns, precision, glm.carried(from, columns), (near, left) -> accuracy);
        int joint = (zellner ? columns.length - 1 : forced) * outputs;
        double logPrior = Dense.factor(joint, (i, j) -> precision[outputs + i][outputs + j])
                .logDeterminant();
        for (int at = outputs + joint; at < precision.length; at += outputs) {
            int first = at;
            logPrior += Dense.factor(outputs, (c, d) -> precision[first + c][first + d])
                    .logDeterminant();
        }
        this.logEvidence = peak.logVolume() + logPrior / 2 + glm.constant();
    }

    private double entry(int i, int j) {
        int a = i / glm.outputs();
        int b = j / glm.outputs();
        if (b == 0) {
            return 0;
        }
        if (zellner || a <= forced) {
            return glm.information(glm.slot(columns, i), glm.slot(columns, j)) / (zellner ? gs[a] : glm.count());
        }
        CrossProducts products = glm.products();
        return a == b
                ? alpha(a)
                        * products.centred(columns[a], columns[a])
                        / products.totalWeight()
                        * Dense.acrossOutputs(i, j, glm.outputs())
                : 0;
    }

    /** Returns the information that the rows have about the weight of one column of unit variance. */
    static double information(Glm glm) {
        return glm.outputs() == 1
                ? Math.pow(glm.base().curvature().factor(0, 0), 2)
                : glm.count() / (glm.outputs() + 1);
    }

    /** Returns the precision of the a-th column's weight, once that is scaled to unit variance. */
    double alpha(int a) {
        return information(glm) / gs[a];
    }

    /** Returns whether the a-th column has a scalar or diagonal prior. */
    boolean isScaled(int a) {
        return !zellner && a > forced;
    }

    private Shrinkage withG(double g, double accuracy) {
        double[] all = Dense.filled(columns.length, g);
        return new Shrinkage(glm, columns, forced, zellner, all, peak, accuracy);
    }

    /** A model, and whether its search reached a maximum. */
    record Found(Shrinkage model, boolean converged) {}

    /**
     * Separable classes' evidence keeps rising with g, and the fit ends sure of every row. So past g = m, an sd of about 2 on the
     * log odds, g pays a nat for each factor e. Rows that do need such weights gain far more.
     */
    private double freeG() {
        return glm.response().family().hasOdds() ? glm.count() : Double.POSITIVE_INFINITY;
    }

    private double mostG() {
        return 1e4 * glm.count();
    }

    /** Finds the one g with the highest evidence. The grid starts where the weights are small, and each fit from the last. */
    Found bestG(double least, int mostSteps) {
        Shrinkage[] latest = {this};
        double from = Math.log(Math.max(LEAST_G, least));
        LineSearch search = LineSearch.maximise(
                log -> {
                    latest[0] = latest[0].withG(Math.exp(log), 1e-5);
                    return latest[0].logEvidence - Math.max(0, log - Math.log(freeG()));
                },
                LineSearch.grid(from, Math.max(from + 1, Math.log(mostG())), 8),
                mostSteps);
        return new Found(latest[0].withG(Math.exp(search.point()), Newton.EXACT), search.converged());
    }

    /** MacKay's updates, g ← g wᵀAw / γ for each column, until the evidence stands still. */
    Found bestGs(double least, int mostSteps, double tolerance) {
        Shrinkage model = this;
        for (int step = 0; step < mostSteps; step++) {
            Shrinkage next = model.updated(least);
            if (next.columns.length == model.columns.length
                    && Math.abs(next.logEvidence - model.logEvidence) < Math.max(tolerance, 1e-6)) {
                return new Found(next, true);
            }
            model = next;
        }
        return new Found(model, false);
    }

    private Shrinkage updated(double least) {
        double[][] covariance = peak.covariance();
        int outputs = glm.outputs();
        double[] next = gs.clone();
        List<Integer> kept = new ArrayList<>();
        for (int a = 0; a < columns.length; a++) {
            double determined = outputs;
            double energy = 0;
            for (int i = a * outputs; i < (a + 1) * outputs; i++) {
                for (int j = a * outputs; j <= i; j++) {
                    determined -= (i == j ? 1 : 2) * precision[i][j] * covariance[i][j];
                    energy += (i == j ? 1 : 2) * precision[i][j] * peak.weights()[i] * peak.weights()[j];
                }
            }
            double free = gs[a] * energy / Math.max(determined, 1e-12);
            double paying = Math.max(freeG(), gs[a] * energy / (determined + 2));
            next[a] = isScaled(a) ? Math.max(least, Math.min(mostG(), Math.min(free, paying))) : gs[a];
            if (!isScaled(a) || least > 0 || determined > OFF || next[a] > gs[a]) {
                kept.add(a);
            }
        }
        return new Shrinkage(
                glm,
                kept.stream().mapToInt(a -> columns[a]).toArray(),
                forced,
                false,
                kept.stream().mapToDouble(a -> Math.max(1e-12, next[a])).toArray(),
                peak,
                Newton.EXACT);
    }
}
