package occam.selection.forecast;

import java.util.stream.IntStream;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import occam.core.stats.DerivedProducts;

/** The cross-products of the same features, with a forecast's fitted values in place of the target. */
public final class FittedProducts implements DerivedProducts {
    private final CrossProducts products;
    private final int target;
    private final double[] withFitted;
    private final double mean;

    /** Takes the forecast's weight on each column. Its level counts only if no intercept can take it up. */
    public FittedProducts(CrossProducts products, double[] weights, boolean intercept) {
        this.products = products;
        this.target = weights.length;
        this.withFitted = products.centredWith(weights);
        withFitted[target] = Vector.dot(withFitted, weights, target);
        this.mean = intercept
                ? 0
                : IntStream.range(0, target)
                        .mapToDouble(j -> weights[j] * products.mean(j))
                        .sum();
    }

    @Override
    public CrossProducts source() {
        return products;
    }

    @Override
    public double centred(int i, int j) {
        return Math.max(i, j) == target ? withFitted[Math.min(i, j)] : products.centred(i, j);
    }

    @Override
    public double[] centred(int column) {
        double[] row = column == target ? withFitted.clone() : products.centred(column);
        row[target] = withFitted[column];
        return row;
    }

    @Override
    public double mean(int column) {
        return column == target ? mean : products.mean(column);
    }
}
