package occam.core.fit.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Seeds;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.LevelEffects;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.stats.ColumnProducts.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Effects u = Zv in a family's linear predictors: one for each cluster or absorbed level and, in a series, an autoregressive one for each time.
 * Each v has variance 1. With several classes that holds of every class's own effect, so that none is special. θ holds the log
 * variance of each random effect, and then the series' log variance and atanh of each lag's correlation, and last atanh ρ for each slope that has an intercept.
 */
public final class LinkEffects {
    /** The bounds on the log variance of levels' effects on the log scale, whose sd runs from 0.01 to 10. */
    public static final double LEAST_LOG = Math.log(1e-4);

    public static final double MOST_LOG = Math.log(1e2);

    /** An sd of 100 shrinks nothing, and keeps the effect of a level with one outcome finite. */
    private static final double ABSORBED_SD = 100;

    /** A row's effects are estimated without this share of each level's rows, so up to ten rows leave one at a time. */
    private static final int FOLDS = 10;

    private final int rows;
    private final int outputs;
    private final EffectLevels factors;
    private final @Nullable Succession series;

    /** By step of the series, its first row. */
    private final int[] heads;

    /** By lag from 0 and by step, the first effect of each step that its innovation reads. */
    private final int[][] read;

    /** How many effects the series has. They come first, and effect c of level l is number l × outputs + c. */
    private final int serial;

    /** By factor, the series' last, and by row: the number of its level's first effect. */
    private final int[][] firsts;

    private final EffectSystem system;

    /** Takes a series whose rows may share a time, if there is one. */
    public LinkEffects(
            Dataset data, int outputs, List<String> absorbed, RandomEffects shared, Optional<Succession> times) {
        this.rows = data.size();
        this.outputs = outputs;
        factors = new EffectLevels(data, absorbed, shared);
        series = times.orElse(null);
        Groups steps = series == null ? new Groups(new int[0], 0) : series.steps(factors.size > 0);
        heads = new int[steps.count()];
        for (int i = 0; series != null && i < rows; i++) {
            if (series.lags[i] != 0) {
                heads[steps.ofRow[i]] = i;
            }
        }
        read = times.stream()
                .flatMap(own -> Arrays.stream(own.read))
                .map(earlier -> Arrays.stream(heads)
                        .map(head -> steps.ofRow[earlier[head]] * outputs)
                        .toArray())
                .toArray(int[][]::new);
        serial = steps.count() * outputs;
        firsts = Stream.concat(
                        factors.levels(i -> i)
                                .map(levels -> Arrays.stream(levels).map(level -> serial + level * outputs)),
                        times.stream().map(any -> Arrays.stream(steps.ofRow).map(step -> step * outputs)))
                .map(IntStream::toArray)
                .toArray(int[][]::new);
        // The system's rows are the data's, and then the series' innovations.
        int[][] slots = new int[Math.max(read.length, firsts.length)][];
        for (int slot = 0; slot < slots.length; slot++) {
            slots[slot] = Arrays.copyOf(firsts[slot % firsts.length], rows + heads.length);
            if (series != null) {
                System.arraycopy(read[slot < read.length ? slot : 0], 0, slots[slot], rows, heads.length);
            }
        }
        system = new EffectSystem(
                serial + factors.size * outputs,
                series == null ? factors.leading() * outputs : serial,
                outputs,
                slots,
                absorbed.isEmpty() ? EffectSystem.QUICK : EffectSystem.PATIENT);
        if (!system.isFactored() && !absorbed.isEmpty()) {
            throw new InvalidInputException(
                    "The levels of %s cross too freely to give each an effect. Leave one out.",
                    Words.quoted(factors.all.stream()
                            .map(EffectLevels.Factor::column)
                            .toList()));
        }
    }

    /** Returns the columns with random effects, in the order of θ. */
    public List<String> randomColumns() {
        return factors.varying().stream().map(EffectLevels.Factor::column).toList();
    }

    EffectSystem system() {
        return system;
    }

    /** Returns whether each {@link Posterior} takes some milliseconds, and far longer than solving with it does. */
    public boolean isSlow() {
        return system.isFactored() && system.isSlow();
    }

    /** Returns how many effects there are. */
    public int size() {
        return system.size;
    }

    /** Returns the entries of θ, where they start. */
    public List<Hyperparameter> hyperparameters() {
        List<Hyperparameter> all = new ArrayList<>();
        factors.varying()
                .forEach(factor -> all.add(new Hyperparameter("sd " + factor.name(), LEAST_LOG, -1, MOST_LOG)));
        // A second lag changes what suits the first, so it has other names, under which nothing is held.
        if (series != null && series.depth() > 1) {
            all.add(new Hyperparameter("smooth sd", LEAST_LOG, 0, MOST_LOG));
            all.add(new Hyperparameter("smooth rho", 0, 3, series.limit(1)));
            all.add(new Hyperparameter("partial", -series.limit(2), -1, 0));
        } else if (series != null) {
            all.add(new Hyperparameter("sd", LEAST_LOG, -1, MOST_LOG));
            all.add(new Hyperparameter("rho", 0, 1.2, series.limit(1)));
        }
        factors.correlated.forEach(pair ->
                all.add(new Hyperparameter("rho " + factors.all.get(pair[1]).name(), -3, 0, 3)));
        return all;
    }

