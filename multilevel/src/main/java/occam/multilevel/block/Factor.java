package occam.multilevel.block;

import java.util.ArrayList;
import java.util.List;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;

/**
 * A ridge regression that rows join and leave in O(k²). The matrix [[A + ZᵀZ, Zᵀy], [yᵀZ, yᵀy]] is held as UᵀDU, with
 * U unit upper triangular, so that the last pivot is the misfit S = min |y − Zw|² + wᵀAw. Updates follow Gentleman
 * (1973) and need no square roots.
 */
public final class Factor {

    /** Keeps a least-squares fit defined where columns are collinear, and changes nothing else. */
    private static final double SLIGHT_RIDGE = 1e-10;

    private final double[] ridge;
    private final double[] pivots;
    private final double[][] upper;
    private double misfit;

    /** Starts with no rows, from the diagonal of A. */
    public Factor(double[] ridge) {
        this.ridge = ridge;
        this.pivots = ridge.clone();
        this.upper = new double[ridge.length][ridge.length + 1];
    }

    public Factor(double[] ridge, Moments moments) {
        this(ridge);
        int size = ridge.length;
        for (int j = 0; j < size; j++) {
            double[] row = reducedRow(moments, j);
            double pivot = ridge[j] + Math.max(0, row[j]);
            if (pivot > Rounding.PRODUCTS * moments.get(j, j)) {
                pivots[j] = pivot;
                for (int l = j + 1; l <= size; l++) {
                    upper[j][l] = row[l] / pivot;
                }
            }
        }
        misfit = Math.max(0, reducedRow(moments, size)[size]);
    }

    public static Factor leastSquares(Moments moments) {
        double[] ridge = Dense.tabulate(moments.size(), j -> SLIGHT_RIDGE * (moments.count() + moments.get(j, j)));
        return new Factor(ridge, moments);
    }

    /** Returns at most k + 1 rows that have the same cross-products as the moments. */
    static double[][] equivalentRows(Moments moments) {
        int size = moments.size();
        Factor factor = new Factor(new double[size], moments);
        List<double[]> rows = new ArrayList<>();
        for (int j = 0; j <= size; j++) {
            double root = Math.sqrt(j < size ? factor.pivots[j] : factor.misfit);
            double[] row = new double[size + 1];
            row[j] = root;
            for (int l = j + 1; l <= size; l++) {
                row[l] = root * factor.upper[j][l];
            }
            if (root > 0) {
                rows.add(row);
            }
        }
        return rows.toArray(double[][]::new);
    }

    /** Returns row j of the cross-products, less what the earlier columns explain. */
    private double[] reducedRow(Moments moments, int j) {
        double[] row = new double[ridge.length + 1];
        for (int l = j; l < row.length; l++) {
            row[l] = moments.get(l, j);
        }
        for (int i = 0; i < j; i++) {
            double[] earlier = upper[i];
            double multiple = pivots[i] * earlier[j];
            for (int l = j; l < row.length; l++) {
                row[l] -= multiple * earlier[l];
            }
        }
        return row;
    }

    void copyFrom(Factor other) {
        System.arraycopy(other.pivots, 0, pivots, 0, pivots.length);
        for (int j = 0; j < upper.length; j++) {
            System.arraycopy(other.upper[j], 0, upper[j], 0, upper[j].length);
        }
        misfit = other.misfit;
    }

    /**
     * Adds a row (sign 1) or removes one (sign −1), overwriting it.
     *
     * @return |H| before, divided by |H| after
     */
    double update(double[] row, int sign) {
        int size = pivots.length;
        double weight = sign;
        for (int j = 0; j < size; j++) {
            double entry = row[j];
            if (entry == 0) {
                continue;
            }
            double pivot = pivots[j] + weight * entry * entry;
            if (pivot < ridge[j]) {
                pivot = ridge[j]; // only rounding in a removal can take it lower
            }
            double scaled = weight / pivot;
            double gain = scaled * entry;
            weight = scaled * pivots[j];
            pivots[j] = pivot;
            double[] u = upper[j];
            for (int l = j + 1; l <= size; l++) {
                row[l] -= entry * u[l];
                u[l] += gain * row[l];
            }
        }
        misfit += weight * row[size] * row[size];
        if (misfit < 0) {
            misfit = 0;
        }
        return weight * sign;
    }

    /** Returns the row's leverage zᵀH⁻¹z, and overwrites it so that its last entry is its residual. */
    public double leverage(double[] row) {
        int size = pivots.length;
        double leverage = 0;
        for (int j = 0; j < size; j++) {
            double entry = row[j];
            leverage += entry * entry / pivots[j];
            double[] u = upper[j];
            for (int l = j + 1; l <= size; l++) {
                row[l] -= entry * u[l];
            }
        }
        return leverage;
    }

    public double misfit() {
        return misfit;
    }

    /** Returns log |H| − log |A|. */
    double logDeterminantRatio() {
        double sum = 0;
        for (int j = 0; j < pivots.length; j++) {
            sum += Math.log(pivots[j] / ridge[j]);
        }
        return sum;
    }

    /** Returns H⁻¹Zᵀy. */
    public double[] weights() {
        int size = pivots.length;
        double[] weights = new double[size];
        for (int j = size - 1; j >= 0; j--) {
            weights[j] = upper[j][size];
            for (int l = j + 1; l < size; l++) {
                weights[j] -= upper[j][l] * weights[l];
            }
        }
        return weights;
    }

    /** Returns H⁻¹, by Takahashi's recurrence H⁻¹ = D⁻¹U⁻ᵀ + (I − U) H⁻¹. */
    public double[][] inverse() {
        int size = pivots.length;
        double[][] inverse = new double[size][size];
        for (int j = size - 1; j >= 0; j--) {
            for (int l = size - 1; l >= j; l--) {
                double entry = l == j ? 1 / pivots[j] : 0;
                for (int t = j + 1; t < size; t++) {
                    entry -= upper[j][t] * inverse[l][t];
                }
                inverse[j][l] = entry;
                inverse[l][j] = entry;
            }
        }
        return inverse;
    }
}
