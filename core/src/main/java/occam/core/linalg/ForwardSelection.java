package occam.core.linalg;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** Least squares on columns that join one at a time, by Gram–Schmidt on their cross-products: O(k² n) for k of n columns. */
public final class ForwardSelection {
    /** With this share of its squared length left, a column is spent. */
    public static final double NOTHING = 1e-11;

    private final IntFunction<double[]> products;
    private final int target;
    private final Elimination factor;
    private final double[] least;

    /** By column: its product with the residual. */
    private final double[] pull;

    private final List<Integer> columns = new ArrayList<>();

    /** Takes each column's squared length, and its products with all the columns in a new array. The last column is the target. */
    public ForwardSelection(double[] squares, IntFunction<double[]> products) {
        this(squares, products, column -> NOTHING);
    }

    /** Takes for each column the share of its squared length with which it is spent. */
    public ForwardSelection(double[] squares, IntFunction<double[]> products, IntToDoubleFunction spent) {
        this.products = products;
        this.target = squares.length - 1;
        this.factor = new Elimination(squares);
        this.least = Dense.tabulate(squares.length, j -> squares[j] * spent.applyAsDouble(j));
        this.pull = products.apply(target);
    }

    /** Returns whether the columns so far leave anything of a column. */
    public boolean isLeft(int column) {
        return least[column] > 0 && factor.remaining(column) > least[column];
    }

    /** Returns the residual sum of squares, which is never less than its rounding. */
    public double residual() {
        return Math.max(least[target], factor.remaining(target));
    }

    /** Returns the share of the residual that a column would explain. */
    public double gain(int column) {
        return isLeft(column) ? pull[column] / factor.remaining(column) * (pull[column] / residual()) : 0;
    }

    /** Returns the share that several would explain together, given the product of any two columns. */
    public double gain(int[] together, Matrix.Entries product) {
        int[] left = Arrays.stream(together).filter(this::isLeft).toArray();
        double[][] rows = factor.rows();
        double[][] fitted = Dense.tabulate(left.length, rows.length, (a, r) -> rows[r][left[a]]);
        Basis basis = new Basis(
                left.length,
                (a, b) -> product.get(left[a], left[b]) - Vector.dot(fitted[a], fitted[b], rows.length),
                a -> least[left[a]]);
        return Dense.squares(basis.loadings(a -> pull[left[a]])) / residual();
    }

    /** Adds a column, unless it is spent. */
    public void add(int column) {
        if (isLeft(column)) {
            double[] direction = factor.eliminate(column, products.apply(column), 0);
            Dense.addScaled(pull, -direction[target], direction, pull.length);
            least[column] = 0;
            columns.add(column);
        }
    }

    /** Returns the columns, in the order in which they joined. */
    public List<Integer> columns() {
        return Collections.unmodifiableList(columns);
    }

    /** Returns their weights. */
    public double[] slopes() {
        double[][] rows = factor.rows();
        return Cholesky.solveUpper(
                Dense.tabulate(rows.length, rows.length, (a, b) -> rows[b][columns.get(a)]),
                Arrays.stream(rows).mapToDouble(row -> row[target]).toArray());
    }
}
