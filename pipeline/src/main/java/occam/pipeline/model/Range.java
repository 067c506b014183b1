package occam.pipeline.model;

import occam.core.InvalidInputException;
import occam.core.family.CountForecast;
import occam.core.probability.Cut;
import occam.core.probability.Distribution;
import org.jspecify.annotations.Nullable;

/**
 * The values that a forecast may take, in the target's own units. Under an offset they are rates.
 *
 * @param lower the least, if there is one
 * @param upper the greatest, if there is one
 */
public record Range(@Nullable Double lower, @Nullable Double upper) {
    /** Any value. */
    public static final Range ANY = new Range(null, null);

    /** A bound so many standard deviations away changes nothing. */
    private static final double OUT_OF_REACH = 10;

    /** Checks the order. */
    public Range {
        if (lower != null && upper != null && lower > upper) {
            throw new InvalidInputException("lower should not be above upper.");
        }
    }

    private double least() {
        return lower == null ? Double.NEGATIVE_INFINITY : lower;
    }

    private double most() {
        return upper == null ? Double.POSITIVE_INFINITY : upper;
    }

    /** Returns the nearest value in the range. */
    public double nearest(double value) {
        return Math.max(least(), Math.min(most(), value));
    }

    Range times(double exposure) {
        return upper == null ? this : new Range(lower, upper * exposure);
    }

    Distribution applied(Distribution forecast) {
        if (forecast instanceof CountForecast count) {
            return new CountForecast(nearest(count.mean()), count.dispersion());
        }
        return equals(ANY)
                        || Math.min(forecast.mean() - least(), most() - forecast.mean()) > OUT_OF_REACH * forecast.sd()
                ? forecast
                : new Cut(forecast, least(), most());
    }
}
