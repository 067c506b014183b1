package occam.core.stats;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import occam.core.data.Layout;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;

/** The cross-products of some of a layout's columns under any shape of the noise, held as a triangle. */
public final class ShapedProducts extends HeldProducts {
    private final int[] places;
    private final double[][] lower;

    /**
     * Copies the means and centred products.
     *
     * @param columns those that may be asked for, the target among them
     * @param mean by position in {@code columns}
     * @param centred likewise
     */
    public ShapedProducts(
            Layout layout,
            long rows,
            double totalWeight,
            double logNoiseDeterminant,
            int[] columns,
            IntToDoubleFunction mean,
            Matrix.Entries centred) {
        super(layout, new Mass(rows, totalWeight, 1, logNoiseDeterminant));
        places = new int[means.length];
        lower = Dense.triangle(columns.length, centred);
        Arrays.fill(places, -1);
        for (int i = 0; i < columns.length; i++) {
            places[columns[i]] = i;
            means[columns[i]] = mean.applyAsDouble(i);
        }
    }

    @Override
    public double centred(int i, int j) {
        return lower[Math.max(places[i], places[j])][Math.min(places[i], places[j])];
    }
}
