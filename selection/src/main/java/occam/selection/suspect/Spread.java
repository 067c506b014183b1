package occam.selection.suspect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.LineSearch;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.selection.check.QuickFit;
import org.apache.commons.math3.analysis.UnivariateFunction;

/** Finds a Gaussian noise whose log variance is linear in the normal scores of one column, which no change of its units or skew can move. */
final class Spread {
    /** Scores and slopes are held within this, so that no weight is lost to rounding beside another. */
    private static final double LIMIT = 3;

    /** A column needs this many rows off its commonest value, or a rare flag's few residuals would set a variance. */
    private static final int LEAST_ROWS = 10;

    /** How many columns are fitted, of those with the best score tests. */
    private static final int FINALISTS = 3;

    /** The score tests take about this many rows, which show any spread that is uneven enough to matter. */
    private static final int SCREENED_ROWS = 1500;

    private final int column;
    private final String name;
    private final Groups ranked;

    /** By distinct value: the mean normal score of its ranks. */
    private final double[] scores;

    private Spread(Dataset rows, int column, Groups ranked, double[] scoreSums) {
        this.column = column;
        this.name = rows.layout().columns().get(column);
        this.ranked = ranked;
        this.scores = new double[ranked.count()];
        for (int group = 0, from = 0; group < scores.length; from += ranked.sizes[group++]) {
            scores[group] = (scoreSums[from + ranked.sizes[group]] - scoreSums[from]) / ranked.sizes[group];
        }
    }

    /** The better comes first. Names settle a tie, so that the order of the columns does not. */
    private record Trial(Spread spread, double merit, double slope) implements Comparable<Trial> {
        @Override
        public int compareTo(Trial other) {
            return merit == other.merit ? spread.name.compareTo(other.spread.name) : Double.compare(other.merit, merit);
        }
    }

    /** The other families' variances follow from their means. */
    static Optional<Suspect> in(Residuals residuals) {
        if (!residuals.isGaussian()) {
            return Optional.empty();
        }
        double[] squares = squares(residuals.left().get(0));
        double[] scoreSums = scoreSums(squares.length);
        List<Trial> tested = scoreTests(residuals.rows(), residuals.left().get(0));
        return tested.stream()
                .sorted()
                .limit(FINALISTS)
                .map(trial -> trial.spread.column)
                .map(column -> new Spread(
                                residuals.rows(),
                                column,
                                Groups.sorted(residuals.rows().column(column)),
                                scoreSums)
                        .fitted(squares))
                .min(Comparator.naturalOrder())
                .map(best -> {
                    Spread spread = best.spread;
                    double tails = spread.tails(squares, best.slope);
                    double picked = Math.log(tested.size());
                    return new Suspect(
                            Noise.variance(spread.name),
                            List.of(new Suspect.Axis(Role.number("scores of " + spread.name), spread::scoresOf)),
                            best.merit / tails - residuals.charge() - picked,
                            picked,
                            tails,
                            "the errors " + (best.slope > 0 ? "grow" : "shrink") + " with \"" + spread.name + '"');
                });
    }

    private static List<Trial> scoreTests(Dataset rows, double[] residuals) {
        IntPredicate picked = i -> Long.remainderUnsigned(Seeds.derive(0, i), residuals.length) < SCREENED_ROWS;
        Dataset few = rows.where(picked);
        double[] squares = squares(IntStream.range(0, residuals.length)
                .filter(picked)
                .mapToDouble(i -> residuals[i])
                .toArray());
        double[] scoreSums = scoreSums(few.size());
        Layout layout = few.layout();
        return IntStream.range(0, layout.width())
                .filter(column -> !layout.termAt(column).shrunk() && QuickFit.isStraight(layout.termAt(column)))
                .mapToObj(column -> new Spread(few, column, Groups.binned(few.column(column)), scoreSums))
                .filter(spread -> few.size() - spread.ranked.largest() >= LEAST_ROWS)
                .map(spread -> {
                    double[] z = spread.byRow(score -> score);
                    return new Trial(
                            spread, Math.abs(Vector.dot(z, squares, z.length)) / Math.sqrt(Dense.squares(z)), 0);
                })
                .toList();
    }

    /** Returns the running sums of the ranks' normal scores, by Tukey's lambda approximation. */
    private static double[] scoreSums(int size) {
        double[] sums = new double[size + 1];
        for (int rank = 0; rank < size; rank++) {
            double p = (rank + 0.5) / size;
            sums[rank + 1] =
                    sums[rank] + Math.max(-LIMIT, Math.min(LIMIT, 4.91 * (Math.pow(p, 0.14) - Math.pow(1 - p, 0.14))));
        }
        return sums;
    }

    /** Returns the squares, scaled to a mean of 1. */
    private static double[] squares(double[] residuals) {
        double mean = Dense.squares(residuals) / residuals.length;
        return Arrays.stream(residuals)
                .map(residual -> residual * residual / mean)
                .toArray();
    }

    /** A value that the ranked rows lack takes the score of the next one. */
    private double[] scoresOf(Dataset batch) {
        return Arrays.stream(batch.column(column))
                .map(value -> {
                    int place = Arrays.binarySearch(ranked.values, value + 0.0);
                    return scores[place >= 0 ? place : Math.min(scores.length - 1, -place - 1)];
                })
                .toArray();
    }

    private double[] byRow(DoubleUnaryOperator ofScore) {
        double[] values = new double[ranked.ofRow.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = ofScore.applyAsDouble(scores[ranked.ofRow[i]]);
        }
        return values;
    }

    /** The scores sum to zero, so log |B| is 0 and only the weighted squares are left. */
    private Trial fitted(double[] squares) {
        UnivariateFunction gain = slope -> -squares.length
                * Math.log(Vector.dot(byRow(z -> Math.exp(-slope * z)), squares, squares.length) / squares.length)
                / 2;
        double slope =
                LineSearch.maximise(gain, LineSearch.grid(-LIMIT, LIMIT, 5), 30).point();
        return new Trial(this, gain.value(slope), slope);
    }

    /** Heavy tails inflate a Gaussian gain by half the variance of the standardised squares (Koenker 1981). */
    private double tails(double[] squares, double slope) {
        double[] weighted = byRow(z -> Math.exp(-slope * z));
        double sum = Vector.dot(weighted, squares, squares.length);
        Arrays.setAll(weighted, i -> weighted[i] * squares[i] / sum);
        return Math.max(1, (squares.length * Vector.dot(weighted, weighted, squares.length) - 1) / 2);
    }
}
