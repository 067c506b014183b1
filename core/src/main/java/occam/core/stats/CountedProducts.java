package occam.core.stats;

import java.io.Serializable;
import occam.core.data.Layout;

/** Weighted cross-products that stand for more rows than there are, or for fewer.
 *
 * @param scale how many rows one of the mean weight counts as
 */
public record CountedProducts(CrossProducts weighted, double scale) implements CrossProducts, Serializable {
    @Override
    public Layout layout() {
        return weighted.layout();
    }

    @Override
    public long rows() {
        return Math.round(scale * (double) weighted.rows());
    }

    @Override
    public double totalWeight() {
        return weighted.totalWeight() * scale;
    }

    @Override
    public double logNoiseDeterminant() {
        return 0;
    }

    @Override
    public double mean(int column) {
        return weighted.mean(column);
    }

    @Override
    public double centred(int i, int j) {
        return weighted.centred(i, j) * scale;
    }

    @Override
    public double spread(int column) {
        return weighted.spread(column) * scale;
    }

    @Override
    public long absorbedRank() {
        return Math.round(scale * (double) weighted.absorbedRank());
    }
}
