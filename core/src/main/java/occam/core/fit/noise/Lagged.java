package occam.core.fit.noise;

import java.util.List;
import java.util.function.BiConsumer;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;

/**
 * AR(1) noise, which a new row takes from the anchors on either side of it in its series.
 *
 * @param roles those of the unit and the time, or none for one series in row order, whose one anchor is its last row
 * @param rho the correlation of rows one step apart
 * @param step its length
 * @param inMonths whether that is in calendar months, and not in the time's own units
 * @param units the code of each anchor's unit, in order
 * @param times each anchor's time, in order within its unit
 */
public record Lagged(
        @Saved.Role List<Integer> roles,
        @Saved.Share(signed = true) double rho,
        @Saved.Positive double step,
        boolean inMonths,
        Vector units,
        Vector times) {
    /** Checks that the sizes agree. */
    public Lagged {
        roles = List.copyOf(roles);
        times.requireSize("times", units.size());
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
        return roles.isEmpty() ? 1 : units.size();
    }

    /** Gives the share of each anchor's noise that a row carries over, and returns the variance that is left. */
    double carry(NewRow row, BiConsumer<Integer, Double> carried) {
        if (roles.isEmpty()) {
            double share = correlation(rho, row.position() + 1.0);
            carried.accept(0, share);
            return 1 - share * share;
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
        double back = link(before, unit, time);
        double ahead = link(after, unit, time);
        double joint = 1 - back * back * ahead * ahead;
        if (back != 0) {
            carried.accept(before, back * (1 - ahead * ahead) / joint);
        }
        if (ahead != 0) {
            carried.accept(after, ahead * (1 - back * back) / joint);
        }
        return (1 - back * back) * (1 - ahead * ahead) / joint;
    }

    /** Returns how many steps an anchor lies after a time. */
    private double lag(int anchor, double time) {
        double gap = times.get(anchor) - time;
        return Math.signum(gap) * steps(Math.abs(gap), inMonths, step);
    }

    private double link(int anchor, double unit, double time) {
        return anchor >= 0 && anchor < units.size() && units.get(anchor) == unit
                ? correlation(rho, Math.abs(lag(anchor, time)))
                : 0;
    }
}