    /** Returns the effects' sds on the log scale, and their correlations, by name. */
    public Map<String, Double> describe(double[] theta) {
        Map<String, Double> described = new LinkedHashMap<>();
        loadings(theta)
                .describe(1)
                .forEach((name, value) -> described.put(theta.length == 1 && !name.contains("/") ? "sd" : name, value));
        if (series != null) {
            described.putAll(SerialNoise.named(correlations(theta)));
            described.put("sd", Math.exp(theta[factors.varying().size()] / 2));
        }
        return described;
    }

    private double[] correlations(double[] theta) {
        return Dense.tabulate(
                read.length - 1, j -> Math.tanh(theta[factors.varying().size() + 1 + j]));
    }

    private Loadings loadings(double[] theta) {
        return new Loadings(
                factors, ABSORBED_SD, Dense.tabulate(factors.varying().size(), r -> Math.exp(theta[r] / 2)), theta);
    }

    /** The effects under one θ. Arrays of rows are by output and then by row. It is safe to share between threads. */
    public final class Prior {
        private final Loadings given;

        /** By slot and row of the system. */
        private final double[][] loadings;

        /** By lag and step of the series, the factors of the steps that its innovation reads. */
        private final double[][] innovations = new double[Math.max(1, read.length)][heads.length];

        public Prior(double[] theta) {
            int own = factors.varying().size();
            given = loadings(theta);
            double[][] byRow = given.byRow(Dense.ones(rows));
            loadings = new double[Math.max(read.length, firsts.length)][rows + heads.length];
            for (int f = 0; f < byRow.length; f++) {
                System.arraycopy(byRow[f], 0, loadings[f], 0, rows);
            }
            if (series != null) {
                Arrays.fill(loadings[byRow.length], 0, rows, Math.exp(theta[own] / 2));
                double[][] filter = series.filter(Autoregression.of(correlations(theta)));
                for (int lag = 0; lag < filter.length; lag++) {
                    innovations[lag] = Dense.picked(filter[lag], heads);
                    System.arraycopy(innovations[lag], 0, loadings[lag], rows, heads.length);
                }
            }
        }

        /** Returns η + Zv. */
        public double[][] added(double[][] links, double[] effects) {
            double[][] sum = Dense.copy(links);
            for (int f = 0; f < firsts.length; f++) {
                int[] first = firsts[f];
                double[] loading = loadings[f];
                for (int c = 0; c < outputs; c++) {
                    for (int i = 0; i < rows; i++) {
                        sum[c][i] += loading[i] * effects[first[i] + c];
                    }
                }
            }
            return sum;
        }

        /** Returns Zᵀ times these values. */
        public double[] sums(double[][] values) {
            double[] sums = new double[size()];
            for (int f = 0; f < firsts.length; f++) {
                int[] first = firsts[f];
                double[] loading = loadings[f];
                for (int c = 0; c < outputs; c++) {
                    for (int i = 0; i < rows; i++) {
                        sums[first[i] + c] += loading[i] * values[c][i];
                    }
                }
            }
            return sums;
        }

        /** Returns Λv, where Λ is the precision of the effects. */
        public double[] pull(double[] effects) {
            double[] pull = effects.clone();
            Arrays.fill(pull, 0, serial, 0);
            for (int at = 0; at < serial; at++) {
                double innovation = innovation(effects, at);
                for (int lag = 0, step = at / outputs; lag < read.length; lag++) {
                    pull[read[lag][step] + at % outputs] += innovations[lag][step] * innovation;
                }
            }
            for (int first = 0; outputs > 1 && first < pull.length; first += outputs) {
                double sum = 0;
                for (int at = first; at < first + outputs; at++) {
                    sum += pull[at];
                }
                for (int at = first; at < first + outputs; at++) {
                    pull[at] += Dense.acrossOutputs(1, 0, outputs) * sum;
                }
            }
            return pull;
        }

        /**
         * Returns the shape of a Gaussian noise that is these effects and errors of these precisions, over a total variance. A column v leaves
         * the effects u and the residual r, and vᵀBv = total (rᵀWr + uᵀΛu).
         */
        Shape shape(double[] precisions, double total) {
            Posterior posterior = under(new double[][] {precisions}, Execution.SERIAL);
            double[] roots = Arrays.stream(precisions).map(Math::sqrt).toArray();
            double logDeterminant = rows * Math.log(total)
                    + Dense.logProduct(precisions)
                    + 2 * posterior.logOccam().getAsDouble();
            return new Shape(logDeterminant, column -> {
                double[] effects = posterior.solve().apply(posterior.loadings().apply(column)[0]);
                double[] left = Dense.minus(column, added(new double[1][rows], effects)[0]);
                double[] white = Arrays.copyOf(Dense.multiply(left, left, roots), rows + effects.length);
                for (int at = 0; at < effects.length; at++) {
                    white[rows + at] = at < serial ? innovation(effects, at) : effects[at];
                }
                return Dense.scale(white, Math.sqrt(total));
            });
        }

