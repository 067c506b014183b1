package occam.core.probability;

/**
 * A forecast that is kept in a range. What lay beyond a bound lies on it, and so does a mean that was beyond.
 * The density is that before the cut, so that a value which nobody thought possible still has a finite score.
 */
public record Cut(Distribution plain, double lower, double upper) implements Transformed {
    @Override
    public double from(double x) {
        return Math.max(lower, Math.min(upper, x));
    }

    @Override
    public double mean() {
        return from(plain.mean());
    }

    /** Returns the variance before the cut, as far as the range has room for it. */
    @Override
    public double variance() {
        return Math.min(plain.variance(), Math.pow((upper - lower) / 2, 2));
    }

    @Override
    public double logDensity(double x) {
        return plain.logDensity(x);
    }

    @Override
    public double massAt(double x) {
        return x < lower || x > upper
                ? 0
                : x == lower ? cumulative(x) : plain.massAt(x) + (x == upper ? 1 - plain.cumulative(x) : 0);
    }

    @Override
    public double cumulative(double x) {
        return x < lower ? 0 : x >= upper ? 1 : plain.cumulative(x);
    }
}
