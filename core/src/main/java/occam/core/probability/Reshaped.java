package occam.core.probability;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import occam.core.linalg.Vector;

/**
 * A distribution whose distances from its mean are stretched. One that lay z standard deviations away lies stretch × (z + shift(z)) of them away.
 *
 * @param plain the distribution, of finite variance
 * @param shift one that keeps the order of the values, and to a close approximation their mean and variance
 */
public record Reshaped(Distribution plain, double stretch, Ramp shift) implements Transformed {
    private static final double STEP = 1e-6;

    @Override
    public double from(double value) {
        double z = (value - mean()) / plain.sd();
        return mean() + sd() * (z + shift.at(z));
    }

    private double back(double x) {
        Vector shifts = shift.values();
        Vector movedKnots = Vector.tabulate(shifts.size(), k -> shift.knots().get(k) + shifts.get(k));
        double moved = (x - mean()) / sd();
        return mean() + plain.sd() * (moved - new Ramp(movedKnots, shifts).at(moved));
    }

    @Override
    public double mean() {
        return plain.mean();
    }

    @Override
    public double variance() {
        return stretch * stretch * plain.variance();
    }

    @Override
    public double logDensity(double x) {
        double value = back(x);
        double z = (value - mean()) / plain.sd();
        return plain.logDensity(value) - Math.log(stretch * (1 + (shift.at(z + STEP) - shift.at(z)) / STEP));
    }

    @Override
    public double cumulative(double x) {
        return plain.cumulative(back(x));
    }

    /** Returns the highest of the places where the density can peak. */
    @Override
    public double mode() {
        DoubleStream besideKnots = Arrays.stream(shift.knots().toArray())
                .flatMap(z -> DoubleStream.of(z - 2 * STEP, z + STEP))
                .map(z -> mean() + z * plain.sd());
        return DoubleStream.concat(DoubleStream.of(plain.mode()), besideKnots)
                .map(this::from)
                .boxed()
                .max(Comparator.comparingDouble(this::logDensity))
                .orElseThrow();
    }
}
