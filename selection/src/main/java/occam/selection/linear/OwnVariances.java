package occam.selection.linear;

import java.io.Serializable;
import java.util.Arrays;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.linalg.Dense;
import occam.core.stats.CrossProducts;
import occam.selection.space.ModelSpace;

/**
 * The prior precision P of the shrunk units' weights, in units of the noise's. Each of a category's L levels has an
 * effect of variance τ, so its L − 1 contrasts against a baseline have P = (I − 11ᵀ/L)/τ. Other columns have I/τ.
 */
public final class OwnVariances implements Serializable {
    private static final long serialVersionUID = 1L;

    /** By column: its unit if that is shrunk, otherwise −1. */
    private final int[] units;

    /** By column: 1/L if it is a contrast, otherwise 0. */
    private final double[] shares;

    /** By unit. */
    private final double[] variances;

    /** By unit: 1, or for the levels' slopes the variance of the number that they multiply, so that τ is free of its units. */
    private final double[] squares;

    public OwnVariances(CrossProducts products, ModelSpace space, double[] variances) {
        Layout layout = products.layout();
        this.variances = variances.clone();
        this.squares = new double[variances.length];
        this.units = new int[layout.width() + 1];
        this.shares = new double[units.length];
        Arrays.fill(units, -1);
        for (int unit : space.units(each -> each.shrunk)) {
            int[] columns = space.unit(unit).columns;
            Term term = layout.terms().get(space.unit(unit).terms[0]);
            int contrasts = term.contrasts();
            squares[unit] = contrasts == 0 || term.isStraight()
                    ? 1
                    : Arrays.stream(columns).mapToDouble(products::spread).sum() / (double) products.rows();
            for (int i = 0; i < columns.length; i++) {
                units[columns[i]] = unit;
                shares[columns[i]] = i < contrasts ? 1.0 / (contrasts + 1) : 0;
            }
        }
    }

    double variance(int unit) {
        return variances[unit];
    }

    public double precision(int i, int j) {
        return units[i] < 0 || units[i] != units[j]
                ? 0
                : ((i == j ? 1 : 0) - Math.min(shares[i], shares[j])) * squares[units[i]] / variances[units[i]];
    }

    /** Returns log |P| for one unit's columns. */
    double logDeterminant(int[] columns) {
        double contrasts = shares[columns[0]] > 0 ? Math.log(shares[columns[0]]) : 0;
        return contrasts - columns.length * Math.log(variances[units[columns[0]]] / squares[units[columns[0]]]);
    }

    /** Multiplies one unit's vector in place by (τP)^−½, which is I + 11ᵀ/(√L + 1) on its contrasts. */
    double[] spread(int[] columns, double[] vector) {
        double sum = 0;
        for (int i = 0; i < columns.length; i++) {
            sum += shares[columns[i]] > 0 ? vector[i] : 0;
        }
        for (int i = 0; i < columns.length; i++) {
            vector[i] += shares[columns[i]] > 0 ? sum / (1 + 1 / Math.sqrt(shares[columns[i]])) : 0;
        }
        return Dense.scale(vector, 1 / Math.sqrt(squares[units[columns[0]]]));
    }
}
