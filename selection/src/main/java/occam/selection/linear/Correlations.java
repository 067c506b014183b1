package occam.selection.linear;

import java.util.HashMap;
import java.util.Map;
import occam.core.linalg.Basis;
import occam.selection.space.Dilution;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;

/**
 * The determinant of a model's correlation matrix, once the flat terms are projected out (George 2010). It is divided by
 * each unit's own determinant, so that a category's baseline level does not matter. Shrunk units belong to the noise and
 * are left out, and where two units share a column it counts once.
 */
public final class Correlations implements Dilution {
    private static final long serialVersionUID = 1L;

    private static final int MOST_REMEMBERED = 10_000;

    private final Gram gram;
    private final ModelSpace space;
    private final RowCache rows;
    private final int[] diluting;

    /** By unit: the log determinant of its own columns' correlations. */
    private final double[] own;

    public Correlations(Gram gram, ModelSpace space) {
        this.gram = gram;
        this.space = space;
        this.rows = new RowCache(gram);
        this.diluting = space.units(unit -> !unit.shrunk);
        this.own = new double[space.count()];
        for (int unit : diluting) {
            own[unit] = gram.basis(space.unit(unit).columns).factor().logDeterminant();
        }
    }

    @Override
    public double logFactor(Subset subset) {
        Subset counted = counted(subset);
        int[] columns = space.columns(counted);
        Basis basis = gram.basis(columns);
        return basis.rank() < columns.length
                        && ColumnScorer.independentColumns(gram, space, counted).isEmpty()
                ? Double.NEGATIVE_INFINITY
                : basis.factor().logDeterminant() - own(counted);
    }

    private Subset counted(Subset subset) {
        return diluting.length == space.count() ? subset : subset.where(unit -> !space.unit(unit).shrunk);
    }

    private double own(Subset subset) {
        double sum = 0;
        for (int i = 0; i < subset.size(); i++) {
            sum += own[subset.get(i)];
        }
        return sum;
    }

    @Override
    public Follower follower() {
        return new Pivots(new SweptModel(gram, space, diluting, rows));
    }

    /** Returns a follower that reads the sweep which scores the models, if that is of the same products. */
    Follower follower(SweptModel scoring, Gram scored) {
        return scored.equals(gram) && diluting.length == space.count() ? new Pivots(scoring) : follower();
    }

    /** A column multiplies the determinant by its pivot, which is what the other columns leave of it. */
    private final class Pivots implements Follower {
        private final SweptModel model;
        private final Sweep sweep;
        private final Map<Subset, Double> overlapping = new HashMap<>();
        private double logFactor;

        Pivots(SweptModel model) {
            this.model = model;
            this.sweep = model.sweep();
        }

        @Override
        public double moveTo(Subset subset) {
            Subset counted = counted(subset);
            if (!counted.equals(model.subset())) {
                model.moveTo(counted);
            }

            logFactor = sweep.logDeterminant() - own(counted);
            return logFactor;
        }

        /** In a possible model a single column has no part in any dependence, so only units that overlap are factored anew. */
        @Override
        public double ratio(int unit) {
            int[] columns = space.unit(unit).columns;
            if (space.unit(unit).shrunk) {
                return 1;
            }
            if (columns.length == 1) {
                return sweep.includes(columns[0])
                        ? sweep.inverse(columns[0], columns[0])
                        : sweep.isIndependent(columns[0]) ? sweep.unexplained(columns[0]) : 0;
            }
            if (model.effect(unit).rank() < columns.length) {
                return Math.exp(ofOverlapping(model.subset().flip(unit)) - logFactor);
            }
            return Math.exp(
                    model.subset().contains(unit)
                            ? own[unit] - model.effect(unit).logDeterminant()
                            : model.basis(unit).factor().logDeterminant() - own[unit]);
        }

        private double ofOverlapping(Subset subset) {
            if (overlapping.size() == MOST_REMEMBERED) {
                overlapping.clear();
            }
            return overlapping.computeIfAbsent(
                    subset, any -> gram.basis(space.columns(subset)).factor().logDeterminant() - own(subset));
        }
    }
}
