package occam.selection.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import occam.core.linalg.Basis;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Sweep} in whole units: the least-squares fit of one model, and what each unit is worth to it. Where units
 * overlap, the last column of each dependence is left out, as a plain fit would leave it.
 */
public final class SweptModel {
    /** The sweep starts afresh once its rounding errors may have grown to about this many ulps. */
    private static final double MOST_WEAR = 1e5;

    private static final double WEAR_PER_FLIP = 100;

    /** A slope among unit-length columns that is not rounding. */
    private static final double INVOLVED = 1e-6;

    private final Gram gram;
    private final ModelSpace space;
    private final Sweep sweep;

    /** By column: its place when the units' columns are written one after another. */
    private final int[] order;

    private final List<Integer> leftOut = new ArrayList<>();

    /** By unit, for those of several columns that were weighed since the last flip. */
    private final @Nullable Effect[] effects;

    private Subset current = Subset.EMPTY;
    private double wear;

    /**
     * What flipping a unit changes, with the sign that it has on joining.
     *
     * @param gain in R²
     * @param rank the independent columns, or 0 if the unit may not join
     * @param logDeterminant of the included columns' products
     */
    public record Effect(double gain, int rank, double logDeterminant) {}

    /** Starts at the base model. Only the given units may ever join. */
    public SweptModel(Gram gram, ModelSpace space, int[] units, RowCache rows) {
        this.gram = gram;
        this.space = space;
        this.sweep = new Sweep(gram, space, units, rows);
        this.effects = new Effect[space.count()];
        this.order = new int[gram.target()];
        int[] columns = space.columns(Subset.of(units));
        for (int place = 0; place < columns.length; place++) {
            order[columns[place]] = place;
        }
    }

    SweptModel(SweptModel other) {
        gram = other.gram;
        space = other.space;
        order = other.order;
        current = other.current;
        wear = other.wear;
        sweep = new Sweep(other.sweep);
        effects = other.effects.clone();
        leftOut.addAll(other.leftOut);
    }

    Sweep sweep() {
        return sweep;
    }

    Subset subset() {
        return current;
    }

    /** Flips the units that differ, unless starting afresh is quicker. */
    public void moveTo(Subset subset) {
        Subset leaving = current.without(subset);
        if (3 * leaving.size() > current.size()) {
            restartAt(subset);
            return;
        }
        for (int i = 0; i < leaving.size(); i++) {
            flip(leaving.get(i));
        }
        Subset joining = subset.without(current);
        for (int i = 0; i < joining.size(); i++) {
            flip(joining.get(i));
        }
    }

    private void restartAt(Subset subset) {
        current = subset;
        wear = 0;
        sweep.clear();
        leftOut.clear();
        Arrays.fill(effects, null);
        for (int column : space.columns(subset)) {
            add(column);
        }
    }

    void flip(int unit) {
        boolean leaves = current.contains(unit);
        current = current.flip(unit);
        wear += WEAR_PER_FLIP;
        Arrays.fill(effects, null);
        for (int column : space.unit(unit).columns) {
            if (!leaves) {
                add(column);
            } else if (sweep.includes(column)) {
                remove(column);
            } else {
                leftOut.remove((Integer) column);
            }
        }
        if (leaves && !leftOut.isEmpty()) {
            List<Integer> waiting = leftOut.stream()
                    .sorted(Comparator.comparingInt(column -> order[column]))
                    .toList();
            leftOut.clear();
            waiting.forEach(this::add);
        }
        if (wear > MOST_WEAR) {
            restartAt(current);
        }
    }

    private void remove(int column) {
        // Removing a nearly dependent column cancels the large entries that it brought.
        wear += sweep.inverse(column, column);
        sweep.remove(column);
    }

    private void add(int column) {
        if (sweep.isIndependent(column)) {
            sweep.add(column);
            return;
        }
        int last = column;
        for (int slot = 0; slot < sweep.rank(); slot++) {
            int in = sweep.included(slot);
            last = order[in] > order[last] && Math.abs(sweep.slope(in, column)) > INVOLVED ? in : last;
        }
        if (last != column) {
            remove(last);
            sweep.add(column);
        }
        leftOut.add(last);
    }

    /** Returns what the unit brings, whether it is in or out. */
    public Effect effect(int unit) {
        int[] columns = space.unit(unit).columns;
        if (columns.length == 1) {
            double gain = sweep.gain(columns[0]);
            return Double.isNaN(gain) ? new Effect(0, 0, 0) : new Effect(gain, 1, 0);
        }
        Effect effect = effects[unit];
        if (effect == null) {
            effect = current.contains(unit) ? ofLeaving(columns) : ofJoining(unit, columns);
            effects[unit] = effect;
        }
        return effect;
    }

