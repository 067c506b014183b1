package occam.core.linalg;

import java.util.ArrayList;
import java.util.List;

/** A Cholesky factor of cross-products that grows by one chosen column at a time, and reads no other column. */
public final class Elimination {
    private final double[] remaining;
    private final List<double[]> rows = new ArrayList<>();

    public Elimination(double[] diagonal) {
        remaining = diagonal.clone();
    }

    /** Returns the sum of squares of a column that the eliminated ones leave unexplained. */
    public double remaining(int column) {
        return remaining[column];
    }

    /**
     * Eliminates a column, with {@code ridge} added to its diagonal entry.
     *
     * @param products its cross-products with every column
     * @return the factor's new row
     */
    public double[] eliminate(int column, double[] products, double ridge) {
        double[][] earlier = rows();
        double[] factors = Dense.tabulate(earlier.length, r -> -earlier[r][column]);
        double[] row = Dense.addCombination(products.clone(), factors, earlier);
        Dense.scale(row, 1 / Math.sqrt(Math.max(0, remaining[column]) + ridge));
        for (int j = 0; j < row.length; j++) {
            remaining[j] -= row[j] * row[j];
        }
        rows.add(row);
        return row;
    }

    public double[][] rows() {
        return rows.toArray(new double[0][]);
    }
}
