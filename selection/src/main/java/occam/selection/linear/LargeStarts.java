package occam.selection.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import occam.selection.search.Effort;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;

/**
 * Large models to search down from. With many true features, each looks weak while the others count as noise, so no
 * single flip leads up to them. Where the rows allow it the crowd is every feature; otherwise the lasso picks some.
 */
final class LargeStarts {
    /** The lasso's sets, as shares of the rows: each finds models that the others miss. */
    private static final double[] SIZES = {0.5, 0.7, 0.85};

    /** Multiplications that any search can spare, about half a second's worth. */
    private static final double CHEAP = 1e9;

    /** More are spent, up to this many, only when the greedy model leaves most of the target unexplained. */
    private static final double MOST = 2e10;

    private final Sweep sweep;
    private final int[] columns;
    private final double[] signs;
    private double penalty = 1;
    private int justLeft = -1;

    private LargeStarts(Gram gram, ModelSpace space, int[] units) {
        this.sweep = new Sweep(gram, space, units, new RowCache(gram));
        this.columns =
                Arrays.stream(units).map(unit -> space.unit(unit).columns[0]).toArray();
        this.signs = new double[gram.target()];
    }

    static List<int[]> of(Gram gram, ModelSpace space, Subset greedy, Effort effort) {
        int[] all = space.units(unit -> !unit.shrunk);
        double width =
                Arrays.stream(all).map(unit -> space.unit(unit).columns.length).sum();
        double largest = SIZES[SIZES.length - 1] * gram.freedom();
        double work = Math.pow(Math.min(width, largest), 2) * gram.target();
        if (space.maxSize() < Math.min(all.length, largest) / 2
                || work > (work <= CHEAP || gram.unexplained(space.columns(greedy)) > 0.5 ? MOST : 0)) {
            return List.of(space.units(unit -> unit.fragile));
        }
        if (width <= largest) {
            return List.of(all);
        }
        int[] single = space.units(unit -> unit.columns.length == 1);
        LargeStarts lasso = new LargeStarts(gram, space, single);
        List<int[]> crowds = new ArrayList<>();
        for (double size : SIZES) {
            lasso.growTo(size * gram.freedom(), effort);
            crowds.add(space.units(
                    unit -> unit.fragile || (unit.columns.length == 1 && lasso.sweep.includes(unit.columns[0]))));
        }
        return crowds;
    }

    private void growTo(double size, Effort effort) {
        // Columns also leave, but seldom more often than they join.
        for (int step = 0;
                step < 3 * size && sweep.rank() < size && !effort.deadline().hasPassed() && step();
                step++) {
            effort.execution().checkCancelled();
        }
    }

    /**
     * Lowers the penalty λ to where a column joins or leaves (Efron and others 2004). With signs s, the weights are
     * ŵ − λ(XᵀX)⁻¹s, and a column's product with the residual is that of least squares plus λ times its slopes along s.
     */
    private boolean step() {
        double[] along = sweep.combineSlopes(column -> signs[column]);
        double next = 0;
        int chosen = -1;
        double sign = 0;
        for (int column : columns) {
            double at = 0;
            if (sweep.includes(column)) {
                double drift = 0;
                for (int slot = 0; slot < sweep.rank(); slot++) {
                    drift += sweep.inverse(column, sweep.included(slot)) * signs[sweep.included(slot)];
                }
                at = drift * signs[column] < 0 ? sweep.weight(column) / drift : 0;
            } else if (column != justLeft && sweep.isIndependent(column)) {
                at = Math.abs(sweep.covariance(column)) / (1 - Math.signum(sweep.covariance(column)) * along[column]);
            }
            if (at > next && at <= penalty * (1 + 1e-9)) {
                next = at;
                chosen = column;
                sign = Math.signum(sweep.covariance(column));
            }
        }
        penalty = next;
        justLeft = chosen >= 0 && sweep.includes(chosen) ? chosen : -1;
        if (justLeft >= 0) {
            sweep.remove(chosen);
        } else if (chosen >= 0) {
            signs[chosen] = sign;
            sweep.add(chosen);
        }
        return chosen >= 0;
    }
}
