package occam.core.fit.noise;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;

/**
 * Serial noise, which a new row takes from the anchors on either side of it in its series.
 *
 * @param roles those of the unit and the time, or none for one series, which new rows continue
 * @param rho the correlation of rows one step apart
 * @param partial that of rows two steps apart given the one between, if there is a second lag
 * @param step its length
 * @param inMonths whether that is in calendar months, and not in the time's own units
 * @param units the code of each anchor's unit, in order
 * @param times each anchor's time, in order within its unit. One series' count in steps up to 0, and a lone last row needs none.
 */
public record Lagged(
        @Saved.Role List<Integer> roles,
        @Saved.Share(signed = true) double rho,
        @Saved.IfAny @Saved.Share(signed = true) List<Double> partial,
        @Saved.Positive double step,
        boolean inMonths,
        Vector units,
        Vector times) {
    /** Checks that the sizes agree. */
    public Lagged {
        roles = List.copyOf(roles);
        partial = List.copyOf(partial);
        times.requireSize("times", units.size());
        if (!roles.isEmpty() && roles.size() != 2) {
            throw new InvalidInputException("roles should name a unit and a time.");
        }
    }

    static double steps(double gap, boolean inMonths, double step) {
        double steps = (inMonths ? Math.rint(gap / Succession.MONTH) : gap) / step;
        return Math.abs(steps - Math.rint(steps)) < 1e-6 * steps ? Math.rint(steps) : steps;
    }

    int count() {
        return roles.isEmpty() ? Math.max(1, units.size()) : units.size();
    }

    /** Gives the share of each anchor's noise that a row carries over, and returns the variance that is left. */
    double carry(NewRow row, BiConsumer<Integer, Double> carried) {
        if (roles.isEmpty()) {
            return krige(
                    IntStream.range(0, count()),
                    a -> (times.size() == 0 ? 0 : times.get(a)) - row.position() - 1,
                    carried);
        }
        double unit = row.role(roles.get(0));
        double time = row.role(roles.get(1));
        if (row.position() == NewRow.FAR_AHEAD || Double.isNaN(unit + time)) {
            return 1;
        }
        int before = -1;
        for (int jump = Integer.highestOneBit(units.size()); jump > 0; jump /= 2) {
            int at = before + jump;
            if (at < units.size() && (units.get(at) < unit || (units.get(at) == unit && lag(at, time) < 0))) {
                before = at;
            }
        }
        // A row at a time that training had is forecast as if that one were missing.
        int after = before + 1 < units.size() && lag(before + 1, time) == 0 ? before + 2 : before + 1;
        return krige(
                IntStream.concat(
                                IntStream.rangeClosed(before - partial.size(), before),
                                IntStream.rangeClosed(after, after + partial.size()))
                        .filter(a -> a >= 0 && a < units.size() && units.get(a) == unit),
                a -> lag(a, time),
                carried);
    }

    /** Takes some anchors, and how many steps each lies after the row. Of those at one time, the last stands for all. */
    private double krige(IntStream anchors, IntToDoubleFunction lag, BiConsumer<Integer, Double> carried) {
        Autoregression series = new Autoregression(rho, partial.isEmpty() ? 0 : partial.get(0));
        Map<Double, Integer> byLag = new TreeMap<>();
        anchors.forEach(a -> byLag.put(
                partial.isEmpty()
                        ? lag.applyAsDouble(a)
                        : Math.copySign(Autoregression.whole(Math.abs(lag.applyAsDouble(a))), lag.applyAsDouble(a)),
                a));
        List<Double> lags = List.copyOf(byLag.keySet());
        double[] links = Dense.tabulate(lags.size(), a -> series.correlation(Math.abs(lags.get(a))));
        double[] shares = Cholesky.of(
                        links.length, (a, b) -> series.correlation(Math.abs(lags.get(a) - lags.get(b))), 0)
                .orElseThrow(Dense::singular)
                .solve(links);
        IntStream.range(0, shares.length).forEach(a -> carried.accept(byLag.get(lags.get(a)), shares[a]));
        return 1 - Vector.dot(shares, links, shares.length);
    }

    /** Returns how many steps an anchor lies after a time. */
    private double lag(int anchor, double time) {
        double gap = times.get(anchor) - time;
        return Math.signum(gap) * steps(Math.abs(gap), inMonths, step);
    }
}
