package occam.multilevel.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.probability.LogSum;
import occam.multilevel.Explanation.Trait;
import occam.multilevel.PartitionBy;
import occam.multilevel.block.Factor;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.Moments;
import occam.multilevel.block.Pooling;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.explain.ExplanationSearch.Start;
import occam.multilevel.explain.Regressors.Regressor;
import occam.multilevel.mixture.Component;
import occam.multilevel.mixture.Em;
import occam.multilevel.search.PartitionTask;
import org.jspecify.annotations.Nullable;

/**
 * Blocks with any set of traits, fitted by EM and scored by Laplace's approximation:
 *
 * <pre>y = wₖᵀz + common columns + e,   e − ρ e₋₁ ~ N(δ σₖ s, σₖ² s²),   s = rʲ exp(cᵀv / 2)</pre>
 *
 * The rung j is geometric with r = 3 for heavy tails, Poisson with r = 2 for skew, and otherwise 0.
 */
public final class BlockModel {
    private static final int RUNGS = 7;
    private static final int MOST_STEPS = 60;

    /** With |δ| at most this, skewed noise has one peak. */
    private static final double MOST_SKEW = 3;

    /** Free blocks are apart if their levels differ by this many times σₖ + σₗ, or their slopes move them by this many. */
    private static final double LEVELS_APART = 1.75;

    private static final double SLOPES_APART = 0.25;

    private final PartitionTask task;
    private final ScaledRows sample;
    private final @Nullable IntUnaryOperator blockOf;
    private final int count;
    private final Start start;
    private final double[][] weights;
    private final double[] variances;
    private final double[] shares;
    final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    final List<Regressor> columns = new ArrayList<>();
    final BitSet trends = new BitSet();
    final List<Regressor> spreads = new ArrayList<>();
    final double[] residuals;
    final double[] squares;
    private final double[][] memberships;

    private double[] growth = new double[0];
    private IntPredicate own = column -> true;
    private int hinges;
    private double rho;
    private double skew;
    private double meanRung;
    int waves;
    double charge;
    double score = LogMath.NEVER;

    /** Starts from separate lines, with the priors that the evidence gives them. */
    BlockModel(PartitionTask task, ScaledRows sample, Start start) {
        List<Component> lines = start.lines();
        this.task = task;
        this.sample = sample;
        this.start = start;
        this.blockOf = start.blockOf();
        this.count = lines.size();
        this.weights = lines.stream().map(Component::weights).toArray(double[][]::new);
        this.variances = lines.stream().mapToDouble(Component::variance).toArray();
        this.shares = lines.stream().mapToDouble(Component::share).toArray();
        this.residuals = new double[sample.rows()];
        this.squares = new double[sample.rows()];
        this.memberships = new double[blockOf == null ? count : 0][sample.rows()];
    }

    /** Returns a copy for these rows, yet to be fitted. */
    BlockModel on(ScaledRows rows) {
        BlockModel copy = new BlockModel(task, rows, start);
        Arrays.setAll(copy.weights, k -> weights[k].clone());
        Arrays.setAll(copy.variances, k -> variances[k]);
        Arrays.setAll(copy.shares, k -> shares[k]);
        copy.traits.addAll(traits);
        copy.columns.addAll(columns);
        copy.trends.or(trends);
        copy.spreads.addAll(spreads);
        copy.growth = growth;
        copy.waves = waves;
        copy.own = own;
        copy.hinges = hinges;
        copy.rho = rho;
        copy.skew = skew;
        copy.meanRung = meanRung;
        copy.charge = charge;
        return copy;
    }

    /** Returns a copy that shares the weights that the user named, with hinges that bend the common line if segments are joined. */
    BlockModel constrained() {
        BlockModel copy = on(sample);
        copy.own = column -> !task.isShared(column);
        task.hinges(blockOf).forEach(hinge -> copy.columns.add((rows, row) -> hinge.applyAsDouble(row)));
        copy.hinges = copy.columns.size();
        return copy;
    }

