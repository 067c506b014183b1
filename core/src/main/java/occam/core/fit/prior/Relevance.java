package occam.core.fit.prior;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Elimination;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;

/**
 * The state of automatic relevance determination, and its steps (Tipping and Faul 2003). Feature j has prior variance
 * vⱼ/β, and vⱼ = 0 switches it off. With s and q its sum of squares and its product with the target that the other
 * features leave over, it adds ½ (βq²v / (1 + sv) − log(1 + sv)) to the log evidence, which peaks at v = (βq² − s)/s².
 */
public final class Relevance {
    /** MacKay's updates only approach v = 0, so a feature this weakly determined and heading there is switched off. */
    private static final double FADING = 0.02;

    /** A later column must gain this much more, so that rounding does not choose between duplicates. */
    private static final double TIE = 1 + 1e-7;

    /** The most rounds' worth of drift that is taken at once. */
    private static final double FARTHEST = 1e10;

    private final Reduced data;
    private final Rules rules;
    private final double[] variances;
    private final boolean anyFixed;
    private double beta;
    private int[] active = {};
    private double[][] covariance = {};
    private double[] mean = {};
    private double misfit;
    private double logDeterminant;

    /**
     * What the steps must respect.
     *
     * @param leastVariance a bound on each free v; above 0, no feature can be switched off
     * @param charge the nats that a feature must add to stay
     */
    public record Rules(OptionalDouble beta, double leastVariance, double charge) {}

    /** Takes over the array of starting variances. */
    Relevance(Reduced data, Rules rules, double[] variances) {
        this.data = data;
        this.rules = rules;
        this.variances = variances;
        this.anyFixed = IntStream.range(0, variances.length).anyMatch(this::isFixed);
        this.beta = rules.beta().orElse(data.freedom() / data.total());
        refresh();
    }

    double[] variances() {
        return variances.clone();
    }

    int activeCount() {
        return active.length;
    }

    double beta() {
        return beta;
    }

    /** Returns the log evidence less the charges, as of the last refresh. */
    double objective() {
        return data.logEvidence(beta, logDeterminant, misfit) - rules.charge() * active.length;
    }

    /** Recomputes the posterior from the variances, which clears the rounding that updates have gathered. */
    void refresh() {
        if (anyFixed) {
            solve();
            beta = rules.beta().orElseGet(this::betaBesideFixedAlphas);
        }
        solve();
        setMisfit(misfit);
    }

    /** Sets each active feature's variance to its best in turn, in O(active²) each, and returns the gain. */
    double reestimate() {
        double total = 0;
        for (int a = 0; a < active.length; a++) {
            int j = active[a];
            double old = variances[j];
            if (old == 0 || isFixed(j)) {
                continue;
            }
            double s = 1 / covariance[a][a] - 1 / old;
            double q = mean[a] / covariance[a][a];
            double next = bestVariance(s, q);
            double change = (next - old) / (1 + s * old);
            double explained = q * q * change / (1 + s * next);
            total += (beta * explained - Math.log1p(s * change)) / 2 + (next == 0 ? rules.charge() : 0);
            update(a, next == 0 ? 1 / covariance[a][a] : (old - next) / (old * next + (old - next) * covariance[a][a]));
            variances[j] = next;
            setMisfit(misfit - explained);
        }
        return total;
    }

    /** Applies MacKay's update α = γ/w² to every active feature at once. */
    void updateAll() {
        for (int a = 0; a < active.length; a++) {
            int j = active[a];
            double determined = 1 - covariance[a][a] / variances[j];
            double next = beta * mean[a] * mean[a] / determined;
            boolean fading = !(determined > 0) || (determined < FADING && next < variances[j] * (1 - determined));
            variances[j] = fading ? 0 : next;
        }
        refresh();
    }

    /**
     * Switches on the most promising features, up to {@code most}, and returns the gain. Under a charge it looks some
     * way past features that do not pay, since each looks weak while the others still count as noise.
     */
    double add(int most, double negligible) {
        if (active.length == variances.length) {
            return 0;
        }
        Elimination left = new Elimination(data.diagonal());
        double[] withTarget = data.withTarget().clone();
        for (int j : active) {
            eliminate(left, withTarget, j);
        }
        double[] kept = variances();
        double total = 0;
        double best = 0;
        for (int step = 0; step < most && total > best - 2 * rules.charge() - negligible; step++) {
            int j = mostPromising(left, withTarget);
            double s = j < 0 ? 1 : left.remaining(j);
            double strength = j < 0 ? 1 : beta * withTarget[j] * withTarget[j] / s;
            if (gain(strength) <= negligible) {
                break;
            }
            variances[j] = (strength - 1) / s;
            setMisfit(misfit - eliminate(left, withTarget, j));
            total += gain(strength) - rules.charge();
            if (total > best) {
                best = total;
                kept = variances();
            }
        }
        System.arraycopy(kept, 0, variances, 0, kept.length);
        refresh();
        return best;
    }

