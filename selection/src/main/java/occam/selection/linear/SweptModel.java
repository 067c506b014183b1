package occam.selection.linear;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;

/** A {@link Sweep} in whole units: the least-squares fit of one model, and what each unit is worth to it. */
public final class SweptModel {
    /** The sweep starts afresh once its rounding errors may have grown to about this many ulps. */
    private static final double MOST_WEAR = 1e5;

    private static final double WEAR_PER_FLIP = 100;

    private final Gram gram;
    private final ModelSpace space;
    private final Sweep sweep;
    private final Map<Integer, Matrix> ownProducts = new HashMap<>();
    private Subset current = Subset.EMPTY;
    private int columnCount;
    private double wear;

    public SweptModel(Gram gram, ModelSpace space, RowCache rows) {
        this.gram = gram;
        this.space = space;
        this.sweep = new Sweep(gram, space, rows);
    }

    Sweep sweep() {
        return sweep;
    }

    public void moveTo(Subset subset) {
        current = subset;
        wear = 0;
        sweep.clear();
        columnCount = 0;
        for (int column : space.columns(subset)) {
            add(column);
        }
    }

    Subset subset() {
        return current;
    }

    /** Returns whether the model has a unit of several columns. */
    boolean hasBlock() {
        return columnCount > current.size();
    }

    /** Returns whether some of its columns were left out of the sweep for repeating others; see {@link ColumnScorer}. */
    boolean overlaps() {
        return columnCount > sweep.rank();
    }

    private void add(int column) {
        columnCount++;
        if (sweep.isIndependent(column, sweep.unexplained(column))) {
            sweep.add(column);
        }
    }

    void flip(int unit) {
        if (overlaps() && current.contains(unit)) {
            moveTo(current.flip(unit));
            return;
        }
        current = current.flip(unit);
        wear += WEAR_PER_FLIP;
        for (int column : space.unit(unit).columns) {
            if (sweep.includes(column)) {
                // Removing a nearly dependent column cancels the large entries that it brought.
                wear += sweep.inverse(column, column);
                sweep.remove(column);
                columnCount--;
            } else {
                add(column);
            }
        }
        if (wear > MOST_WEAR) {
            moveTo(current);
        }
    }

    /** Returns the R² that the unit brings, whether it is in or out; NaN if a dependence stands in the way. */
    double gain(int unit) {
        int[] columns = space.unit(unit).columns;
        if (overlaps() && current.contains(unit)) {
            return Double.NaN;
        }
        if (columns.length == 1) {
            return sweep.gain(columns[0]);
        }
        return block(unit)
                .map(block -> block.solveLower(side(columns)))
                .map(z -> Vector.dot(z, z, z.length))
                .orElse(Double.NaN);
    }

    /** Returns the same where there is a dependence too, by fitting the other model afresh. */
    public double gainDespiteOverlap(int unit) {
        double gain = gain(unit);
        return Double.isNaN(gain)
                ? Math.abs(gram.unexplained(space.columns(current.flip(unit))) - sweep.residual())
                : gain;
    }

    /** A unit's gain is vᵀM⁻¹v. This is v: its weights if it is in, otherwise its products with the residual. */
    double[] side(int[] columns) {
        double[] side = new double[columns.length];
        boolean in = sweep.includes(columns[0]);
        Arrays.setAll(side, i -> in ? sweep.weight(columns[i]) : sweep.covariance(columns[i]));
        return side;
    }

    /** This is M: the unit's block of (XᵀX)⁻¹ if it is in, otherwise what is left of its own products. */
    Optional<Cholesky> block(int unit) {
        int[] columns = space.unit(unit).columns;
        int size = columns.length;
        if (sweep.includes(columns[0])) {
            return Cholesky.of(size, (i, j) -> sweep.inverse(columns[i], columns[j]), 0);
        }
        Matrix own = ownProducts.computeIfAbsent(
                unit, u -> Matrix.tabulate(size, size, (i, j) -> gram.get(columns[i], columns[j])));
        return Cholesky.of(size, (i, j) -> sweep.unexplained(columns[i], columns[j], own.get(i, j)), 0)
                .filter(block -> isIndependent(columns, block));
    }

    private boolean isIndependent(int[] columns, Cholesky block) {
        for (int i = 0; i < block.size(); i++) {
            if (!sweep.isIndependent(columns[i], block.factor(i, i) * block.factor(i, i))) {
                return false;
            }
        }
        return true;
    }
}