    /** Returns a copy with one more trait, charged ½ log m for each parameter that the Occam factor leaves out. */
    BlockModel with(Trait trait, int parameters) {
        BlockModel copy = on(sample);
        copy.traits.add(trait);
        copy.charge += parameters * 0.5 * Math.log(sample.rows());
        if (trait == Trait.SHARED_SLOPES) {
            copy.own = column -> column == 0;
        } else if (trait == Trait.HEAVY_TAILED || trait == Trait.SKEWED) {
            boolean skewed = trait == Trait.SKEWED;
            copy.traits.remove(skewed ? Trait.HEAVY_TAILED : Trait.SKEWED);
            copy.meanRung = skewed ? 1.3 : 0.15;
            copy.skew = skewed
                    ? Math.copySign(
                            1.5, Arrays.stream(residuals).map(r -> r * r * r).sum())
                    : 0;
            for (int k = 0; k < count; k++) {
                double sd = scale(k) / (skewed ? 5 : 1.4);
                copy.variances[k] = sd * sd;
                copy.weights[k][0] -= 3 * copy.skew * sd / Math.max(0.1, 1 - rho);
            }
        }
        return copy;
    }

    /** Takes steps until they gain little, or too little to reach a score. */
    BlockModel fitted(double toBeat) {
        double tolerance = Math.max(0.02, 2e-5 * sample.rows());
        for (int step = 0; step < MOST_STEPS; step++) {
            task.execution().checkCancelled();
            double gain = -score;
            score = step();
            gain = Math.abs(gain + score);
            if (step >= (sample.rows() < ExplanationSearch.MANY_ROWS ? 2 : 1)
                    && (!(gain > tolerance) || score + 10 * gain < toBeat)) {
                break;
            }
        }
        return this;
    }

    /** Updates every parameter, and returns the score of those that it began with. */
    double step() {
        int size = sample.size();
        int width = size + columns.size() + 1; // the last column is σₖ s, whose weight is δ
        Arrays.setAll(weights, k -> Arrays.copyOf(weights[k], width - 1));
        growth = Arrays.copyOf(growth, spreads.size() + 1);

        Sweep sweep = new Sweep(width);
        for (int row = 0; row < sample.rows(); row++) {
            sweep.add(row);
        }
        double[][] prior = Dense.tabulate(count, width, this::precision);
        Pooling pooled = Pooling.of(sweep.moments, prior, j -> j < size && own.test(j));

        // The blocks' noise precisions are exponential, at the rate that suits them.
        double rate =
                count / Arrays.stream(variances).map(variance -> 1 / variance).sum();
        double result = sweep.logLikelihood
                + pooled.logOccamFactor()
                - charge
                - Vector.dot(growth, growth, spreads.size()) / 8
                + Arrays.stream(variances)
                        .map(variance -> Math.log(rate / variance))
                        .sum();
        double floor = blockOf != null || count == 1
                ? 0
                : Em.floor(
                        count,
                        k -> shares[k] * Math.sqrt(variances[k]),
                        task.evidence().roundingVariance());
        for (int k = 0; k < count; k++) {
            Moments block = sweep.moments.get(k);
            weights[k] = pooled.factors().get(k).weights();
            double free = weights[k][width - 1];
            skew = Math.max(-MOST_SKEW, Math.min(MOST_SKEW, free));
            double[][] covariance = pooled.factors().get(k).inverse();
            Dense.addScaled(weights[k], (skew - free) / covariance[width - 1][width - 1], covariance[width - 1], width);
            // The weights are integrated out, so their doubt adds to the misfit.
            double doubt = IntStream.range(0, width)
                    .mapToDouble(j -> Vector.dot(block.row(j), covariance[j], width))
                    .sum();
            weights[k][width - 1] = 0;
            // σ moves the mean too, so its factor u solves n u² + δ Σ e/σs · u = Σ (e/σs)².
            double rows = block.count() + 2;
            double half = skew
                    * (block.get(width, width - 1) - Vector.dot(block.row(width - 1), weights[k], width))
                    / (2 * rows);
            double squared =
                    (block.residualSquares(weights[k]) + doubt + sweep.rounding[k] + 2 * rate / variances[k]) / rows;
            variances[k] = Math.max(floor, variances[k] * Math.pow(Math.sqrt(half * half + squared) - half, 2));
            shares[k] = Math.max(1e-9, block.count() / sample.rows());
        }
        meanRung = sweep.rungs / sample.rows();
        rho = traits.contains(Trait.SERIAL)
                ? Math.max(0, Math.min(0.999, rho + sweep.lagProducts / sweep.lagSquares))
                : 0;
        if (!spreads.isEmpty()) {
            Dense.addScaled(growth, 1, Factor.leastSquares(sweep.scoring).weights(), growth.length);
        }
        return result;
    }