    /**
     * Returns the best state further along the line from earlier variances through these. Between near copies the
     * variance moves a little in each sweep, always the same way.
     */
    Relevance ahead(double[] earlier) {
        double farthest = FARTHEST;
        for (int j : active) {
            if (variances[j] < earlier[j]) {
                farthest = Math.min(farthest, (variances[j] - rules.leastVariance()) / (earlier[j] - variances[j]));
            }
        }
        Relevance best = this;
        for (double stride = 1; stride < 4 * farthest; stride *= 4) {
            double[] moved = variances();
            for (int j : active) {
                double variance = variances[j] + Math.min(stride, farthest) * (variances[j] - earlier[j]);
                moved[j] = Math.max(rules.leastVariance(), variance > Rounding.DEPENDENT * variances[j] ? variance : 0);
            }
            Relevance next = new Relevance(data, rules, moved);
            if (!(next.objective() > best.objective())) {
                break;
            }
            best = next;
        }
        return best;
    }

    /** Returns the result as of the last refresh, with α = 1 standing for the fitted A. */
    Optimum optimum(Optimum.Search search) {
        double[][] root = Dense.tabulate(
                active.length, active.length, (a, b) -> a == b ? Math.sqrt(variances[active[a]] / beta) : 0);
        Ridge ridge = Ridge.of(data, RowSpace.ofFeatures(data.size(), active)).mixed(root);
        double logEvidence = data.logEvidence(beta, logDeterminant, misfit);
        return new Optimum(ridge, beta, beta, logEvidence, misfit, rules.charge() * active.length, search);
    }

    private void solve() {
        for (int j = 0; anyFixed && j < variances.length; j++) {
            variances[j] = isFixed(j) ? beta / data.frame().features().get(j).alpha() : variances[j];
        }
        active = IntStream.range(0, variances.length)
                .filter(j -> variances[j] > 0)
                .toArray();
        Cholesky factor = Dense.factor(
                active.length, (a, b) -> data.column(active[a])[active[b]] + (a == b ? 1 / variances[active[a]] : 0));
        double[] withTarget =
                Arrays.stream(active).mapToDouble(j -> data.withTarget()[j]).toArray();
        covariance = factor.inverse();
        mean = factor.solve(withTarget);
        misfit = Math.max(data.floor(), data.total() - Vector.dot(mean, withTarget, mean.length));
        logDeterminant = factor.logDeterminant()
                + Arrays.stream(active).mapToDouble(j -> Math.log(variances[j])).sum();
    }

    /** Where α is held, v moves with β: MacKay's update then counts those features' γ and energy out. */
    private double betaBesideFixedAlphas() {
        double freedom = data.freedom();
        double left = misfit;
        for (int a = 0; a < active.length; a++) {
            if (isFixed(active[a])) {
                freedom -= 1 - covariance[a][a] / variances[active[a]];
                left -= mean[a] * mean[a] / variances[active[a]];
            }
        }
        return freedom / Math.max(data.floor(), left);
    }

    private void setMisfit(double value) {
        misfit = Math.max(data.floor(), value);
        if (rules.beta().isEmpty() && !anyFixed) {
            beta = data.freedom() / misfit;
        }
    }

    private double bestVariance(double s, double q) {
        boolean pays = s > 0 && gain(beta * q * q / s) > rules.charge();
        return Math.max(rules.leastVariance(), pays ? (beta * q * q - s) / (s * s) : 0);
    }

    /** Returns what a feature adds at its best variance, given βq²/s. */
    private static double gain(double strength) {
        return strength > 1 ? (strength - 1 - Math.log(strength)) / 2 : 0;
    }

    /** Sherman and Morrison's update, after a change to one prior precision. */
    private void update(int a, double factor) {
        double[] column = covariance[a].clone();
        Dense.addScaled(mean, -factor * mean[a], column, column.length);
        for (int b = 0; b < column.length; b++) {
            Dense.addScaled(covariance[b], -factor * column[b], column, column.length);
        }
    }

    /** Returns by how much the feature lowers the misfit. */
    private double eliminate(Elimination left, double[] withTarget, int j) {
        double share = withTarget[j] / Math.sqrt(Math.max(0, left.remaining(j)) + 1 / variances[j]);
        Dense.addScaled(withTarget, -share, left.eliminate(j, data.column(j), 1 / variances[j]), withTarget.length);
        return share * share;
    }

    private int mostPromising(Elimination left, double[] withTarget) {
        int best = -1;
        double most = 0;
        for (int j = 0; j < variances.length; j++) {
            double s = left.remaining(j);
            if (variances[j] == 0 && s > Rounding.DEPENDENT * data.diagonal()[j]) {
                double explained = withTarget[j] * withTarget[j] / s;
                if (explained > TIE * most) {
                    best = j;
                    most = explained;
                }
            }
        }
        return best;
    }

    private boolean isFixed(int j) {
        return !Double.isNaN(data.frame().features().get(j).alpha());
    }
}