    /** Returns the R² that a unit which is out would add, without asking whether it may join. */
    public double gain(int unit) {
        int[] columns = space.unit(unit).columns;
        return columns.length == 1
                ? effect(unit).gain()
                : effect(basis(unit).loadings(i -> sweep.covariance(columns[i])), 0)
                        .gain();
    }

    /** The loss is wᵀM⁻¹w for M their block of (XᵀX)⁻¹, less what columns that were left out can make up for. */
    private Effect ofLeaving(int[] all) {
        int[] columns = leftOut.isEmpty()
                ? all
                : Arrays.stream(all).filter(sweep::includes).toArray();
        Optional<Cholesky> factor = Cholesky.of(columns.length, (i, j) -> sweep.inverse(columns[i], columns[j]), 0);
        if (factor.isEmpty()) {
            return new Effect(0, 0, 0);
        }
        double[] z = factor.get().solveLower(slopes(columns, gram.target()));
        List<double[]> returning = new ArrayList<>();
        for (int column : leftOut) {
            double[] v = Arrays.stream(all).anyMatch(own -> own == column)
                    ? new double[z.length]
                    : factor.get().solveLower(slopes(columns, column));
            returning.forEach(earlier -> projectOut(v, earlier));
            double left = Dense.squares(v);
            if (left > sweep.rounding(column)) {
                returning.add(Dense.scale(v, 1 / Math.sqrt(left)));
                projectOut(z, v);
            }
        }
        return new Effect(
                Dense.squares(z),
                columns.length - returning.size(),
                -factor.get().logDeterminant());
    }

    private static void projectOut(double[] vector, double[] direction) {
        Dense.addScaled(vector, -Vector.dot(vector, direction, vector.length), direction, vector.length);
    }

    private double[] slopes(int[] included, int column) {
        return Dense.tabulate(included.length, i -> sweep.slope(included[i], column));
    }

    /** The gain is vᵀM⁻¹v for M what is left of their products, and v their products with the residual. */
    private Effect ofJoining(int unit, int[] columns) {
        double[][] block = sweep.block(unit);
        if (space.unit(unit).shrunk) {
            return Cholesky.of(columns.length, (i, j) -> block[i][j], 0)
                    .map(factor -> effect(factor.solveLower(covariances(columns)), factor.logDeterminant()))
                    .orElse(new Effect(0, 0, 0));
        }
        Basis basis = basis(unit);
        Effect effect = effect(basis.loadings(i -> sweep.covariance(columns[i])), 0);
        return basis.rank() == columns.length || leavesEveryUnitAPart(unit, basis)
                ? effect
                : new Effect(effect.gain(), 0, 0);
    }

    private static Effect effect(double[] z, double logDeterminant) {
        return new Effect(Dense.squares(z), z.length, logDeterminant);
    }

    /** For a unit of several columns that is out, returns the independent ones among what is left of them. */
    Basis basis(int unit) {
        int[] columns = space.unit(unit).columns;
        double[][] block = sweep.block(unit);
        return new Basis(columns.length, (i, j) -> block[i][j], i -> sweep.rounding(columns[i]));
    }

    double[] covariances(int[] columns) {
        return Dense.tabulate(columns.length, i -> sweep.covariance(columns[i]));
    }

    /** A unit can become redundant only if each of its columns has a part in some dependence, which is rare. */
    private boolean leavesEveryUnitAPart(int unit, Basis basis) {
        int[] columns = space.unit(unit).columns;
        int[] kept = basis.pick(columns);
        double[][] block = sweep.block(unit);
        BitSet involved = new BitSet();
        for (int i = 0, next = 0; i < columns.length; i++) {
            int row = i;
            if (next < kept.length && kept[next] == columns[i]) {
                next++;
            } else {
                markParts(
                        columns[i],
                        kept,
                        basis.slopes(basis.loadings(j -> block[Math.max(row, j)][Math.min(row, j)])),
                        involved);
            }
        }
        for (int column : leftOut) {
            involved.set(column);
            markParts(column, new int[0], new double[0], involved);
        }
        for (int i = 0; i < current.size(); i++) {
            int[] own = space.unit(current.get(i)).columns;
            if (involved.get(own[0]) && Arrays.stream(own).allMatch(involved::get)) {
                return own.length > 1
                        && ColumnScorer.independentColumns(gram, space, current.flip(unit))
                                .isPresent();
            }
        }
        return true;
    }

    /** Marks the included columns that make up a column, beside some that are out with the given slopes. */
    private void markParts(int column, int[] out, double[] onOut, BitSet involved) {
        for (int slot = 0; slot < sweep.rank(); slot++) {
            int in = sweep.included(slot);
            double slope = sweep.slope(in, column);
            for (int j = 0; j < out.length; j++) {
                slope -= onOut[j] * sweep.slope(in, out[j]);
            }
            if (Math.abs(slope) > INVOLVED) {
                involved.set(in);
            }
        }
    }
}