        private double innovation(double[] effects, int at) {
            double sum = 0;
            for (int lag = 0, step = at / outputs; lag < read.length; lag++) {
                sum += innovations[lag][step] * effects[read[lag][step] + at % outputs];
            }
            return sum;
        }

        /** Factors ZᵀWZ + Λ, given each row's W as a packed lower triangle. */
        public Posterior under(double[][] curvature, Execution execution) {
            double[][] metric = new double[outputs * outputs][];
            for (int c = 0; c < outputs; c++) {
                for (int d = 0; d <= c; d++) {
                    double[] entries = Arrays.copyOf(curvature[Dense.pair(c, d)], rows + heads.length);
                    Arrays.fill(entries, rows, entries.length, Dense.acrossOutputs(c, d, outputs));
                    metric[c * outputs + d] = entries;
                    metric[d * outputs + c] = entries;
                }
            }
            EffectSystem.Solver solver =
                    system.new Solver(loadings, metric, level -> level >= serial, new BitSet(), false, execution);
            double ofRuns = outputs == 1 ? 0 : Math.log(outputs + 1) * size() / outputs;
            return new Posterior(
                    solver::solve,
                    solver::loadings,
                    solver::between,
                    () -> outputs * Dense.logProduct(innovations[0]) - (ofRuns + solver.logDeterminant()) / 2);
        }

        /** Returns each column's effects, but for smooth ones, where any numbers with slopes are at their means, given their peak and the rows' slopes there. One Newton step takes a fold's rows out. */
        public List<LevelEffects> found(double[] peak, double[][] gradient, double[][] curvature) {
            if (factors.all.isEmpty()) {
                return List.of();
            }
            int[] folds = folds();
            double[][] without = new double[FOLDS][];
            for (int k = 0; k < FOLDS; k++) {
                int fold = k;
                double[] lost = sums(Dense.tabulate(outputs, rows, (c, i) -> folds[i] == fold ? gradient[c][i] : 0));
                Posterior rest = under(
                        Dense.tabulate(curvature.length, rows, (pair, i) -> folds[i] == fold ? 0 : curvature[pair][i]),
                        Execution.SERIAL);
                double[] moved = peak.clone();
                Dense.addScaled(moved, -1, rest.solve().apply(lost), moved.length);
                without[k] = moved;
            }
            return factors.all.stream()
                    .filter(factor -> factor.slope() == null && factor.piece() == null && !factor.isNugget())
                    .map(factor -> new LevelEffects(
                            factor.column(),
                            factor.levels().values,
                            Dense.tabulate(
                                    outputs,
                                    factor.levels().count(),
                                    (c, level) -> given.level(factors.all.indexOf(factor))
                                            * peak[serial + (factor.first() + level) * outputs + c]),
                            Dense.tabulate(
                                    outputs,
                                    rows,
                                    (c, i) -> given.level(factors.all.indexOf(factor))
                                            * without[folds[i]][serial + factor.levelOf(i) * outputs + c])))
                    .toList();
        }

        /** Returns the effects on a Gaussian target's residuals, whose own variance is one over these weights. */
        public List<LevelEffects> found(double[] residuals, double[] weights) {
            double[][] curvature = {weights};
            double[][] gradient = Dense.tabulate(1, rows, (c, i) -> weights[i] * residuals[i]);
            double[] peak = under(curvature, Execution.SERIAL).solve().apply(sums(gradient));
            double[] fitted = added(new double[1][rows], peak)[0];
            return found(peak, Dense.tabulate(1, rows, (c, i) -> gradient[0][i] - weights[i] * fitted[i]), curvature);
        }

        /** Deals out the rows of each level of the largest factor, from a fold of its own so that no other factor lines up with them. */
        private int[] folds() {
            Groups levels = factors.all.get(0).levels();
            int[] next = IntStream.range(0, levels.count())
                    .map(level -> Math.floorMod(Seeds.derive(0, level), FOLDS))
                    .toArray();
            return Arrays.stream(levels.ofRow)
                    .map(level -> next[level]++ % FOLDS)
                    .toArray();
        }
    }

    /**
     * The curvature S = ZᵀWZ + Λ of the effects' posterior.
     *
     * @param solve multiplies by S⁻¹
     * @param loadings gives for each output ZᵀW times a column that acts on it
     * @param between gives BᵀS⁻¹B for the columns of a B, given whether all its entries are wanted
     * @param logOccam gives ½ log |Λ| − ½ log |S|
     */
    public record Posterior(
            UnaryOperator<double[]> solve,
            Function<double[], double[][]> loadings,
            BiFunction<double[][], Boolean, Matrix.Entries> between,
            DoubleSupplier logOccam) {}
}
