package occam.core.predict;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.IntToDoubleFunction;
import occam.core.InvalidInputException;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;

/**
 * Noise whose correlation between two rows is (1 − nugget) exp(−distance / range). Its forecast is kriging.
 *
 * @param roles the roles of the coordinates
 * @param range the distance over which the correlation falls by a factor e
 * @param nugget the share of the variance that is a row's own
 * @param places the coordinates of the rows seen
 * @param seen those rows
 */
public record KernelLaw(List<Integer> roles, double range, double nugget, Matrix places, SeenRows seen)
        implements NoiseLaw {
    /** A factor takes O(m³) to make and would dwarf the rest of a saved model, so it is made once and kept here. */
    private static final Map<KernelLaw, Cholesky> FACTORS = Collections.synchronizedMap(new WeakHashMap<>());

    /** With no nugget, a row at a place already seen has no fresh noise but for rounding. */
    private static final double LEAST_VARIANCE = 1e-14;

    /** Copies the roles. */
    public KernelLaw {
        roles = List.copyOf(roles);
    }

    /** Factors the correlation matrix of rows at these places. */
    public static Cholesky factor(Matrix places, double range, double nugget) {
        return Cholesky.of(
                        places.rows(),
                        (i, j) -> i == j
                                ? 1
                                : (1 - nugget) * Math.exp(-distance(places, i, c -> places.get(j, c)) / range),
                        0)
                .orElseThrow(() -> new InvalidInputException(
                        "With a nugget of %s, rows at the same place would have the same noise. Use a larger one.",
                        nugget));
    }

    /** Returns the straight-line distance from one of the places to a point. */
    public static double distance(Matrix places, int row, IntToDoubleFunction point) {
        double sum = 0;
        for (int c = 0; c < places.columns(); c++) {
            double gap = places.get(row, c) - point.applyAsDouble(c);
            sum += gap * gap;
        }
        return Math.sqrt(sum);
    }

    @Override
    public NoiseForecast forecast(NewRow row) {
        double[] point = roles.stream().mapToDouble(row::role).toArray();
        if (Arrays.stream(point).anyMatch(Double::isNaN)) {
            return NoiseForecast.fresh(1);
        }
        double[] correlations = new double[places.rows()];
        Arrays.setAll(correlations, i -> (1 - nugget) * Math.exp(-distance(places, i, c -> point[c]) / range));
        double[] shares = FACTORS.computeIfAbsent(this, law -> factor(places, range, nugget))
                .solve(correlations);
        return seen.blend(shares, Math.max(LEAST_VARIANCE, 1 - Vector.dot(shares, correlations, shares.length)));
    }
}
