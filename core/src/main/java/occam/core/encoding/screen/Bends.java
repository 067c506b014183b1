package occam.core.encoding.screen;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.encoding.feature.Spline;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.probability.Ramp;
import org.jspecify.annotations.Nullable;

/**
 * The splines of one number. Each is a bend at one knot, less its least-squares line, and all have the same variance
 * over the rows. Equal variances of their weights then make a bend as likely at one quantile as at another, whatever
 * the column's units or skew: for evenly spread values, nearly the prior of a smoothing spline.
 */
final class Bends {
    /** A bend that leaves less than this share of its variance beside the line is rounding. */
    private static final double STRAIGHT = 1e-10;

    /** The outer knots stand this many thousandths from the ends, so that a few far rows lie on the straight parts. */
    private static final int TAIL = 10;

    /** A line explains less than this share of a skewed column's places. A uniform one has 1, a normal 0.95 and an exponential 0.75. */
    private static final double SKEWED = 0.7;

    private final String column;
    private final double[] x;

    private final double mean;
    private final double[] centred;
    private final double squares;
    private double @Nullable [] inOrder;

    Bends(String column, double[] x) {
        this.column = column;
        this.x = x;

        this.mean = Vector.mean(x);
        this.centred = new Spline(column, mean, 0, 1, 0, List.of()).at(x);
        this.squares = Vector.dot(centred, centred, x.length);
    }

    /** Returns the line of unit variance, unless the column is constant. */
    List<Spline> line() {
        return squares > 0
                ? List.of(new Spline(column, mean, 0, Math.sqrt(x.length / squares), 0, List.of()))
                : List.of();
    }

    /** Returns at most {@code count} bends. Fewer than three knots have none, and each needs so many rows between its neighbours. */
    List<Spline> bends(int count, int leastRows) {
        List<Double> knots = count == 0 ? List.of() : supported(knots(count + 2), leastRows);
        return straightened(IntStream.rangeClosed(3, knots.size())
                .mapToObj(end -> knots.subList(end - 3, end))
                .toList());
    }

    /** Returns a tent on each of some ascending values, which reaches none of the others. */
    List<Spline> tents(double[] values) {
        double half = IntStream.range(1, values.length)
                .mapToDouble(k -> values[k] - values[k - 1])
                .min()
                .orElse(1);
        return straightened(Arrays.stream(values)
                .mapToObj(value -> List.of(value - half, value + half))
                .toList());
    }

    /** Returns the splines on these sets of knots, whose variances add up to 1. */
    private List<Spline> straightened(List<List<Double>> knots) {
        List<Spline> bends = new ArrayList<>();
        for (List<Double> own : knots) {
            double[] bend = new Spline(column, mean, 0, 0, 1, own).at(x);
            double level = Vector.mean(bend);
            double slope = Vector.dot(bend, centred, x.length) / squares;
            double whole = Vector.dot(bend, bend, x.length);
            double left = whole - x.length * level * level - slope * slope * squares;
            if (left > STRAIGHT * whole) {
                double weight = Math.sqrt(x.length / left / knots.size());
                bends.add(new Spline(column, mean, -weight * level, -weight * slope, weight, own));
            }
        }
        return bends;
    }

    /** A curve through values that have a row or two each would swing wildly between and beyond them. */
    private List<Double> supported(List<Double> knots, int leastRows) {
        List<Double> kept = new ArrayList<>();
        for (int k = 0; k < knots.size(); k++) {
            double below = k == 0 ? Double.NEGATIVE_INFINITY : knots.get(k - 1);
            double above = k + 1 == knots.size() ? Double.POSITIVE_INFINITY : knots.get(k + 1);
            DoubleStream between = Arrays.stream(x).filter(value -> value > below && value < above);
            if (between.limit(leastRows).count() == leastRows) {
                kept.add(knots.get(k));
            }
        }
        return kept;
    }

    /** Quantiles, for which no value counts for much more than one knot's share of the rows: zeros would take them all. */
    private List<Double> knots(int count) {
        if (inOrder == null) {
            inOrder = x.clone();
            Arrays.sort(inOrder);
        }
        double[] sorted = inOrder;
        int share = Math.max(1, sorted.length / count);
        double[] thinned = new double[sorted.length];
        Set<Double> knots = new TreeSet<>();
        int size = 0;
        for (int i = 0; i < sorted.length; i++) {
            if (i < share || sorted[i] != sorted[i - share]) {
                thinned[size++] = sorted[i];
            }
            if (knots.size() <= count && (i == 0 || sorted[i] != sorted[i - 1])) {
                knots.add(sorted[i]);
            }
        }
        if (knots.size() > count) {
            knots.clear();
            int tail = size * TAIL / 1000;
            for (int k = 0; k < count; k++) {
                // Rounding both ways gives −x the knots of x.
                int steps = k * (size - 1 - 2 * tail);
                double below = thinned[tail + steps / (count - 1)];
                knots.add(below + (thinned[tail + (steps + count - 2) / (count - 1)] - below) / 2 + 0.0);
            }
        }
        return List.copyOf(knots);
    }

    /** Returns the rows' places among the knots if no line follows them, as in a skewed column. They then stand for its logarithm. */
    Optional<double[]> places(int count) {
        double[] knots = knots(count).stream().mapToDouble(knot -> knot).toArray();
        Ramp place = new Ramp(Vector.of(knots), Vector.tabulate(knots.length, k -> k));
        double[] places = Arrays.stream(x).map(place::at).toArray();
        Dense.centre(places);
        double explained = Math.pow(Vector.dot(places, centred, x.length), 2);
        return explained < SKEWED * squares * Dense.squares(places) ? Optional.of(places) : Optional.empty();
    }
}
