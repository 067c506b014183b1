package occam.core.encoding.feature;

import java.util.List;
import occam.core.InvalidInputException;

/**
 * A natural cubic spline of one encoded column: level + slope (x − centre) + weight × bend(x). The bend is 0 up to the
 * first of three knots and a line from the last on. Its second derivative is a triangle that peaks at the middle one.
 * With two knots the bend is a tent instead, which is 1 midway between them and 0 outside.
 *
 * @param column an encoded column of another feature
 * @param centre the column's training mean
 * @param level the line's value there
 * @param slope the line's slope
 * @param weight how much of the bend is added
 * @param knots three or two ascending values, or none for a line
 */
public record Spline(String column, double centre, double level, double slope, double weight, List<Double> knots) {
    /** Checks the knots. */
    public Spline {
        knots = List.copyOf(knots);
        if (!knots.isEmpty()
                && !((knots.size() == 2 || (knots.size() == 3 && knots.get(1) < knots.get(2)))
                        && knots.get(0) < knots.get(1))) {
            throw new InvalidInputException("A spline of \"%s\" needs two or three ascending knots, or none.", column);
        }
    }

    /** Returns its value at each x, in a new array. */
    public double[] at(double[] x) {
        double[] values = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            values[i] = level + slope * (x[i] - centre);
        }
        if (!knots.isEmpty()) {
            double first = knots.get(0);
            double span = knots.get(knots.size() - 1) - first;
            double peak = (knots.get(1) - first) / span;
            boolean tent = isTent();
            for (int i = 0; i < x.length; i++) {
                double t = (x[i] - first) / span;
                values[i] += weight * (tent ? Math.max(0, 1 - Math.abs(2 * t - 1)) : bend(t, peak));
            }
        }
        return values;
    }

    /** Returns whether the bend is a tent. */
    public boolean isTent() {
        return knots.size() == 2;
    }

    /** Returns, for each of three knots, what multiplies max(x − knot, 0)³ when the bend is written as a sum of those. */
    public List<Double> cubes() {
        if (knots.size() < 3) {
            return List.of();
        }
        double left = knots.get(1) - knots.get(0);
        double right = knots.get(2) - knots.get(1);
        double scale = weight / (left + right) / (left + right);
        return List.of(scale / left, -scale / left - scale / right, scale / right);
    }

    /** In pieces, since the sum of cubes cancels far from the knots. */
    private static double bend(double t, double peak) {
        if (t <= peak) {
            return t <= 0 ? 0 : t * t * t / peak;
        }
        return 3 * t - 1 - peak + (t >= 1 ? 0 : (1 - t) * (1 - t) * (1 - t) / (1 - peak));
    }
}
