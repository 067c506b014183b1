package occam.selection.linear;

import java.util.Arrays;
import occam.core.linalg.Basis;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;
import occam.selection.space.ModelSpace;

/**
 * Least squares on a changing set of k columns, with every other column regressed on them too. Adding or removing a
 * column costs O(nk), and afterwards any single change can be judged in O(1).
 */
final class Sweep {

    private final Gram gram;
    private final RowCache rows;
    private final int target;
    private final double[] baseCovariance;

    /** Each column's place among those included, or −1. */
    private final int[] slots;

    /** What is left of each column's squared length; the target's entry is 1 − R². */
    private final double[] unexplained;

    /** What is left of each column's product with the target. */
    private final double[] covariance;

    /** By column: the least that may be left of it. */
    private final double[] floors;

    /** A column with more than this left is independent, whatever its slopes. */
    private double clear;

    private int rank;
    private int[] included = new int[0];

    /** Row i holds included column i's coefficient in the regression of every column. */
    private double[][] slopes = new double[0][];

    /** The inverse of the included columns' products. */
    private double[][] inverse = new double[0][];

    private double[][] products = new double[0][];

    Sweep(Gram gram, ModelSpace space, RowCache rows) {
        this.gram = gram;
        this.floors = new double[gram.target()];
        for (int unit = 0; unit < space.count(); unit++) {
            for (int column : space.unit(unit).columns) {
                floors[column] = Math.max(
                        gram.rounding(column), space.unit(unit).fragile ? 0 : Rounding.DEPENDENT_AFTER_UPDATES);
            }
        }
        this.rows = rows;
        this.target = gram.target();
        this.baseCovariance = rows.row(target);
        this.slots = new int[target];
        this.unexplained = new double[target + 1];
        this.covariance = new double[target + 1];
        clear();
    }

    void clear() {
        rank = 0;
        clear = 0;
        Arrays.fill(slots, -1);
        Arrays.fill(unexplained, 1);
        System.arraycopy(baseCovariance, 0, covariance, 0, target + 1);
    }

    int rank() {
        return rank;
    }

    /** Returns 1 − R². */
    double residual() {
        return unexplained[target];
    }

    boolean includes(int column) {
        return slots[column] >= 0;
    }

    /** For a column that is out, returns what is left of its squared length. */
    double unexplained(int column) {
        return unexplained[column];
    }

    /** For two columns that are out, returns what is left of their product. */
    double unexplained(int a, int b, double product) {
        double left = product;
        for (int i = 0; i < rank; i++) {
            left -= products[i][a] * slopes[i][b];
        }
        return left;
    }

    /** For a column that is out, returns what is left of its product with the target. */
    double covariance(int column) {
        return covariance[column];
    }

    /** For a column that is in, returns its least-squares weight. */
    double weight(int column) {
        return slopes[slots[column]][target];
    }

    /** For two columns that are in, returns their entry of (XᵀX)⁻¹. */
    double inverse(int a, int b) {
        return inverse[slots[a]][slots[b]];
    }

    /** Returns the R² that the column brings, whether it is in or out; NaN if it depends on those that are in. */
    double gain(int column) {
        if (includes(column)) {
            return weight(column) * weight(column) / inverse(column, column);
        }
        double left = unexplained[column];
        return isIndependent(column, left) ? covariance[column] * covariance[column] / left : Double.NaN;
    }

    /** Returns whether what is left of a column that is out is more than rounding, by the rule of {@link Basis}. */
    boolean isIndependent(int column, double left) {
        double rounding = floors[column];
        if (left > rounding + clear) {
            return true;
        }
        for (int i = 0; i < rank; i++) {
            rounding += slopes[i][column] * slopes[i][column] * gram.rounding(included[i]);
        }
        return left > rounding;
    }

    /** A squared slope is at most its column's entry of (XᵀX)⁻¹. */
    private void boundRounding() {
        clear = 0;
        for (int i = 0; i < rank; i++) {
            clear += inverse[i][i] * gram.rounding(included[i]);
        }
    }

    void add(int column) {
        if (rank == included.length) {
            grow();
        }
        double[] fresh = slopes[rank];
        products[rank] = rows.row(column);
        System.arraycopy(products[rank], 0, fresh, 0, fresh.length);
        for (int i = 0; i < rank; i++) {
            Dense.addScaled(fresh, -products[rank][included[i]], slopes[i], fresh.length);
        }
        double pivot = Math.max(fresh[column], floors[column]);
        for (int j = 0; j < fresh.length; j++) {
            fresh[j] /= pivot;
        }
        update(fresh, -pivot);
        double[] last = inverse[rank];
        for (int i = 0; i < rank; i++) {
            last[i] = -slopes[i][column] / pivot;
        }
        for (int i = 0; i < rank; i++) {
            double slope = slopes[i][column];
            Dense.addScaled(inverse[i], -slope, last, rank);
            inverse[i][rank] = last[i];
            Dense.addScaled(slopes[i], -slope, fresh, fresh.length);
        }
        last[rank] = 1 / pivot;
        included[rank] = column;
        slots[column] = rank++;
        boundRounding();
    }

    void remove(int column) {
        swap(slots[column], --rank);
        slots[column] = -1;
        double[] leaving = slopes[rank];
        double[] last = inverse[rank];
        double pivot = 1 / last[rank];
        update(leaving, pivot);
        for (int i = 0; i < rank; i++) {
            double factor = -last[i] * pivot;
            Dense.addScaled(slopes[i], factor, leaving, leaving.length);
            Dense.addScaled(inverse[i], factor, last, rank);
        }
        boundRounding();
    }

    private void update(double[] slope, double pivot) {
        for (int j = 0; j < slope.length; j++) {
            unexplained[j] += pivot * slope[j] * slope[j];
        }
        Dense.addScaled(covariance, pivot * slope[target], slope, slope.length);
    }

    private void swap(int a, int b) {
        swap(slopes, a, b);
        swap(products, a, b);
        swap(inverse, a, b);
        for (int i = 0; i <= b; i++) {
            double entry = inverse[i][a];
            inverse[i][a] = inverse[i][b];
            inverse[i][b] = entry;
        }
        int moved = included[b];
        included[b] = included[a];
        included[a] = moved;
        slots[moved] = a;
    }

    private static void swap(double[][] rows, int a, int b) {
        double[] row = rows[a];
        rows[a] = rows[b];
        rows[b] = row;
    }

    private void grow() {
        int capacity = rank + 8;
        included = Arrays.copyOf(included, capacity);
        products = Arrays.copyOf(products, capacity);
        slopes = Arrays.copyOf(slopes, capacity);
        inverse = Arrays.copyOf(inverse, capacity);
        for (int i = 0; i < capacity; i++) {
            slopes[i] = i < rank ? slopes[i] : new double[target + 1];
            inverse[i] = i < rank ? Arrays.copyOf(inverse[i], capacity) : new double[capacity];
        }
    }
}
