package occam.core.stats;

import java.io.Serializable;
import java.util.Arrays;
import occam.core.linalg.Basis;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;

/**
 * Some columns' cross-products once the terms with flat priors, the intercept and the forced columns, are projected
 * out. The projected columns are numbered by their position among those given.
 */
public final class FlatProjection implements Serializable {
    private static final long serialVersionUID = 1L;

    private final CrossProducts products;
    private final boolean intercept;
    private final int[] columns;
    private final int[] forced;
    private final Basis basis;

    /** Each column's coordinates along the orthonormalised forced ones. */
    private final double[][] loadings;

    /** Leaves out the forced columns that are constant or depend on earlier ones. */
    public FlatProjection(CrossProducts products, boolean intercept, int[] forced, int[] columns) {
        this(products, intercept, forced, columns, Rounding.PRODUCTS);
    }

    private FlatProjection(CrossProducts products, boolean intercept, int[] wanted, int[] columns, double rounding) {
        this.products = products;
        this.intercept = intercept;
        this.columns = columns.clone();
        int[] varying = Arrays.stream(wanted)
                .filter(column -> rounding == 0 || !isConstant(column))
                .toArray();
        basis = new Basis(
                varying.length, (i, j) -> raw(varying[i], varying[j]), i -> rounding * raw(varying[i], varying[i]));
        forced = basis.pick(varying);
        loadings = new double[columns.length][];
        Arrays.setAll(loadings, j -> basis.loadings(f -> raw(varying[f], columns[j])));
    }

    /** Keeps every forced column, for those that were found independent under another shape of the noise. */
    public static FlatProjection settled(CrossProducts products, boolean intercept, int[] forced, int[] columns) {
        FlatProjection projection = new FlatProjection(products, intercept, forced, columns, 0);
        if (projection.forced.length < forced.length) {
            throw Dense.singular();
        }
        return projection;
    }

    /** Returns the independent forced columns. */
    public int[] forced() {
        return forced.clone();
    }

    /** Returns log |B|^½ |X₀ᵀBX₀|^−½ RSS^(−d/2), the log evidence of the flat terms alone with β integrated out, given what they leave of the target. */
    public double logEvidence(double residual) {
        return (products.logNoiseDeterminant()
                        - products.logAbsorbedDeterminant()
                        - factor().logDeterminant()
                        - (intercept ? Math.log(products.totalWeight()) : 0)
                        - (double) freedom() * Math.log(residual))
                / 2;
    }

    /** Returns the factor of their cross-products. */
    public Cholesky factor() {
        return basis.factor();
    }

    /** Returns d, the rows less the rank of the flat terms. */
    public long freedom() {
        return products.rows() - products.absorbedRank() - forced.length - (intercept ? 1 : 0);
    }

    /** Returns the product of two of the layout's columns with only the intercept projected out. */
    public double raw(int first, int second) {
        return intercept ? products.centred(first, second) : products.uncentred(first, second);
    }

    /** Returns whether one of the layout's columns says nothing that the intercept does not. Without one, zeros don't. */
    public boolean isConstant(int column) {
        double noise = intercept ? Rounding.CONSTANT * products.mean(column) : 0;
        return raw(column, column) <= Math.max(Double.MIN_NORMAL, products.totalWeight() * noise * noise);
    }

    /** Returns the product of what is left of two columns. */
    public double get(int i, int j) {
        double raw = raw(columns[i], columns[j]);
        return forced.length == 0 ? raw : raw - Vector.dot(loadings[i], loadings[j], forced.length);
    }

    /** Returns {@link #get} for one column and each of them. It reads that column's products with the whole layout. */
    public double[] row(int i) {
        double[] row = new double[columns.length];
        double[] centred = products.centred(columns[i]);
        double sum = intercept ? 0 : products.totalWeight() * products.mean(columns[i]);
        for (int j = 0; j < row.length; j++) {
            row[j] = centred[columns[j]]
                    + (intercept ? 0 : sum * products.mean(columns[j]))
                    - Vector.dot(loadings[i], loadings[j], forced.length);
        }
        return row;
    }

    /** Returns the rounding in what is left of a column's squared length. */
    public double rounding(int j) {
        return basis.rounding(loadings[j], Rounding.PRODUCTS * raw(columns[j], columns[j]));
    }

    /** Returns whether more than rounding is left of a column. */
    public boolean isLeft(int j) {
        return !isConstant(columns[j]) && get(j, j) > rounding(j);
    }

    /** Returns a column's regression on the forced ones. */
    public double[] slopes(int j) {
        return basis.slopes(loadings[j]);
    }
}
