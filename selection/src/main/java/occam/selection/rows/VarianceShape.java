package occam.selection.rows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.fit.Noise;
import occam.core.fit.ShapeFamily;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;

/** A log variance that is linear in the normal scores of one column, which no change of its units or skew can move. */
final class VarianceShape {
    /** Scores and slopes are held within this, so that no weight is lost to rounding beside another. */
    private static final double LIMIT = 3;

    /** A column needs this many rows off its commonest value, or a rare flag's few residuals would set a variance. */
    private static final int LEAST_ROWS = 10;

    /** How many columns are fitted, of those with the best score tests. */
    private static final int FINALISTS = 3;

    /** The score tests take about this many rows, which show any spread that is uneven enough to matter. */
    private static final int SCREENED_ROWS = 1500;

    private static final int MOST_PASSES = 3;

    private final Glance rows;
    private final int column;

    /** The ranked rows' distinct values in order, and the mean normal score of each one's ranks. */
    private final double[] values;

    private final double[] scores;
    private final int commonest;

    private VarianceShape(Glance rows, Dataset ranked, int column, double[] scoreSums) {
        this.rows = rows;
        this.column = column;
        double[] sorted = ranked.column(column).clone();
        Arrays.sort(sorted);
        double[] means = new double[sorted.length];
        int count = 0;
        int most = 0;
        for (int from = 0, to = 1; to <= sorted.length; to++) {
            if (to == sorted.length || sorted[to] != sorted[from]) {
                means[count] = (scoreSums[to] - scoreSums[from]) / (to - from);
                sorted[count++] = sorted[from] + 0.0;
                most = Math.max(most, to - from);
                from = to;
            }
        }
        this.values = Arrays.copyOf(sorted, count);
        this.scores = Arrays.copyOf(means, count);
        this.commonest = most;
    }

    /** The better comes first. Names settle a tie, so that the order of the columns does not. */
    private record Trial(int column, String name, double merit, double slope) implements Comparable<Trial> {
        @Override
        public int compareTo(Trial other) {
            return merit == other.merit ? name.compareTo(other.name) : Double.compare(other.merit, merit);
        }
    }

    /** The column that the residuals point to, with the price of picking it. */
    private record Pick(VarianceShape shape, double slope, double tails, double charge, double promise) {}

    private static Optional<Pick> pick(Glance rows, double[] residuals) {
        double[] squares = squares(residuals);
        List<Trial> tested = scoreTests(rows, residuals);
        double[] scoreSums = scoreSums(residuals.length);
        double charge = NoiseShape.charge(rows) + Math.log(tested.size());
        return tested.stream()
                .sorted()
                .limit(FINALISTS)
                .map(trial -> new VarianceShape(rows, rows.sample(), trial.column(), scoreSums).fitted(squares))
                .min(Comparator.naturalOrder())
                .map(best -> {
                    VarianceShape shape = new VarianceShape(rows, rows.sample(), best.column(), scoreSums);
                    double tails = shape.tails(squares, best.slope());
                    return new Pick(
                            shape,
                            best.slope(),
                            tails,
                            charge,
                            NoiseShape.promised(rows, best.merit() / tails - charge));
                });
    }

    static Optional<NoiseShape.Lead> lead(Glance rows, Pilot pilot, double[] residuals) {
        return pick(rows, residuals)
                .map(pick -> new NoiseShape.Lead(pick.promise(), (bar, execution) -> {
                    CrossProducts shaped = pick.shape().products(pick.slope(), execution);
                    double gain = (pilot.logEvidence(shaped) - pilot.logEvidence(rows.products())) / pick.tails()
                            - pick.charge();
                    return gain > bar
                            ? Optional.of(pick.shape().settled(pilot, pick.slope(), shaped, gain, execution))
                            : Optional.empty();
                }));
    }

    /** Returns the same form for rows in memory, to be fitted under absorbed effects. */
    static Optional<Suspect> suspect(Glance rows, double[] residuals) {
        return pick(rows, residuals).filter(pick -> pick.promise() > 0).map(pick -> {
            Role scores = Role.number("scores of " + pick.shape().name());
            return new Suspect(
                    "variance:" + pick.shape().name(),
                    Noise.variance(scores.column()),
                    rows.sample().withRole(scores, pick.shape().scoresOf(rows.sample())),
                    pick.tails(),
                    pick.charge() - NoiseShape.charge(rows),
                    pick.shape()::sign);
        });
    }

    private String sign(double slope) {
        return "the errors " + (slope > 0 ? "grow" : "shrink") + " with \"" + name() + "\"";
    }

