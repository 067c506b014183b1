package occam.selection.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.LineSearch;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.predict.AverageLine;
import occam.core.predict.ErrorLaw;
import occam.core.predict.LinearPredictor;
import occam.core.probability.Ramp;
import occam.core.probability.StudentT;
import occam.selection.check.QuickFit;

/** Fits an {@link ErrorLaw} to a forecast's residuals. Each part is shrunk by its evidence, and is absent where chance explains it. */
public final class ErrorFit {
    /** The rows that a law is fitted to, at most. */
    public static final int MOST_ROWS = 5000;

    /** A law counts for 1 − (this/m)², so that a small table keeps Student's t. */
    private static final double FEW_ROWS = 50;

    /** Chance gives a quadratic this chi-square once in a hundred tables. Each of N columns needs 2 log N more. */
    private static final double CHANCE = 9.2;

    /** Normal errors lie this far from their quantiles, in summed squares, in under one table of a hundred. */
    private static final double CHANCE_OF_SHAPE = 7;

    private static final int MOST_COLUMNS = 6;
    private static final int SWEEPS = 12;

    /** One error counts for at most so many times its expected size. */
    private static final double MOST_RATIO = 8;

    private static final StudentT NORMAL = StudentT.normal(0, 1);
    private static final double[] SCORES = LineSearch.grid(-2.25, 2.25, 7);
    private static final double[] QUANTILES = LineSearch.grid(-3, 3, 19);

    private final double[] residuals;
    private final double trust;
    private final double[] logScales;

    private ErrorFit(double[] residuals) {
        this.residuals = residuals;
        this.trust = 1 - Math.pow(FEW_ROWS / residuals.length, 2);
        this.logScales = new double[residuals.length];
    }

    /** Returns the law of a regression's errors on some of its training rows, unless they look even and normal. */
    public static Optional<ErrorLaw> of(LinearPredictor model, Dataset rows) {
        if (rows.size() <= FEW_ROWS || model.columns().size() > rows.size()) {
            return Optional.empty();
        }
        AverageLine line = model.meanLine().orElseThrow();
        double[] means = Dense.tabulate(rows.size(), i -> line.at(j -> rows.column(j)[i]));
        double[] residuals = Dense.tabulate(means.length, i -> rows.target()[i] - means[i]);
        double spread = Arrays.stream(rows.target())
                .map(y -> Math.pow(y - rows.target()[0], 2))
                .sum();
        return Vector.dot(residuals, residuals, means.length) > Rounding.PRODUCTS * spread
                ? new ErrorFit(residuals).fitted(model, rows, means)
                : Optional.empty();
    }

    private Optional<ErrorLaw> fitted(LinearPredictor model, Dataset rows, double[] means) {
        Quadratic byMean = new Quadratic(-1, means, CHANCE);
        sweep(List.of(byMean));
        int[] columns = model.columns().stream()
                .mapToInt(column -> column)
                .filter(column -> QuickFit.isStraight(rows.layout().termAt(column)))
                .toArray();
        double[] left = excess();
        List<Quadratic> byColumn = Arrays.stream(columns)
                .mapToObj(column -> new Quadratic(column, rows.column(column), CHANCE + 2 * Math.log(columns.length)))
                .filter(each -> each.step(left) > 0)
                .sorted(Comparator.comparingDouble(each -> -each.chiSquared))
                .limit(MOST_COLUMNS)
                .toList();
        sweep(Stream.concat(Stream.of(byMean), byColumn.stream()).toList());
        double[] errors = Dense.tabulate(means.length, i -> residuals[i] * Math.exp(-logScales[i]));
        double squares = Dense.squares(errors);
        Ramp shift = shift(errors);
        List<ErrorLaw.Along> along = byColumn.stream()
                .filter(Quadratic::isUsed)
                .map(each -> new ErrorLaw.Along(each.column, each.ramp(0)))
                .toList();
        return !byMean.isUsed() && along.isEmpty() && shift.knots().size() == 0
                ? Optional.empty()
                : Optional.of(new ErrorLaw(
                        model.noiseVariance(),
                        byMean.ramp(Math.log(squares / Vector.dot(residuals, residuals, errors.length)) / 2),
                        along,
                        shift));
    }

    /** Fisher scoring of log E|r|, one quadratic at a time. */
    private void sweep(List<Quadratic> parts) {
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (Quadratic part : parts) {
                part.move(part.step(excess()));
            }
        }
    }

    /** Returns each error's size over that expected, less 1. */
    private double[] excess() {
        double[] sizes = Dense.tabulate(residuals.length, i -> Math.abs(residuals[i]) * Math.exp(-logScales[i]));
        double mean = Vector.mean(sizes);
        return Arrays.stream(sizes)
                .map(size -> Math.min(MOST_RATIO, size / mean) - 1)
                .toArray();
    }

    /** Returns the share of an estimate that is kept, which rises smoothly from 0 once its statistic passes that of chance. */
    private double kept(double statistic, double chance) {
        return trust * Math.max(0, 1 - Math.pow(chance / statistic, 2));
    }

    /** A quantile needs a few rows beyond it. */
    private Ramp shift(double[] errors) {
        int rows = errors.length;
        double mean = Vector.mean(errors);
        double sd = Math.sqrt(
                Arrays.stream(errors).map(error -> Math.pow(error - mean, 2)).sum() / rows);
        double[] sorted =
                Arrays.stream(errors).map(error -> (error - mean) / sd).sorted().toArray();
        double share = kept(
                IntStream.range(0, rows)
                        .mapToDouble(i -> Math.pow(sorted[i] - NORMAL.quantile((i + 0.5) / rows), 2))
                        .sum(),
                CHANCE_OF_SHAPE);
        double[] knots = Arrays.stream(QUANTILES)
                .filter(z -> share > 0 && NORMAL.cumulative(-Math.abs(z)) * rows > 2)
                .toArray();
        return new Ramp(
                Vector.of(knots),
                Vector.tabulate(
                        knots.length,
                        k -> share
                                * (sorted[(int) Math.round(NORMAL.cumulative(knots[k]) * (rows + 1)) - 1] - knots[k])));
    }

    /** A quadratic in the normal score of some values, which is straight between a few of their quantiles. */
    private final class Quadratic {
        final int column;
        private final double chance;
        private final Vector knots;

        /** Orthonormal over the rows, with their values at the knots after those. */
        private final List<double[]> basis = new ArrayList<>();

        private final double[] weights = new double[2];
        private final double[] unshrunk = new double[2];
        double chiSquared;

        Quadratic(int column, double[] x, double chance) {
            this.column = column;
            this.chance = chance;
            double[] sorted = x.clone();
            Arrays.sort(sorted);
            Groups tied = new Groups(Arrays.stream(SCORES)
                    .map(z -> sorted[(int) (NORMAL.cumulative(z) * x.length)])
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
            return chiSquared > chance ? kept(chiSquared, chance) : 0;
        }

        void move(double share) {
            for (int b = 0; b < basis.size(); b++) {
                Dense.addScaled(logScales, share * unshrunk[b] - weights[b], basis.get(b), logScales.length);
                weights[b] = share * unshrunk[b];
            }
        }

        boolean isUsed() {
            return weights[0] != 0 || weights[1] != 0;
        }

        Ramp ramp(double level) {
            return new Ramp(
                    knots,
                    Vector.tabulate(
                            knots.size(),
                            k -> level
                                    + IntStream.range(0, basis.size())
                                            .mapToDouble(b -> weights[b] * basis.get(b)[logScales.length + k])
                                            .sum()));
        }
    }
}
