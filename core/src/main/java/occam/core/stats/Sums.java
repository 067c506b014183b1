package occam.core.stats;

import java.io.Serializable;
import occam.core.linalg.Dense;

/**
 * Running weighted sums. A mean is held as origin + offset, the origin being a value from the data, so that a column
 * near 10⁹ loses no digits and a constant column has exactly no spread.
 */
final class Sums implements Serializable {
    private static final long serialVersionUID = 1L;

    long rows;
    double weight;
    double logWeight;
    final double[] origin;
    final double[] offset;

    /** The lower triangle of the centred products.  */
    final double[][] products;

    Sums(int size) {
        origin = new double[size];
        offset = new double[size];
        products = Dense.triangle(size);
    }

    Sums copy() {
        Sums copy = new Sums(origin.length);
        copy.merge(this);
        return copy;
    }

    /** Chan, Golub and LeVeque's update: C = Ca + Cb + δδᵀ WaWb / (Wa + Wb), with δ the gap between the means. */
    void merge(Sums other) {
        if (other.rows == 0) {
            return;
        }
        if (rows == 0) {
            System.arraycopy(other.origin, 0, origin, 0, origin.length);
        }
        double share = other.weight / (weight + other.weight);
        double[] gap = new double[origin.length];
        for (int i = 0; i < gap.length; i++) {
            gap[i] = (other.origin[i] - origin[i]) + (other.offset[i] - offset[i]);
            offset[i] += share * gap[i];
            double factor = weight * share * gap[i];
            double[] row = products[i];
            double[] otherRow = other.products[i];
            for (int j = 0; j <= i; j++) {
                row[j] += otherRow[j] + factor * gap[j];
            }
        }
        rows += other.rows;
        weight += other.weight;
        logWeight += other.logWeight;
    }
}
