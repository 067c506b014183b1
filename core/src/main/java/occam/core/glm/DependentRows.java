package occam.core.glm;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.LevelEffects;
import occam.core.fit.noise.Hyperparameter;
import occam.core.fit.noise.LinkEffects;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import org.jspecify.annotations.Nullable;

/**
 * Rows whose linear predictors share {@link LinkEffects}. At any weights the effects are put at their peak and eliminated, so that a
 * fit has Laplace's evidence over weights and effects together.
 */
final class DependentRows implements Observations {

    private static final int MOST_PASSES = 100;

    /** Twice what the effects have left to gain. That is then added, so only log |S| errs. */
    private static final double SETTLED = 1e-11;

    /** Steps by an earlier factor stop with so much left to gain, or after so many. */
    private static final double GUIDED = 1e-8;

    private static final int MOST_GUIDED = 12;

    /** A cell of a column is copied, tested and scattered in the time of so many multiplications. */
    private static final double LOADING_WORK = 10;

    final LinkEffects effects;
    final double[] theta;

    private final HeldRows rows;
    private final LinkEffects.Prior prior;
    private final Start start;

    /**
     * Effects to climb from.
     *
     * @param guide multiplies by an S⁻¹ from nearby, if factoring takes far longer than a pass does
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Start(double[] at, Optional<UnaryOperator<double[]>> guide) {}

    /** The rows must be those of the effects, in the same order and with no weight of 0. */
    DependentRows(HeldRows rows, LinkEffects effects) {
        this(
                rows,
                effects,
                effects.hyperparameters().stream()
                        .mapToDouble(Hyperparameter::value)
                        .toArray(),
                new Start(new double[effects.size()], Optional.empty()));
    }

    private DependentRows(HeldRows rows, LinkEffects effects, double[] theta, Start start) {
        this.rows = rows;
        this.effects = effects;
        this.theta = theta;
        this.prior = effects.new Prior(theta);
        this.start = start;
    }

    /** The effects' come first. */
    @Override
    public List<Hyperparameter> hyperparameters() {
        List<Hyperparameter> own = effects.hyperparameters();
        return Stream.concat(
                        IntStream.range(0, theta.length)
                                .mapToObj(j -> own.get(j).at(theta[j])),
                        rows.hyperparameters().stream())
                .toList();
    }

    @Override
    public DependentRows with(double[] other, Point near) {
        return new DependentRows(
                rows.with(Arrays.copyOfRange(other, theta.length, other.length), near),
                effects,
                Arrays.copyOf(other, theta.length),
                startOf(near));
    }

    private Start startOf(Point point) {
        Start own = point.effects;
        return own != null && own.at.length == start.at.length ? own : start;
    }

    /** Returns the levels' effects at a point. */
    List<LevelEffects> found(Point point) {
        Trial peak = peak(point);
        return prior.found(peak.at, peak.byRow, peak.curvature);
    }

    @Override
    public Map<String, Double> parameters() {
        Map<String, Double> all = new LinkedHashMap<>(effects.describe(theta));
        all.putAll(rows.parameters());
        return all;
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
        return along(point, products().layout().allColumns(), false);
    }

    @Override
    public Derivatives at(Point point) {
        return along(point, point.columns, true);
    }

    /** Here B = ZᵀWX, and a step δ of the weights moves the effects by −S⁻¹Bδ. */
    private Derivatives along(Point point, int[] columns, boolean steps) {
        Trial peak = peak(point);
        Derivatives given = rows.along(peak.slopes, columns);
        int outputs = point.likelihood.outputs();
        double[][] loadings = new double[columns.length * outputs][];
        Function<double[], double[][]> loading = peak.posterior().loadings();
        rows.execution
                .forWork(LOADING_WORK
                        * loadings.length
                        * outputs
                        * (double) products().rows())
                .forEach(
                        columns.length,
                        a -> System.arraycopy(
                                loading.apply(joined(b -> rows.blocks.get(b).columns[columns[a]])),
                                0,
                                loadings,
                                a * outputs,
                                outputs));
        double[] left = peak.step();
        UnaryOperator<Point> following = next -> {
            double[] pull =
                    Dense.addCombination(peak.gradient.clone(), Dense.minus(point.weights, next.weights), loadings);
            double[] moved = peak.posterior().solve().apply(pull);
            Dense.addScaled(moved, 1, peak.at, moved.length);
            return next.withEffects(new Start(moved, guide(peak)));
        };
        boolean whole = rows.canGather(loadings.length);
        // Effects that could not reach the slack will get no closer for another pass.
        Derivatives lazy = given.eliminating(
                peak.value + peak.decrement() / 2,
                loadings,
                left,
                peak.posterior().between().apply(loadings, whole),
                new Derivatives.Eliminated(
                        peak.posterior().logOccam().getAsDouble(),
                        peak.error() <= point.slack ? peak.error() : 0,
                        steps ? following : UnaryOperator.identity()));
        return whole ? lazy.held(loadings.length) : lazy;
    }

