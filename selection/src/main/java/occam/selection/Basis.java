package occam.selection;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import occam.core.linalg.Vector;

/**
 * The independent columns among some, taken in order. Features of several columns can overlap: two categories may share
 * a level such as "no garage", and two features missing on the same rows have the same flag. The evidence then counts
 * the rank of their union, and a model is impossible only if one of its units adds nothing to the others.
 */
final class Basis {
    /** A coefficient in a dependence among unit-length columns that is not rounding. */
    private static final double INVOLVED = 1e-6;

    private final int[] kept;
    private final double[][] lower;
    private final BitSet involved = new BitSet();
    private int rank;

    private Basis(Gram gram, int[] columns) {
        kept = new int[columns.length];
        lower = new double[columns.length][];
        for (int column : columns) {
            double[] row = new double[rank + 1];
            for (int j = 0; j < rank; j++) {
                row[j] = (gram.get(column, kept[j]) - Vector.dot(row, lower[j], j)) / lower[j][j];
            }
            double pivot = gram.get(column, column) - Vector.dot(row, row, rank);
            if (pivot > Gram.DEPENDENT) {
                row[rank] = Math.sqrt(pivot);
                lower[rank] = row;
                kept[rank++] = column;
            } else {
                noteDependence(column, row);
            }
        }
    }

    /** Returns the columns without those that depend on earlier ones. */
    static int[] of(Gram gram, int[] columns) {
        return new Basis(gram, columns).columns();
    }

    /** Returns the independent columns of a model, unless one of its units adds nothing to the others. */
    static Optional<int[]> of(Gram gram, ModelSpace space, Subset subset) {
        Basis all = new Basis(gram, space.columns(subset));
        for (int i = 0; i < subset.size(); i++) {
            if (all.involves(space.unit(subset.get(i)))
                    && new Basis(gram, space.columns(subset.flip(subset.get(i)))).rank >= all.rank) {
                return Optional.empty();
            }
        }
        return Optional.of(all.columns());
    }

    private int[] columns() {
        return Arrays.copyOf(kept, rank);
    }

    private boolean involves(Unit unit) {
        for (int column : unit.columns) {
            if (!involved.get(column)) {
                return false;
            }
        }
        return true;
    }

    /** Back-substitutes to find which kept columns make up this one. */
    private void noteDependence(int column, double[] row) {
        involved.set(column);
        for (int i = rank - 1; i >= 0; i--) {
            double coefficient = row[i] / lower[i][i];
            if (Math.abs(coefficient) > INVOLVED) {
                involved.set(kept[i]);
            }
            for (int j = 0; j < i; j++) {
                row[j] -= coefficient * lower[i][j];
            }
        }
    }
}