    private static List<Trial> scoreTests(Glance rows, double[] residuals) {
        int size = residuals.length;
        int[] picked = IntStream.range(0, size)
                .filter(i -> Long.remainderUnsigned(Seeds.derive(0, i), size) < SCREENED_ROWS)
                .toArray();
        Dataset few = picked.length == size ? rows.sample() : rows.sample().rows(picked);
        double[] squares =
                squares(Arrays.stream(picked).mapToDouble(i -> residuals[i]).toArray());
        double[] scoreSums = scoreSums(picked.length);
        Layout layout = few.layout();
        List<Trial> trials = new ArrayList<>();
        for (int column = 0; column < layout.width(); column++) {
            if (!layout.terms().get(layout.termOf(column)).shrunk()) {
                VarianceShape shape = new VarianceShape(rows, few, column, scoreSums);
                if (picked.length - shape.commonest >= LEAST_ROWS) {
                    double[] z = shape.scoresOf(few);
                    double test = Math.abs(Vector.dot(z, squares, z.length)) / Math.sqrt(Vector.dot(z, z, z.length));
                    trials.add(new Trial(column, shape.name(), test, 0));
                }
            }
        }
        return trials;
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
        double[] squares = new double[residuals.length];
        double mean = Vector.dot(residuals, residuals, residuals.length) / residuals.length;
        Arrays.setAll(squares, i -> residuals[i] * residuals[i] / mean);
        return squares;
    }

    private String name() {
        return rows.sample().layout().columns().get(column);
    }

    /** A value that the ranked rows lack takes the score of the next one. */
    private double[] scoresOf(Dataset batch) {
        double[] found = batch.column(column).clone();
        for (int i = 0; i < found.length; i++) {
            int place = Arrays.binarySearch(values, found[i] + 0.0);
            found[i] = scores[place >= 0 ? place : Math.min(values.length - 1, -place - 1)];
        }
        return found;
    }

    private Trial fitted(double[] squares) {
        double[] z = scoresOf(rows.sample());
        double slope = NoiseShape.peak(trial -> gain(z, squares, trial), -LIMIT, LIMIT);
        return new Trial(column, name(), gain(z, squares, slope), slope);
    }

    /** The scores sum to zero, so log |B| is 0 and only the weighted squares are left. */
    private static double gain(double[] z, double[] squares, double slope) {
        return -z.length * Math.log(Vector.dot(weights(z, slope), squares, z.length) / z.length) / 2;
    }

    private static double[] weights(double[] z, double slope) {
        double[] weights = new double[z.length];
        for (int i = 0; i < z.length; i++) {
            weights[i] = Math.exp(-slope * z[i]);
        }
        return weights;
    }

    /** Heavy tails inflate a Gaussian gain by half the variance of the standardised squares (Koenker 1981). */
    private double tails(double[] squares, double slope) {
        double[] weighted = weights(scoresOf(rows.sample()), slope);
        double sum = Vector.dot(weighted, squares, squares.length);
        Arrays.setAll(weighted, i -> weighted[i] * squares[i] / sum);
        return Math.max(1, (squares.length * Vector.dot(weighted, weighted, squares.length) - 1) / 2);
    }

    /** Plain residuals overstate the quiet rows' noise, so the slope is fitted again while that gains 1% a row. */
    private NoiseShape settled(Pilot pilot, double start, CrossProducts first, double gain, Execution execution) {
        double slope = start;
        CrossProducts shaped = first;
        for (int pass = 1; pass < MOST_PASSES; pass++) {
            double[] squares = squares(pilot.under(shaped).residuals(rows.sample()));
            Trial next = fitted(squares);
            if (!(next.merit() - gain(scoresOf(rows.sample()), squares, slope) > 0.01 * squares.length)) {
                break;
            }
            slope = next.slope();
            shaped = products(slope, execution);
        }
        return new NoiseShape(
                "variance:" + name(),
                Map.of("slope", slope),
                sign(slope),
                gain,
                shaped,
                new ShapeFamily(
                        Vector.of(slope),
                        List.of(Vector.of(-LIMIT, LIMIT)),
                        point -> 0,
                        point -> products(point.get(0), execution)));
    }

    private CrossProducts products(double slope, Execution execution) {
        Layout plain = rows.sample().layout();
        Layout layout = new Layout(plain.target(), plain.terms(), List.of(Role.number(name())));
        Design weighted = new Design() {
            @Override
            public Layout layout() {
                return layout;
            }

            @Override
            public <R> void scan(Execution how, Function<Dataset, R> work, Consumer<R> inOrder) {
                rows.design()
                        .scan(
                                how,
                                batch -> {
                                    double[][] columns = new double[layout.width() + 2][];
                                    Arrays.setAll(
                                            columns,
                                            j -> j <= layout.width()
                                                    ? batch.column(j)
                                                    : weights(scoresOf(batch), slope));
                                    return work.apply(Dataset.wrap(layout, columns, new long[batch.size()]));
                                },
                                inOrder);
            }
        };
        return CrossProducts.weighted(weighted, name(), execution);
    }
}
