package occam.core.fit.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.linalg.Dense;
import occam.core.linalg.Kernels;
import occam.core.linalg.Matrix;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;

/**
 * The normal equations (ZᵀWZ + Λ)u = b of the effects of many levels. Z has a few entries in each row, and Λ is 1 for a random level and 0 for an absorbed one.
 * With several classes each entry stands for a run of levels, one for each output. A row's W is then a matrix, and so is a run's Λ: see {@link Dense#acrossOutputs}.
 * Levels are eliminated in order by a sparse LDLᵀ, which is linear in the rows
 * when those of the largest factor come first and the others are few or nested. If elimination would fill the matrix in,
 * the leading levels are factored apart from the rest, which are {@link CrossedLevels}. The pattern is analysed once, for every shape of the noise.
 */
final class EffectSystem {
    /** The multiplications that a factor may cost, besides a few for each row: about a second. */
    static final long PATIENT = 1_000_000_000;

    /** The same for random effects that nobody asked for, or that are factored at every step of a fit. */
    static final long QUICK = 2_000_000;

    /** Iteration costs about so many times what it takes to form the matrix, so any factor may too. */
    private static final long FORMINGS = 100;
    /** Iteration also goes so many times through the factor of the last levels. */
    private static final long ITERATIONS = 2000;

    /** A dense factor does so many multiplications in the time that a sparse one takes for one, if it has this many levels. */
    private static final int DENSE_SPEED = 8;

    private static final int LEAST_DENSE = 128;

    /** This share of the diagonal outweighs what rounding takes from it, so that the dense part stays positive definite. */
    private static final double JITTER = 1e-14;

    /** With unit entries a pivot is a conductance, far above this unless it is the rounding of zero. */
    private static final double NO_PIVOT = 1e-6;

    private static final int LEAST_TOGETHER = 8;

    /** So many levels of all the columns stay in the cache. */
    private static final int PANEL = 128;
    /** A saved model keeps a factor of up to this many entries, and otherwise the diagonal alone. */
    private static final int MOST_SAVED = 50_000;

    final int size;
    private final int outputs;

    /** By slot and row, the first level of an entry of Z. */
    private final int[][] levels;
    /** By run of levels, its entries as row × slots + slot. */
    private final int[][] entries;

    private final int[] parents;

    /** The W of rows that are white already. */
    private final double[] ones;
    /** By level, the later ones in its column of L. */
    private final int[][] below;

    /** By level, the earlier ones in its row of L, each before its parent. */
    private final int[][] before;

    /** The first of the last levels, which elimination links so closely that they are factored as a dense matrix. */
    private final int dense;

    /** The first level that is solved by iteration. */
    private final int cut;

    /** By level, the earlier ones that share a row with it, in order. */
    private final int[][] neighbours;

    /** Factors all the levels together if that takes no more than so much work. */
    EffectSystem(int size, int leading, int outputs, int[][] levels, long mostWork) {
        this.size = size;
        this.outputs = outputs;
        this.levels = levels;
        ones = Dense.ones(levels[0].length);
        int[] counts = new int[size / outputs];
        for (int[] slot : levels) {
            for (int level : slot) {
                counts[level / outputs]++;
            }
        }
        entries = Arrays.stream(counts).mapToObj(int[]::new).toArray(int[][]::new);
        for (int entry = levels[0].length * levels.length - 1; entry >= 0; entry--) {
            int run = levels[entry % levels.length][entry / levels.length] / outputs;
            entries[run][--counts[run]] = entry;
        }
        int[] marks = new int[size];
        Arrays.fill(marks, -1);
        neighbours =
                IntStream.range(0, size).mapToObj(k -> neighbours(k, marks)).toArray(int[][]::new);
        parents = new int[size];
        before = new int[size][0];
        long allowed = allowed(mostWork) + (mostWork == QUICK ? preconditioning(leading) : 0);
        // Absorbed levels may be dependent, so a factor that is waited for cannot count on being dense.
        Optional<int[][]> tried = pattern(k -> 0, (mostWork > QUICK ? 1 : DENSE_SPEED) * allowed);
        int from = tried.map(all -> denseFrom(all, leading)).orElse(size);
        Optional<int[][]> whole = tried.filter(all -> mostWork > QUICK || work(all, from) <= allowed);
        dense = whole.isPresent() ? from : size;
        Optional<int[][]> apart =
                whole.or(() -> apart(leading)).or(() -> pattern(k -> k < leading ? 0 : k, allowed(QUICK)));
        below = apart.or(() -> pattern(k -> k, allowed(0))).orElseThrow();
        cut = whole.isPresent() ? size : apart.isPresent() ? leading : 0;
    }

