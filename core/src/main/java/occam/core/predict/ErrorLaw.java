package occam.core.predict;

import java.util.List;
import occam.core.Saved;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.probability.Ramp;
import occam.core.probability.Reshaped;

/**
 * How the errors of a forecast differ from row to row, and from the normal shape.
 *
 * @param variance the noise's in the regression, which this law shares out
 * @param byMean the logarithm of a row's standard deviation over the usual one, along the mean forecast
 * @param byColumn what some columns add to that
 * @param shift what the standardised errors' quantiles add to the normal ones
 */
public record ErrorLaw(@Saved.Positive double variance, Ramp byMean, List<Along> byColumn, Ramp shift) {
    /** What an encoded column adds. */
    public record Along(@Saved.Column int column, Ramp ramp) {}

    /** Copies the list. */
    public ErrorLaw {
        byColumn = List.copyOf(byColumn);
    }

    /** Returns a forecast with these errors. Only the noise's share of its variance changes, and not that of the weights or of guessed cells. */
    public Distribution applied(Distribution forecast, NewRow row) {
        if (!(forecast.variance() > 0 && Double.isFinite(forecast.variance()))) {
            return forecast;
        }
        double logRatio = byMean.at(forecast.mean());
        for (Along each : byColumn) {
            logRatio += each.ramp.at(row.feature(each.column));
        }
        double share = Math.min(1, variance / forecast.variance());
        double noise = share * Math.exp(2 * logRatio);
        double total = noise + 1 - share;
        return new Reshaped(
                forecast,
                Math.sqrt(total),
                new Ramp(shift.knots(), Vector.of(Dense.scale(shift.values().toArray(), noise / total))));
    }
}