    /** Returns the prior precision of a block's weight. A common one has the blocks' mean variance, and an added column's has their noise. */
    private double precision(int block, int column) {
        int size = sample.size();
        if (column == size + columns.size()) {
            return 1 / (MOST_SKEW * MOST_SKEW);
        }
        List<Component> lines = start.lines();
        if (column >= size + hinges) {
            return 1
                    / lines.stream()
                            .mapToDouble(line -> line.share() * line.variance())
                            .sum();
        }
        IntToDoubleFunction ridge =
                k -> start.prior().precision(column) / lines.get(k).variance();
        return column < size && own.test(column)
                ? ridge.applyAsDouble(block)
                : 1
                        / IntStream.range(0, count)
                                .mapToDouble(k -> shares[k] / ridge.applyAsDouble(k))
                                .sum();
    }

    /** One pass of expectation over the rows. */
    private final class Sweep {
        private final boolean skewed = traits.contains(Trait.SKEWED);
        private final int steps = skewed || traits.contains(Trait.HEAVY_TAILED) ? RUNGS : 1;
        private final double[] ladder = new double[steps];
        private final double[] logOdds = new double[steps];
        private final double[] logPeaks = new double[count];
        private final double[] sds = Arrays.stream(variances).map(Math::sqrt).toArray();
        private final double[] terms = new double[(blockOf == null ? count : 1) * steps];
        private final double[] errors = new double[count];
        private final double[] rounding = new double[count];
        private final double[] spread = new double[spreads.size() + 2];
        private final Moments scoring = new Moments(spreads.size() + 1);
        private final List<Moments> moments;
        private final double[] row;
        private final double[] previous;
        private double logLikelihood;
        private double rungs;
        private double lag;
        private double lagProducts;
        private double lagSquares = Double.MIN_NORMAL;

        Sweep(int width) {
            moments = Moments.empty(count, width);
            row = new double[width + 1];
            previous = new double[width + 1];
            double ratio = Math.log(Math.max(1e-9, meanRung / (skewed ? 1 : 1 + meanRung)));
            Arrays.setAll(ladder, j -> Math.pow(skewed ? 2 : 3, j));
            Arrays.setAll(logOdds, j -> j * ratio - (skewed ? LogMath.factorial(j) : 0));
            double total = LogSum.of(logOdds);
            Arrays.setAll(logOdds, j -> logOdds[j] - total - Math.log(ladder[j]));
            Arrays.setAll(logPeaks, k -> (blockOf == null ? Math.log(shares[k]) : 0) - 0.5 * Math.log(variances[k]));
        }

        void add(int i) {
            int size = sample.size();
            int last = row.length - 1;
            row[last] = sample.row(i, row)[size];
            for (int c = 0; c < columns.size(); c++) {
                row[size + c] = columns.get(c).of(sample, i);
            }
            double logSpread = 0;
            for (int c = 0; c < spreads.size(); c++) {
                spread[c] = spreads.get(c).of(sample, i);
                logSpread += growth[c] * spread[c] / 2;
            }
            logSpread = Math.max(-4, Math.min(4, logSpread));
            double base = logSpread == 0 ? 1 : Math.exp(logSpread);
            int first = blockOf == null ? 0 : blockOf.applyAsInt(i);
            int end = blockOf == null ? count : first + 1;
            boolean continues =
                    blockOf != null && traits.contains(Trait.SERIAL) && i > 0 && blockOf.applyAsInt(i - 1) == first;
            double raw = rho == 0 ? 0 : row[last] - Vector.dot(row, weights[first], last - 1);
            if (rho > 0) {
                double stationary = Math.sqrt(1 - rho * rho);
                for (int j = 0; j <= last; j++) {
                    double value = row[j];
                    row[j] = continues ? value - rho * previous[j] : value * stationary;
                    previous[j] = value;
                }
                logLikelihood += continues ? 0 : Math.log(stationary);
            }
            double blur = task.evidence().roundingVariance() * (1 + rho * rho);
            for (int k = first, t = 0; k < end; k++) {
                errors[k] = row[last] - Vector.dot(row, weights[k], last - 1);
                for (int j = 0; j < steps; j++) {
                    double s = base * ladder[j];
                    double error = errors[k] - skew * sds[k] * s;
                    terms[t++] = logPeaks[k] + logOdds[j] - (error * error + blur) / (2 * variances[k] * s * s);
                }
            }
            logLikelihood += LogMath.normalise(terms) - logSpread;
            residuals[i] = 0;
            squares[i] = -1;
            for (int k = first, t = 0; k < end; k++) {
                double member = 0;
                double inverse = 0;
                double precision = Double.MIN_NORMAL;
                for (int j = 0; j < steps; j++, t++) {
                    double s = base * ladder[j];
                    member += terms[t];
                    inverse += terms[t] / s;
                    precision += terms[t] / (s * s);
                    rungs += terms[t] * j;
                }
                double pull = errors[k] * precision - skew * sds[k] * inverse;
                squares[i] += (errors[k] * pull + blur * precision) / variances[k];
                residuals[i] += member * (rho == 0 ? errors[k] : raw);
                rounding[k] += blur * precision / variances[k];
                lagProducts += continues ? (lag * pull - rho * blur * precision) / variances[k] : 0;
                lagSquares += continues ? (lag * lag + blur) * precision / variances[k] : 0;
                if (blockOf == null) {
                    memberships[k][i] = member;
                }
                if (member > 1e-6) {
                    row[last - 1] = skewed ? sds[k] * inverse / precision : 0;
                    moments.get(k).add(row, precision / variances[k], member);
                    moments.get(k).addSquare(last - 1, skewed ? member - inverse * inverse / precision : 0);
                }
            }
            lag = residuals[i];
            squares[i] = Math.min(squares[i], 20) / (1 + skew * skew / 2);
            if (!spreads.isEmpty()) {
                spread[spreads.size()] = 1;
                spread[spreads.size() + 1] = squares[i];
                scoring.add(spread, 1, 1);
            }
        }
    }

