package occam.selection.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.LineSearch;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.predict.ErrorLaw;
import occam.core.probability.Ramp;
import occam.core.probability.StudentT;

/**
 * The logarithm of some errors' size, as a sum of quadratics in the normal scores of some values, which no change of their units or skew
 * can move. Each is shrunk by its evidence, and is absent where chance explains it.
 */
public final class ErrorSize {
    /** The rows that it is worth fitting to. */
    public static final int MOST_ROWS = 5000;

    /** Chance gives a quadratic this chi-square once in a hundred tables. Each of N columns needs 2 log N more. */
    private static final double CHANCE = 9.2;

    /** The columns that are fitted together, or named of many. */
    public static final int MOST_COLUMNS = 6;

    private static final int MOST_ALONE = 60;
    private static final int MOST_SWEEPS = 12;

    /** A sweep that moves the log sizes by less than this, in root mean square, is the last. */
    private static final double STILL = 0.01;

    /** A column needs this many rows off its commonest value, or a rare flag's few errors would set a variance. */
    private static final int LEAST_ROWS = 10;

    /** One error counts for at most so many times its expected size. */
    private static final double MOST_RATIO = 8;

    private static final StudentT NORMAL = StudentT.normal(0, 1);
    private static final double[] SCORES = LineSearch.grid(-3, 3, 9);

    private final double[] residuals;
    private final double trust;
    private final double[] logScales;
    private final List<Quadratic> parts = new ArrayList<>();

    /** Starts from one size for all rows. Every part is shrunk by {@code trust} as well. */
    public ErrorSize(double[] residuals, double trust) {
        this.residuals = residuals;
        this.trust = trust;
        this.logScales = new double[residuals.length];
    }

    /** Adds a part along some values, which later ones may still change. */
    public Quadratic along(double[] values) {
        Quadratic part = new Quadratic(-1, values, CHANCE);
        fit(List.of(part));
        return part;
    }

    /** Adds the parts of the columns that have any, and returns them, the clearest first. */
    public List<ErrorLaw.Along> along(Dataset rows, int[] columns, Execution execution) {
        // A column must pass chance alone, and then needs less beside the others.
        List<Quadratic> tried = clearest(
                        rows, columns, 2 * MOST_COLUMNS, CHANCE + 2 * Math.log(columns.length), execution)
                .limit(MOST_COLUMNS)
                .toList();
        fit(tried);
        return tried.stream().filter(Quadratic::isUsed).map(Quadratic::along).toList();
    }

    /** Returns the part that each of many columns would have alone, the clearest first. None is added. */
    public List<ErrorLaw.Along> alone(Dataset rows, int[] columns, Execution execution) {
        return clearest(rows, columns, MOST_ALONE, CHANCE / 2, execution)
                .map(each -> {
                    System.arraycopy(each.unshrunk, 0, each.weights, 0, 2);
                    return each.along();
                })
                .toList();
    }

    /** Bins of the rows pick so many to be tried. Names settle a tie, and not their order. */
    private Stream<Quadratic> clearest(Dataset rows, int[] columns, int most, double chance, Execution execution) {
        double[] left = excess();
        return execution
                .map(columns.length, j -> Map.entry(columns[j], between(Groups.binned(rows.column(columns[j])), left)))
                .stream()
                .filter(each -> each.getValue() > chance / 2)
                .sorted(Map.Entry.<Integer, Double>comparingByValue()
                        .reversed()
                        .thenComparing(each -> rows.layout().columns().get(each.getKey())))
                .limit(most)
                .map(each -> new Quadratic(each.getKey(), rows.column(each.getKey()), CHANCE / 2))
                .filter(each -> each.step(left) > 0 && each.chiSquared > chance)
                .sorted(Comparator.comparingDouble(each -> -each.chiSquared));
    }

    /** Returns the chi-square of some values' sums in bins. */
    private static double between(Groups bins, double[] values) {
        return values.length - bins.largest() < LEAST_ROWS
                ? 0
                : explained(bins, bins.sums(values)) * values.length / Dense.squares(values);
    }

    /** Returns the sum of squares that the bins' means explain, given their sums. */
    static double explained(Groups bins, double[] sums) {
        return IntStream.range(0, sums.length)
                .mapToDouble(bin -> sums[bin] * sums[bin] / Math.max(1, bins.sizes[bin]))
                .sum();
    }