    /** Returns what iteration would spend on the factor of the last levels, where a dense one might be worth that. */
    private long preconditioning(int leading) {
        if (denseWork(leading) <= QUICK || denseWork(leading) >= PATIENT) {
            return 0;
        }
        return apart(leading).stream()
                .flatMap(all -> Arrays.stream(all, leading, size))
                .mapToLong(column -> ITERATIONS * column.length)
                .sum();
    }

    /** Returns the pattern of the leading levels' factor and that of the rest, which would precondition iteration. */
    private Optional<int[][]> apart(int leading) {
        return pattern(k -> k < leading ? 0 : leading, allowed(QUICK));
    }

    private long allowed(long work) {
        return work + FORMINGS * levels.length * levels.length * outputs * outputs * outputs * levels[0].length;
    }

    /** Returns the level, not before a given one, from which a dense factor saves the most. */
    private int denseFrom(int[][] columns, int least) {
        int best = size;
        double most = 0;
        double sparse = 0;
        for (int j = size - 1; j >= least; j--) {
            sparse += Math.pow(columns[j].length, 2) / 2;
            if (size - j >= LEAST_DENSE && sparse - denseWork(j) > most) {
                most = sparse - denseWork(j);
                best = j;
            }
        }
        return best;
    }

    private double denseWork(int from) {
        return Math.pow(size - from, 3) / 6 / DENSE_SPEED;
    }

    private double work(int[][] columns, int from) {
        return denseWork(from)
                + Arrays.stream(columns, 0, from)
                        .mapToDouble(column -> Math.pow(column.length, 2) / 2)
                        .sum();
    }

    private int[] neighbours(int k, int[] marks) {
        IntStream.Builder found = IntStream.builder();
        for (int entry : entries[k / outputs]) {
            for (int[] slot : levels) {
                int first = slot[entry / levels.length];
                for (int j = first; j < Math.min(k, first + outputs) && marks[j] != k; j++) {
                    marks[j] = k;
                    found.add(j);
                }
            }
        }
        return found.build().sorted().toArray();
    }

    /** Returns whether each solver takes some milliseconds. */
    boolean isSlow() {
        return !isFactored() || work(below, dense) + (double) allowed(0) / FORMINGS > QUICK / 2.0;
    }

    boolean isFactored() {
        return cut == size;
    }

    /** Returns the pattern of a factor that links each level to none before a given one, unless it is too costly. */
    private Optional<int[][]> pattern(IntUnaryOperator first, long mostWork) {
        Arrays.fill(parents, -1);
        int[] counts = new int[size];
        int[] marks = new int[size];
        int[] stack = new int[size];
        long work = 0;
        for (int k = 0; k < size; k++) {
            for (int top = reach(k, first.applyAsInt(k), marks, stack); top < size; top++) {
                work += ++counts[stack[top]];
            }
            if (work > mostWork) {
                return Optional.empty();
            }
        }
        int[][] columns = Arrays.stream(counts).mapToObj(int[]::new).toArray(int[][]::new);
        Arrays.fill(counts, 0);
        for (int k = 0; k < size; k++) {
            before[k] = Arrays.copyOfRange(stack, reach(k, first.applyAsInt(k), marks, stack), size);
            for (int j : before[k]) {
                columns[j][counts[j]++] = k;
            }
        }
        return Optional.of(columns);
    }

    /** Stacks the levels in row k of L from the index returned, each before its parent. The first pass grows that tree. */
    private int reach(int k, int first, int[] marks, int[] stack) {
        int top = size;
        marks[k] = k;
        for (int neighbour : neighbours[k]) {
            int length = 0;
            for (int j = neighbour; j >= first && marks[j] != k; j = parents[j]) {
                if (parents[j] < 0) {
                    parents[j] = k;
                }
                marks[j] = k;
                stack[length++] = j;
            }
            while (length > 0) {
                stack[--top] = stack[--length];
            }
        }
        return top;
    }

    /** The system with these entries of Z. It is safe to share between threads. */
    final class Solver {
        private final double[][] values;

        /** Entry c × outputs + d of W, by row. */
        private final double[][] metric;

        private final Optional<CrossedLevels> crossed;
        private final double[] diagonal = new double[size];

        private final SparseFactor factor;
        private final Execution execution;

