package occam.selection.linear;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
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
    private final int[] blockUnits;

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

    /** The columns of each block, and the lower triangle of what is left of their products. */
    private final int[][] blockColumns;

    private final double[][][] blocks;
    private final double[] scratch;
    private double logDeterminant;

    /** Whether the scratch holds the rounding that each column inherits from those included. */
    private boolean scratchIsInherited;

    /** Keeps the products within each of these units up to date too, if it has several columns. */
    Sweep(Gram gram, ModelSpace space, int[] units, RowCache rows) {
        this.gram = gram;
        this.rows = rows;
        this.target = gram.target();
        this.floors = new double[target];
        this.blockColumns = new int[space.count()][0];
        for (int unit : units) {
            int[] columns = space.unit(unit).columns;
            blockColumns[unit] = columns.length > 1 ? columns : new int[0];
            for (int column : columns) {
                floors[column] = Math.max(
                        gram.rounding(column), space.unit(unit).fragile ? 0 : Rounding.DEPENDENT_AFTER_UPDATES);
            }
        }
        this.blockUnits = Arrays.stream(units)
                .filter(unit -> blockColumns[unit].length > 0)
                .toArray();
        this.blocks = new double[space.count()][][];
        this.slots = new int[target];
        this.unexplained = new double[target + 1];
        this.covariance = new double[target + 1];
        this.scratch = new double[target];
        clear();
    }

    Sweep(Sweep other) {
        gram = other.gram;
        rows = other.rows;
        target = other.target;
        floors = other.floors;
        blockColumns = other.blockColumns;
        blockUnits = other.blockUnits;
        blocks = other.blocks.clone();
        for (int unit : blockUnits) {
            blocks[unit] = Dense.copy(blocks[unit]);
        }
        slots = other.slots.clone();
        unexplained = other.unexplained.clone();
        covariance = other.covariance.clone();
        scratch = new double[target];
        included = other.included.clone();
        slopes = Dense.copy(other.slopes);
        inverse = Dense.copy(other.inverse);
        rank = other.rank;
        clear = other.clear;
        logDeterminant = other.logDeterminant;
    }

    void clear() {
        rank = 0;
        clear = 0;
        Arrays.fill(slots, -1);
        Arrays.fill(unexplained, 1);
        System.arraycopy(rows.row(target), 0, covariance, 0, target + 1);
        logDeterminant = 0;
        for (int unit : blockUnits) {
            blocks[unit] = Dense.copy(rows.block(blockColumns[unit]));
        }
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

    /** For a block that is out, returns the lower triangle of what is left of its products. Leave it unchanged. */
    double[][] block(int unit) {
        return blocks[unit];
    }

    /** Returns the log determinant of the included columns' products. */
    double logDeterminant() {
        return logDeterminant;
    }

    /** Returns every column's slopes on the included ones, summed with these factors. */
    double[] combineSlopes(IntToDoubleFunction factor) {
        double[] factors = Dense.tabulate(rank, slot -> factor.applyAsDouble(included[slot]));
        return Dense.addCombination(new double[target + 1], factors, slopes);
    }

    /** Returns the column at a place among those included. */
    int included(int slot) {
        return included[slot];
    }

    /** Returns an included column's coefficient in the regression of any column. */
    double slope(int in, int column) {
        return slopes[slots[in]][column];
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
        int slot = slots[column];
        if (slot >= 0) {
            return slopes[slot][target] * slopes[slot][target] / inverse[slot][slot];
        }
        return isIndependent(column) ? covariance[column] * covariance[column] / unexplained[column] : Double.NaN;
    }

    /** Writes the share of a background that is left once each of these columns is flipped, or NaN for −1 and for one that cannot join. */
    void flipped(int[] columns, double share, double scale, double[] left) {
        for (int i = 0; i < columns.length; i++) {
            int j = columns[i];
            left[i] = j < 0
                    ? Double.NaN
                    : slots[j] >= 0
                            ? share + gain(j) * scale
                            : share
                                    - (unexplained[j] > floors[j] + clear
                                                    ? covariance[j] * covariance[j] / unexplained[j]
                                                    : gain(j))
                                            * scale;
        }
    }

    /** Returns whether what is left of a column that is out is more than rounding, by the rule of {@link Basis}. */
    boolean isIndependent(int column) {
        double left = unexplained[column];
        return left > floors[column] + clear || (left > floors[column] && left > rounding(column));
    }

    /** Returns the rounding in what is left of a column. */
    double rounding(int column) {
        if (clear <= floors[column]) {
            return floors[column];
        }
        if (!scratchIsInherited) {
            Arrays.fill(scratch, 0);
            for (int i = 0; i < rank; i++) {
                addSquares(scratch, gram.rounding(included[i]), slopes[i]);
            }
            scratchIsInherited = true;
        }
        return floors[column] + scratch[column];
    }

    private static void addSquares(double[] sum, double factor, double[] values) {
        for (int j = 0; j < sum.length; j++) {
            sum[j] += factor * values[j] * values[j];
        }
    }

    /** A squared slope is at most its column's entry of (XᵀX)⁻¹. */
    private void boundRounding() {
        scratchIsInherited = false;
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
        double[] products = rows.row(column);
        double[] factors = new double[rank];
        for (int i = 0; i < rank; i++) {
            factors[i] = -products[included[i]];
        }
        System.arraycopy(products, 0, fresh, 0, fresh.length);
        Dense.addCombination(fresh, factors, slopes);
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
        for (int unit : blockUnits) {
            int[] columns = blockColumns[unit];
            for (int i = 0; i < columns.length; i++) {
                scratch[i] = slope[columns[i]];
                Dense.addScaled(blocks[unit][i], pivot * scratch[i], scratch, i + 1);
            }
        }
        logDeterminant -= Math.signum(pivot) * Math.log(Math.abs(pivot));
    }

    private void swap(int a, int b) {
        swap(slopes, a, b);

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

        slopes = Arrays.copyOf(slopes, capacity);
        inverse = Arrays.copyOf(inverse, capacity);
        for (int i = 0; i < capacity; i++) {
            slopes[i] = i < rank ? slopes[i] : new double[target + 1];
            inverse[i] = i < rank ? Arrays.copyOf(inverse[i], capacity) : new double[capacity];
        }
    }
}