    /** Returns a block's typical noise. */
    private double scale(int block) {
        return Math.sqrt(variances[block]) * Math.pow(traits.contains(Trait.SKEWED) ? 2 : 3, meanRung);
    }

    /** Returns the block that each line counts as. Free lines that are not apart describe one block's noise together. */
    int[] regimes() {
        int[] regimes = IntStream.range(0, count).toArray();
        ScaledRows few = sample.thinned(blockOf == null && count > 1 ? 200 : 1);
        for (int k = 1; k < count && blockOf == null; k++) {
            for (int l = 0; l < k; l++) {
                double level = weights[k][0] - weights[l][0];
                double tilt = 0;
                for (int row = 0; row < few.rows(); row++) {
                    tilt += Math.pow(few.residual(row, weights[l]) - few.residual(row, weights[k]) - level, 2);
                }
                double width = scale(k) + scale(l);
                if (Math.abs(level) < LEVELS_APART * width && Math.sqrt(tilt / few.rows()) < SLOPES_APART * width) {
                    int from = regimes[k];
                    int to = regimes[l];
                    Arrays.setAll(regimes, each -> regimes[each] == from ? to : regimes[each]);
                }
            }
        }
        List<Integer> distinct = Arrays.stream(regimes).distinct().boxed().toList();
        return Arrays.stream(regimes).map(distinct::indexOf).toArray();
    }

    /** Returns the probability that each of the task's free rows is in each block. */
    public double[][] memberships() {
        BlockModel all = on(task.sample());
        all.step();
        int[] regimes = regimes();
        double[][] sums =
                new double[task.sample().rows()][Arrays.stream(regimes).max().orElseThrow() + 1];
        for (int k = 0; k < count; k++) {
            for (int row = 0; row < sums.length; row++) {
                sums[row][regimes[k]] += all.memberships[k][row];
            }
        }
        return sums;
    }

    /** Returns the rows less what the blocks have in common, with long tails clipped: the rows for a better search. */
    public ScaledRows cleaned(boolean keepsTrend) {
        int size = sample.size();
        boolean keepsColumns = task.options().by().kind() == PartitionBy.Kind.TREE;
        IntPredicate common = j -> count == 1 ? task.isShared(j) : !own.test(j);
        return ScaledRows.tabulate(sample.rows(), size, (row, j) -> {
            if (j < size) {
                return common.test(j) && !keepsColumns ? 0 : sample.value(row, j);
            }
            int k = blockOf == null ? 0 : blockOf.applyAsInt(row);
            double error = residuals[row] - skew * scale(k);
            double y = sample.value(row, size)
                    - (meanRung == 0 ? 0 : Math.signum(error) * Math.max(0, Math.abs(error) - 3 * scale(k)));
            for (int c = 0; c < size; c++) {
                y -= common.test(c) ? weights[k][c] * sample.value(row, c) : 0;
            }
            for (int c = 0; c < columns.size(); c++) {
                y -= keepsTrend && trends.get(c)
                        ? 0
                        : weights[k][size + c] * columns.get(c).of(sample, row);
            }
            return y;
        });
    }
}