        /**
         * Factors the system with W = 1.
         *
         * @param redundant the levels to hold at zero, since earlier ones span them
         * @param finds whether to look for more of those and add them, which needs entries of 0 and 1
         */
        Solver(double[][] values, IntPredicate random, BitSet redundant, boolean finds) {
            this(values, new double[][] {ones}, random, redundant, finds, Execution.SERIAL);
        }

        Solver(
                double[][] values,
                double[][] metric,
                IntPredicate random,
                BitSet redundant,
                boolean finds,
                Execution execution) {
            this.execution = execution;
            this.values = values;
            this.metric = metric;

            double[][] unfactored = new double[size][];
            double[] inversePivots = new double[size];
            double[][] lower = Arrays.stream(below)
                    .map(column -> new double[column.length])
                    .toArray(double[][]::new);
            double[] row = new double[size];
            int[] filled = new int[size];
            // The levels of one factor share no rows, and a pass in the rows' order spares the cache.
            double[] alone = levels.length * outputs == 1 ? loadings(values[0])[0] : null;
            int from = IntStream.range(dense, size).allMatch(random) ? dense : size;
            double[][] last = new double[size - from][];
            for (int k = 0; k < size; k++) {
                for (int c = k % outputs, d = 0; d <= c && random.test(k); d++) {
                    row[k - c + d] = Dense.acrossOutputs(c, d, outputs);
                }
                if (alone == null) {
                    gather(k, row);
                } else {
                    row[k] += alone[k];
                }
                diagonal[k] = row[k];
                double pivot = row[k];
                if (k >= cut) {
                    unfactored[k] = Dense.picked(row, neighbours[k]);
                }
                for (int j : before[k]) {
                    if (j >= from) {
                        continue;
                    }
                    double product = row[j];
                    row[j] = 0;

                    SparseFactor.subtract(row, product, below[j], lower[j], filled[j]);
                    lower[j][filled[j]++] = product * inversePivots[j];
                    pivot -= product * product * inversePivots[j];
                }
                if (k >= from) {
                    row[k] = pivot + JITTER * diagonal[k];
                    last[k - from] = Arrays.copyOfRange(row, from, k + 1);
                    Arrays.fill(row, from, k, 0);
                }
                row[k] = 0;
                for (int j : neighbours[k]) {
                    row[j] = 0;
                }
                if (finds && pivot < NO_PIVOT + 1e-9 * diagonal[k]) {
                    redundant.set(k);
                }
                inversePivots[k] = redundant.get(k)
                        ? 0
                        : 1 / Math.max(pivot, random.test(k) ? 1.0 / outputs : Rounding.CONSTANT * diagonal[k]);
            }
            factor = new SparseFactor(below, lower, inversePivots);
            factor.finish(last, execution);
            crossed = isFactored()
                    ? Optional.empty()
                    : Optional.of(new CrossedLevels(
                            cut,
                            size,
                            neighbours,
                            unfactored,
                            diagonal,
                            factor,
                            IntStream.range(cut, size).allMatch(random)));
        }

        /** Returns the same system with other levels held at zero. */
        Solver holding(BitSet held, IntPredicate random) {
            return new Solver(values, metric, random, held, false, execution);
        }

        /** Adds row k of ZᵀWZ, up to the diagonal. */
        private void gather(int k, double[] row) {
            int at = k % outputs * outputs;
            for (int entry : entries[k / outputs]) {
                int i = entry / levels.length;

                double own = values[entry - i * levels.length][i];
                for (int slot = 0; own != 0 && slot < levels.length; slot++) {
                    int first = levels[slot][i];
                    double both = own * values[slot][i];
                    for (int d = 0; d < outputs && first + d <= k; d++) {
                        row[first + d] += both * metric[at + d][i];
                    }
                }
            }
        }

        /** Returns for each output ZᵀW times a column that acts on it alone. The column may lack the last rows. */
        double[][] loadings(double[] column) {
            int[] rows = new int[column.length];
            int count = 0;
            for (int i = 0; i < column.length; i++) {
                rows[count] = i;
                count += column[i] == 0 ? 0 : 1;
            }
            double[][] loadings = new double[outputs][size];
            for (int slot = 0; slot < levels.length; slot++) {
                for (int pair = 0; pair < metric.length; pair++) {
                    addLoadings(loadings[pair / outputs], pair % outputs, slot, metric[pair], column, rows, count);
                }
            }
            return loadings;
        }

        private void addLoadings(
                double[] sums, int output, int slot, double[] weights, double[] column, int[] rows, int count) {
            int[] firsts = levels[slot];
            double[] own = values[slot];
            for (int r = 0; r < count; r++) {
                int i = rows[r];
                sums[firsts[i] + output] += own[i] * column[i] * weights[i];
            }
        }