    /** Newton's method, shortening any step that does not rise. */
    private Trial peak(Point point) {
        double[][] links = new double[point.likelihood.outputs()][];
        Arrays.setAll(links, c -> joined(b -> rows.blocks.get(b).link(point, c)));
        Start from = startOf(point);
        Trial best = new Trial(point, links, from.at);
        best = guided(
                Double.isFinite(best.value) ? best : new Trial(point, links, new double[from.at.length]), from.guide);
        for (int pass = 0; pass < MOST_PASSES && Double.isFinite(best.value); ) {
            double[] step = best.step();
            if (!(best.error() > 0) || (best.error() <= point.slack && best.decrement() < 2 * Newton.NEAR)) {
                break;
            }
            for (double length = 1; pass++ < MOST_PASSES; length /= 4) {
                Trial next = best.moved(step, length);
                if (next.value >= best.value - 1e-12 * Math.abs(best.value)) {
                    best = guided(next, guide(best));
                    break;
                }
            }
        }
        return best;
    }

    private Optional<UnaryOperator<double[]>> guide(Trial factored) {
        return effects.isSlow() ? Optional.of(factored.posterior().solve()) : Optional.empty();
    }

    /** Climbs without factoring. A step's length is mended by the secant of the slope along it. */
    private static Trial guided(Trial from, Optional<UnaryOperator<double[]>> guide) {
        Trial best = from;
        for (int pass = 0; guide.isPresent() && pass < MOST_GUIDED; pass++) {
            double[] step = guide.get().apply(best.gradient);
            double slope = Vector.dot(step, best.gradient, step.length);
            if (!(slope > GUIDED)) {
                break;
            }
            Trial next = best.moved(step, 1);
            double left = Vector.dot(step, next.gradient, step.length) / slope;
            next = Math.abs(left) < 0.1 ? next : best.moved(step, 1 / (1 - Math.min(left, 0.75)));
            if (!(next.value > best.value)) {
                break;
            }
            best = next;
        }
        return best;
    }

    /** The log posterior of the effects to second order, at some values of them. */
    private final class Trial {
        private final Point point;
        private final double[][] links;
        final double[] at;
        final List<RowBlock.Slopes> slopes = new ArrayList<>();
        final double value;
        final double[] gradient;
        final double[][] curvature;
        private final double[][] byRow;
        private LinkEffects.@Nullable Posterior posterior;
        private double @Nullable [] step;

        Trial(Point point, double[][] links, double[] at) {
            this.point = point;
            this.links = links;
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
            curvature = new double[Dense.pair(links.length, 0)][];
            Arrays.setAll(curvature, pair -> joined(b -> slopes.get(b).curvature[pair]));
        }

        Trial moved(double[] step, double length) {
            double[] moved = at.clone();
            Dense.addScaled(moved, length, step, step.length);
            return new Trial(point, links, moved);
        }

        double[] step() {
            if (step == null) {
                step = posterior().solve().apply(gradient);
            }
            return step;
        }

        double decrement() {
            return Vector.dot(step(), gradient, gradient.length);
        }

        /** What the effects have left to move may change every term of log |S| the same way. */
        double error() {
            return decrement() > SETTLED * (1 + Math.abs(value) / 1e3) ? Math.sqrt(decrement() * at.length) / 4 : 0;
        }

        LinkEffects.Posterior posterior() {
            if (posterior == null) {
                posterior = prior.under(curvature, rows.execution);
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
