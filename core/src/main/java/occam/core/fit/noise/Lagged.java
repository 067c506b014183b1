package occam.core.fit.noise;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;

/**
 * AR(1) noise that continues each series from its last row.
 *
 * @param roles those of the unit and the time, or none for one series in row order
 * @param rho the correlation of rows one step apart
 * @param step its length
 * @param inMonths whether that is in calendar months, and not in the time's own units
 * @param codes the units' codes, in increasing order
 * @param times when each was last seen
 */
public record Lagged(
        @Saved.Role List<Integer> roles,
        @Saved.Share(signed = true) double rho,
        @Saved.Positive double step,
        boolean inMonths,
        @Saved.Increasing List<Double> codes,
        Vector times) {
    /** Checks that the sizes agree. */
    public Lagged {
        roles = List.copyOf(roles);
        codes = List.copyOf(codes);
        times.requireSize("times", codes.size());
        if (!roles.isEmpty() && roles.size() != 2) {
            throw new InvalidInputException("roles should name a unit and a time.");
        }
    }

    static double steps(double gap, boolean inMonths, double step) {
        double steps = (inMonths ? Math.rint(gap / Succession.MONTH) : gap) / step;
        return Math.abs(steps - Math.rint(steps)) < 1e-6 * steps ? Math.rint(steps) : steps;
    }

    static double correlation(double rho, double lag) {
        return Math.pow(lag % 1 == 0 ? rho : Math.max(0, rho), lag);
    }

    int count() {
        return roles.isEmpty() ? 1 : codes.size();
    }

    /** Returns the share of its series' last noise that a row carries over, by series. An earlier row carries none. */
    Map<Integer, Double> shares(NewRow row) {
        if (roles.isEmpty()) {
            return Map.of(0, correlation(rho, row.position() + 1.0));
        }
        int unit = Collections.binarySearch(codes, row.role(roles.get(0)));
        double lag = unit < 0 ? 0 : steps(row.role(roles.get(1)) - times.get(unit), inMonths, step);
        return lag > 0 ? Map.of(unit, correlation(rho, lag)) : Map.of();
    }
}