        /** Returns log |ZᵀWZ + Λ| without the redundant levels. The overlaps of levels that are not factored are estimated if those are random, and otherwise left out. */
        double logDeterminant() {
            return crossed.map(CrossedLevels::logDeterminant).orElse(0.0)
                    - Dense.logProduct(
                            Dense.tabulate(size, k -> factor.inversePivots()[k] == 0 ? 1 : factor.inversePivots()[k]));
        }

        /** Returns the effects u that fit a column best, and leaves in it the residual. */
        double[] remove(double[] column) {
            double[] effects = solve(loadings(column)[0]);
            add(column, -1, effects);
            return effects;
        }

        /** Adds a multiple of Zu to a column. */
        double[] add(double[] column, double factor, double[] effects) {
            for (int slot = 0; slot < levels.length; slot++) {
                for (int i = 0; i < column.length; i++) {
                    column[i] += factor * values[slot][i] * effects[levels[slot][i]];
                }
            }
            return column;
        }

        /** Returns (ZᵀWZ + Λ)⁻¹b. */
        double[] solve(double[] b) {
            return crossed.isPresent() ? iterate(b)[0] : factor.solve(b);
        }

        /** Returns Bᵀ(ZᵀWZ + Λ)⁻¹B for these columns of B. If all its entries are wanted, they go through L⁻¹ side by side, in loops that vectorise. */
        Matrix.Entries between(double[][] columns, boolean whole) {
            int count = columns.length;
            boolean together = whole && count >= LEAST_TOGETHER;
            if (!isFactored() || !together) {
                double[][] solved = together
                        ? iterate(columns)
                        : Arrays.stream(columns).map(this::solve).toArray(double[][]::new);
                return (a, b) -> Vector.dot(columns[a], solved[b], size);
            }
            double[][] rows = new double[size + Math.floorMod(-size, 4)][count];
            int shares = execution
                    .forWork(count * (DENSE_SPEED * (double) size + Math.pow(size - dense, 2)))
                    .threads();
            execution.forEach(shares, share -> {
                int first = share * count / shares;
                double[][] own =
                        Dense.transpose(Arrays.copyOfRange(columns, first, (share + 1) * count / shares), size);
                factor.forward(own, 0, size);
                for (int j = 0; j < size; j++) {
                    System.arraycopy(
                            Dense.scale(own[j], Math.sqrt(factor.inversePivots()[j])),
                            0,
                            rows[j],
                            first,
                            own[j].length);
                }
            });
            double[][] products = Dense.triangle(count);
            Kernels.addProducts(
                    products,
                    IntStream.iterate(0, from -> from < size, from -> from + PANEL)
                            .mapToObj(from -> Arrays.copyOfRange(rows, from, Math.min(rows.length, from + PANEL)))
                            .toList(),
                    execution);
            return (a, b) -> products[Math.max(a, b)][Math.min(a, b)];
        }

        private double[][] iterate(double[]... columns) {
            return Dense.transpose(crossed.orElseThrow().solve(Dense.transpose(columns, size)), columns.length);
        }

        /** Returns zᵢᵀ(ZᵀWZ + Λ)⁻¹zᵢ  for each row. */
        double[] leverages() {
            Matrix.Entries inverse = factor.inverse();
            double[] leverages = new double[levels[0].length];
            for (int a = 0; a < levels.length; a++) {
                for (int b = 0; b < levels.length; b++) {
                    for (int i = 0; i < leverages.length; i++) {
                        leverages[i] += values[a][i] * values[b][i] * inverse.get(levels[a][i], levels[b][i]);
                    }
                }
            }
            return leverages;
        }

        /** Returns a level's variance if all the others were known. */
        double varianceAlone(int level) {
            return 1 / diagonal[level];
        }

        JointLaw.Covariance saved() {
            if (!isFactored()
                    || Arrays.stream(below).mapToLong(column -> column.length).sum() > MOST_SAVED) {
                return new JointLaw.Covariance(
                        Vector.tabulate(size, this::varianceAlone), List.of(), List.of(), Vector.of());
            }
            List<Integer> ends = new ArrayList<>();
            List<Integer> rows = new ArrayList<>();
            for (int[] column : below) {
                Arrays.stream(column).forEach(rows::add);
                ends.add(rows.size());
            }
            return new JointLaw.Covariance(
                    Vector.of(factor.inversePivots()),
                    ends,
                    rows,
                    Vector.of(Arrays.stream(factor.lower())
                            .flatMapToDouble(Arrays::stream)
                            .toArray()));
        }
    }
}
