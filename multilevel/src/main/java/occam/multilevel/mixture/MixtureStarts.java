package occam.multilevel.mixture;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.multilevel.block.Factor;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.Moments;
import occam.multilevel.block.ScaledRows;
import org.apache.commons.rng.UniformRandomProvider;

/** Mixtures from which EM may start. */
record MixtureStarts(Em em) {
    private static final int POWER_STEPS = 20;

    /** Halves of a split component lie this many noise standard deviations from it, on average over its rows. */
    private static final double SEPARATION = 0.7;

    /** A row counts for no more than this squared residual in the choice of a direction. */
    private static final double OUTLIER = 9;

    /** Returns mixtures with one more component: each component split in two, and one added for the worst rows. */
    List<List<Component>> grown(MixtureFit fit) {
        ScaledRows sample = em.sample();
        List<Moments> spreads = Moments.empty(fit.size(), sample.size());
        Moments misfits = new Moments(sample.size());
        double[] buffer = new double[sample.size() + 1];
        for (int row = 0; row < sample.rows(); row++) {
            double[] membership = em.membership(fit.components(), row);
            int k = LogMath.argMax(membership);
            double residual = sample.residual(row, fit.components().get(k).weights());
            double square = residual * residual / fit.components().get(k).variance();
            spreads.get(k).add(sample.row(row, buffer), membership[k] * Math.min(OUTLIER, square), 1);
            if (square > OUTLIER / 2) {
                misfits.add(buffer, square * square / (square * square + 4 * OUTLIER * OUTLIER), 0);
            }
        }
        List<List<Component>> starts = new ArrayList<>();
        for (int k = 0; k < fit.size(); k++) {
            starts.add(split(fit, k, direction(fit.moments().get(k), spreads.get(k))));
        }
        double weight = Math.max(misfits.get(0, 0), 1);
        misfits.add(new double[buffer.length], 0, weight);
        starts.add(joined(fit.components(), em.fitted(misfits, Math.min(0.5, 3 * weight / sample.rows()))));
        return starts;
    }

    /** Returns the mixtures that lack one component each. */
    static List<List<Component>> shrunk(MixtureFit fit) {
        List<List<Component>> starts = new ArrayList<>();
        for (int k = 0; k < fit.size(); k++) {
            List<Component> rest = new ArrayList<>(fit.components());
            double left = 1 - rest.remove(k).share();
            starts.add(scaled(rest, 1 / left));
        }
        return starts;
    }

    /** Returns components that each fit a few random rows. */
    List<Component> random(int count, double variance, UniformRandomProvider random) {
        return Stream.generate(() -> new Component(1.0 / count, throughRandomRows(random), variance))
                .limit(count)
                .toList();
    }

    /** Returns the mixture with one more component, a narrow one that fits a few random rows. */
    List<Component> withRandom(MixtureFit fit, UniformRandomProvider random) {
        double variance = fit.components().get(random.nextInt(fit.size())).variance();
        return joined(fit.components(), new Component(0.2, throughRandomRows(random), variance / 9));
    }

    private double[] throughRandomRows(UniformRandomProvider random) {
        ScaledRows sample = em.sample();
        // With many features, so few rows would all but surely mix regimes and give a wild fit.
        int rows = sample.size() <= 4 ? sample.size() + 1 : 3 * sample.size();
        return Factor.leastSquares(sample.moments(
                        IntStream.generate(() -> random.nextInt(sample.rows())).limit(rows)))
                .weights();
    }

    /**
     * If a component blends regressions w ± v, its squared residuals grow with (vᵀz)². So v is the leading eigenvector
     * of the products weighted by squared residuals, relative to the plain products.
     */
    private static double[] direction(Moments plain, Moments spread) {
        double[][] inverse = Factor.leastSquares(plain).inverse();
        double[] v = Dense.ones(plain.size());
        for (int step = 0; step < POWER_STEPS; step++) {
            double[] product = spread.times(v);
            Arrays.setAll(v, j -> Vector.dot(inverse[j], product, product.length));
            double norm = Math.sqrt(plain.quadraticForm(v) / plain.count());
            Arrays.setAll(v, j -> norm > 0 ? v[j] / norm : 0);
        }
        return v;
    }

    private static List<Component> split(MixtureFit fit, int k, double[] direction) {
        List<Component> components = new ArrayList<>(fit.components());
        Component whole = components.remove(k);
        for (int sign = -1; sign <= 1; sign += 2) {
            double step = sign * SEPARATION * Math.sqrt(whole.variance());
            double[] weights = Dense.tabulate(direction.length, j -> whole.weights()[j] + step * direction[j]);
            components.add(new Component(whole.share() / 2, weights, (1 - SEPARATION * SEPARATION) * whole.variance()));
        }
        return components;
    }

    private static List<Component> joined(List<Component> components, Component added) {
        List<Component> all = new ArrayList<>(scaled(components, 1 - added.share()));
        all.add(added);
        return all;
    }

    private static List<Component> scaled(List<Component> components, double factor) {
        return components.stream()
                .map(each -> new Component(factor * each.share(), each.weights(), each.variance()))
                .toList();
    }
}
