package occam.core.glm;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import occam.core.data.LevelEffects;
import occam.core.fit.noise.LinkEffects;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import org.jspecify.annotations.Nullable;

/**
 * Rows whose linear predictors share {@link LinkEffects}. At any weights the effects are put at their peak and eliminated, so that a
 * fit has Laplace's evidence over weights and effects together.
 */
public final class DependentRows implements Observations {
    private static final int MOST_PASSES = 100;

    /** Twice what the effects have left to gain. That is then added, so only log |S| errs, by less than its root. */
    private static final double SETTLED = 1e-11;

    final LinkEffects effects;
    final double[] theta;
    private final HeldRows rows;
    private final LinkEffects.Prior prior;
    private final double[] start;

    /** The rows must be those of the effects, in the same order and with no weight of 0. */
    public DependentRows(HeldRows rows, LinkEffects effects) {
        this(
                rows,
                effects,
                effects.ranges().stream().mapToDouble(range -> range[1]).toArray(),
                new double[effects.size()]);
    }

    private DependentRows(HeldRows rows, LinkEffects effects, double[] theta, double[] start) {
        this.rows = rows;
        this.effects = effects;
        this.theta = theta;
        this.prior = effects.new Prior(theta);
        this.start = start;
    }

    DependentRows withTheta(double[] other) {
        return new DependentRows(rows, effects, other, start);
    }

    /** Returns a copy whose searches for the effects start from their peak at this point. */
    DependentRows near(Point point) {
        return new DependentRows(rows, effects, theta, peak(point).at);
    }

    /** Returns the levels' effects at a point. */
    List<LevelEffects> found(Point point) {
        Trial peak = peak(point);
        return prior.found(peak.at, peak.byRow, peak.curvature);
    }

    @Override
    public Map<String, Double> parameters() {
        return effects.describe(theta);
    }

    @Override
    public CrossProducts products() {
        return rows.products();
    }

    @Override
    public double[] total(Summand summand, double workARow) {
        return rows.total(summand, workARow);
    }

    @Override
    public Derivatives expand(Point point) {
        return along(point, products().layout().allColumns());
    }

    @Override
    public Derivatives at(Point point) {
        return along(point, point.columns);
    }

    /** Here B = ZᵀWX. */
    private Derivatives along(Point point, int[] columns) {
        Trial peak = peak(point);
        Derivatives given = rows.along(peak.slopes, columns);
        int outputs = point.likelihood.outputs();
        double[][] loadings = new double[columns.length * outputs][];
        for (int a = 0; a < columns.length; a++) {
            int column = columns[a];
            double[][] own = peak.posterior().loadings().apply(joined(b -> rows.blocks.get(b).columns[column]));
            System.arraycopy(own, 0, loadings, a * outputs, outputs);
        }
        Matrix.Entries taken = peak.posterior().between().apply(loadings);
        double[] left = peak.step();
        double value = peak.value + Vector.dot(left, peak.gradient, left.length) / 2;
        double logOccam = peak.posterior().logOccam().getAsDouble();
        return rows.gathered(
                loadings.length, given.eliminating(value, logOccam, loadings, left, taken, Optional.empty()));
    }

    /** Newton's method, shortening any step that does not rise. */
    private Trial peak(Point point) {
        double[][] links = new double[point.likelihood.outputs()][];
        Arrays.setAll(links, c -> joined(b -> rows.blocks.get(b).link(point, c)));
        Trial best = new Trial(point, links, start);
        for (int pass = 0; pass < MOST_PASSES && Double.isFinite(best.value); ) {
            double[] step = best.step();
            if (!(Vector.dot(step, best.gradient, step.length) > SETTLED * (1 + Math.abs(best.value) / 1e3))) {
                break;
            }
            for (double length = 1; pass++ < MOST_PASSES; length /= 4) {
                double[] moved = best.at.clone();
                Dense.addScaled(moved, length, step, step.length);
                Trial next = new Trial(point, links, moved);
                if (next.value >= best.value - 1e-12 * Math.abs(best.value)) {
                    best = next;
                    break;
                }
            }
        }
        return best;
    }

    /** The log posterior of the effects to second order, at some values of them. */
    private final class Trial {
        final double[] at;
        final List<RowBlock.Slopes> slopes = new ArrayList<>();
        final double value;
        final double[] gradient;
        final double[][] curvature;
        private final double[][] byRow;
        private LinkEffects.@Nullable Posterior posterior;
        private double @Nullable [] step;

        Trial(Point point, double[][] links, double[] at) {
            this.at = at;
            double[][] shifted = prior.added(links, at);
            int from = 0;
            for (RowBlock block : rows.blocks) {
                double[][] own = new double[links.length][];
                for (int c = 0; c < own.length; c++) {
                    own[c] = Arrays.copyOfRange(shifted[c], from, from + block.target.length);
                }
                slopes.add(new RowBlock.Slopes(block, point, own));
                from += block.target.length;
            }
            double[] pull = prior.pull(at);
            value = slopes.stream().mapToDouble(part -> part.value).sum() - Vector.dot(pull, at, at.length) / 2;
            Arrays.setAll(shifted, c -> joined(b -> slopes.get(b).gradient[c]));
            byRow = shifted;
            gradient = prior.sums(byRow);
            Dense.addScaled(gradient, -1, pull, pull.length);
            curvature = new double[RowBlock.pair(links.length, 0)][];
            Arrays.setAll(curvature, pair -> joined(b -> slopes.get(b).curvature[pair]));
        }

        double[] step() {
            if (step == null) {
                step = posterior().solve().apply(gradient);
            }
            return step;
        }

        LinkEffects.Posterior posterior() {
            if (posterior == null) {
                posterior = prior.under(curvature);
            }
            return posterior;
        }
    }

    private double[] joined(IntFunction<double[]> ofBlock) {
        DoubleBuffer all = DoubleBuffer.allocate((int) products().rows());
        IntStream.range(0, rows.blocks.size()).mapToObj(ofBlock).forEach(all::put);
        return all.array();
    }

    @Override
    public List<String> notes() {
        return rows.notes();
    }

    /** Returns what the effects add to each row's first linear predictor at a point. */
    double[] shared(Point point) {
        return prior.added(
                        new double[point.likelihood.outputs()][(int) products().rows()], peak(point).at)[0];
    }
}