    /** Returns each error over its size. The sizes have a geometric mean of 1. */
    public double[] standardised() {
        return Dense.tabulate(residuals.length, i -> residuals[i] * Math.exp(-logScales[i]));
    }

    /** Fisher scoring of log E|r|, one quadratic at a time. */
    private void fit(List<Quadratic> more) {
        parts.addAll(more);
        for (int sweep = 0; sweep < MOST_SWEEPS && !more.isEmpty(); sweep++) {
            double[] before = logScales.clone();
            parts.forEach(part -> part.move(part.step(excess())));
            if (Dense.squares(Dense.minus(logScales, before)) < STILL * STILL * before.length) {
                return;
            }
        }
    }

    /** Returns each error's size over that expected, less 1. */
    private double[] excess() {
        double[] sizes = standardised();
        Arrays.setAll(sizes, i -> Math.abs(sizes[i]));
        double mean = Vector.mean(sizes);
        Arrays.setAll(sizes, i -> Math.min(MOST_RATIO, sizes[i] / mean) - 1);
        return sizes;
    }

    /** Returns the share of an estimate that is kept, which rises smoothly from 0 once its statistic passes that of chance. */
    public static double kept(double statistic, double chance) {
        return Math.max(0, 1 - Math.pow(chance / statistic, 2));
    }

    /** A quadratic in the normal score of some values, which is straight between a few of their quantiles. */
    public final class Quadratic {
        private final int column;
        private final double chance;
        private final Vector knots;

        /** Orthonormal over the rows, with their values at the knots after those. */
        private final List<double[]> basis = new ArrayList<>();

        private final double[] weights = new double[2];
        private final double[] unshrunk = new double[2];
        private double chiSquared;

        Quadratic(int column, double[] x, double chance) {
            this.column = column;
            this.chance = chance;
            double[] sorted = x.clone();
            Arrays.sort(sorted);
            Groups tied = new Groups(Arrays.stream(SCORES)
                    // Counting from both ends gives −x the knots of x.
                    .map(z -> sorted[(int) (NORMAL.cumulative(z) * x.length)] / 2
                            + sorted[x.length - 1 - (int) (NORMAL.cumulative(-z) * x.length)] / 2)
                    .toArray());
            knots = Vector.of(tied.values);
            for (int power = 1; power < Math.min(3, knots.size()); power++) {
                int degree = power;
                Ramp ramp = new Ramp(knots, Vector.of(tied.means(k -> Math.pow(SCORES[k], degree))));
                double[] values = Dense.tabulate(
                        x.length + knots.size(),
                        i -> i < x.length ? ramp.at(x[i]) : ramp.values().get(i - x.length));
                double mean = Arrays.stream(values, 0, x.length).average().orElseThrow();
                Arrays.setAll(values, i -> values[i] - mean);
                basis.forEach(
                        other -> Dense.addScaled(values, -Vector.dot(values, other, x.length), other, values.length));
                double squares = Vector.dot(values, values, x.length);
                if (squares > Rounding.PRODUCTS * x.length) {
                    basis.add(Dense.scale(values, 1 / Math.sqrt(squares)));
                }
            }
        }

        /** Finds the weights that would explain these too, and returns the share of them to keep. */
        double step(double[] excess) {
            for (int b = 0; b < basis.size(); b++) {
                unshrunk[b] = weights[b] + Vector.dot(basis.get(b), excess, excess.length);
            }
            chiSquared = Vector.dot(unshrunk, unshrunk, 2) * excess.length / Dense.squares(excess);
            return chiSquared > chance ? trust * kept(chiSquared, chance) : 0;
        }

        void move(double share) {
            for (int b = 0; b < basis.size(); b++) {
                Dense.addScaled(logScales, share * unshrunk[b] - weights[b], basis.get(b), logScales.length);
                weights[b] = share * unshrunk[b];
            }
        }

        /** Returns whether the evidence has left any of it. */
        public boolean isUsed() {
            return weights[0] != 0 || weights[1] != 0;
        }

        private ErrorLaw.Along along() {
            return new ErrorLaw.Along(column, ramp(0));
        }

        /** Returns its values, with a level added. */
        public Ramp ramp(double level) {
            IntToDoubleFunction atKnot = k -> IntStream.range(0, basis.size())
                    .mapToDouble(b -> weights[b] * basis.get(b)[logScales.length + k])
                    .sum();
            return new Ramp(knots, Vector.tabulate(knots.size(), k -> level + atKnot.applyAsDouble(k)));
        }
    }
}
