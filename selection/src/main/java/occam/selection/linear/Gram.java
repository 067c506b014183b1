package occam.selection.linear;

import java.io.Serializable;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.linalg.Basis;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Remembered;
import occam.core.linalg.Rounding;
import occam.core.stats.CrossProducts;
import occam.core.stats.FlatProjection;
import org.jspecify.annotations.Nullable;

/**
 * The cross-products that a search sees: the intercept and the forced columns are projected out, and what is left of
 * each column, the target included, has unit length. No tolerance on them carries units.
 */
public final class Gram implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Student-t moments need more than two degrees of freedom. */
    private static final int LEAST_FREEDOM = 3;

    /** A feature is nested in another, or stands in for it, if they share this much of the smaller one's span. */
    private static final double RELATED = 0.4;

    private final CrossProducts products;
    private final boolean intercept;
    private final int target;
    private final FlatProjection flat;
    private final @Nullable OwnVariances ridge;
    private final int forcedCount;

    /** One over the length of what is left of each column, or zero if nothing is. */
    private final double[] scales;

    /** The rounding in each column's unit length, which is large if the forced columns leave little of it. */
    private final double[] rounding;

    private transient volatile @Nullable Remembered remembered;

    /** Of the forced columns, those that depend on earlier ones are left out. */
    public Gram(CrossProducts products, boolean intercept, int[] forcedColumns) {
        this.products = products;
        this.intercept = intercept;
        this.target = products.layout().width();
        this.flat = new FlatProjection(
                products,
                intercept,
                forcedColumns,
                IntStream.rangeClosed(0, target).toArray());
        this.forcedCount = flat.forced().length;
        this.ridge = null;
        this.scales = new double[target + 1];
        this.rounding = new double[target + 1];
        for (int j = 0; j <= target; j++) {
            double left = flat.get(j, j);
            double least = j == target ? Rounding.EXACT_FIT * flat.raw(j, j) : flat.rounding(j);
            if (!isConstant(j) && left > least) {
                scales[j] = 1 / Math.sqrt(left);
                rounding[j] = least / left;
            }
        }
        requireSomethingToExplain();
    }

    /** Adds a prior precision to the products, which makes least squares on them ridge regression. */
    Gram(Gram plain, OwnVariances ridge) {
        this.products = plain.products;
        this.intercept = plain.intercept;
        this.target = plain.target;
        this.flat = plain.flat;
        this.forcedCount = plain.forcedCount;
        this.ridge = ridge;
        this.scales = plain.scales.clone();
        this.rounding = plain.rounding.clone();
        for (int j = 0; j < target; j++) {
            if (ridge.precision(j, j) > 0) {
                scales[j] = 1 / Math.sqrt(Math.max(0, flat.get(j, j)) + ridge.precision(j, j));
                rounding[j] = Rounding.PRODUCTS;
            }
        }
    }

    /** Returns one over the length of what is left of a column. */
    double scale(int column) {
        return scales[column];
    }

    private void requireSomethingToExplain() {
        if (freedom() < LEAST_FREEDOM) {
            throw new InvalidInputException(
                    "Selecting features needs at least %d rows here, but there are %d. Add rows%s.",
                    products.rows() - freedom() + LEAST_FREEDOM,
                    products.rows(),
                    forcedCount > 0 ? ", or force fewer features with --always" : "");
        }
        String name = products.layout().target();
        if (isConstant(target)) {
            throw new InvalidInputException(
                    "The target \"%s\" is constant, so there is nothing to explain. Choose another --target.", name);
        }
        if (!isUsable(target)) {
            throw new InvalidInputException(
                    "The --always features fit the target \"%s\" exactly, which usually means that it leaks into one"
                            + " of them. Force fewer features.",
                    name);
        }
    }

    public CrossProducts products() {
        return products;
    }

    boolean hasIntercept() {
        return intercept;
    }

    /** Returns the target's column, which is also the number of feature columns. */
    public int target() {
        return target;
    }

    /** Returns the independent forced columns. */
    public int[] forced() {
        return flat.forced();
    }

    public int forcedCount() {
        return forcedCount;
    }

    FlatProjection flat() {
        return flat;
    }

    /** Returns d, the rows less the rank of the terms with a flat prior. */
    public long freedom() {
        return flat.freedom();
    }

    /** Returns whether a column says nothing that the intercept does not. Without one, only zeros say nothing. */
    public boolean isConstant(int column) {
        return flat.isConstant(column);
    }

    /** Returns whether anything is left of the column. */
    public boolean isUsable(int column) {
        return scales[column] > 0;
    }

    /** Returns what turns a weight on this unit-length column into a coefficient in the user's units. */
    public double unitOf(int column) {
        return scales[column] / scales[target];
    }

    /** Returns the base model's residual sum of squares, in the user's units. */
    double baseResidual() {
        return 1 / (scales[target] * scales[target]);
    }

    /** Returns the base model's 1 − R², which is below 1 if there are forced columns. */
    public double baseShare() {
        return baseResidual() / flat.raw(target, target);
    }

    /** Has a column's products remembered, where each is a pass over the rows. */
    void hold(int column) {
        Remembered known = remembered;
        if (known == null) {
            known = new Remembered(target + 1, flat::get);
            remembered = known;
        }
        known.hold(column);
    }

    public double get(int i, int j) {
        Remembered known = remembered;
        return ((known == null ? flat.get(i, j) : known.get(i, j)) + (ridge == null ? 0 : ridge.precision(i, j)))
                * scales[i]
                * scales[j];
    }

    /** Returns whether one feature's columns can stand in for another's. A category's are nearly orthogonal, so the squared correlations add up to the span shared. */
    public boolean relates(int[] first, int[] second) {
        double shared = 0;
        for (int i : first) {
            for (int j : second) {
                double correlation = get(i, j);
                shared += correlation * correlation;
            }
        }
        return shared > RELATED * Math.min(first.length, second.length);
    }

    /** Returns one column's products with every column, the target last. */
    double[] row(int column) {
        double[] row = flat.row(column);
        for (int j = 0; j < row.length; j++) {
            row[j] = (row[j] + (ridge == null ? 0 : ridge.precision(column, j))) * scales[column] * scales[j];
        }
        return row;
    }

    /** Factors the products of these columns, unless they depend on each other. */
    Optional<Cholesky> factor(int[] columns) {
        Basis basis = basis(columns);
        return basis.rank() == columns.length ? Optional.of(basis.factor()) : Optional.empty();
    }

    /** Returns the independent ones among these columns. */
    public Basis basis(int[] columns) {
        return new Basis(columns.length, (i, j) -> get(columns[i], columns[j]), i -> rounding[columns[i]]);
    }

    /** Returns the rounding in a column's unit length. */
    public double rounding(int column) {
        return rounding[column];
    }

    /** Returns the share of the base model's residual that least squares on these columns leaves. */
    public double unexplained(int[] columns) {
        Basis basis = basis(columns);
        return unexplained(basis.pick(columns), basis.factor());
    }

    public double unexplained(int[] columns, Cholesky factor) {
        double[] z = factor.solveLower(withTarget(columns));
        return ZellnerEvidence.clamp(1 - Dense.squares(z));
    }

    /** Returns the products of these columns with the target. */
    double[] withTarget(int[] columns) {
        return Dense.tabulate(columns.length, i -> get(columns[i], target));
    }
}
