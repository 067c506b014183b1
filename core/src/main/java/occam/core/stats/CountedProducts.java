package occam.core.stats;

import java.io.Serializable;

/** Weighted cross-products that stand for more rows than there are, or for fewer.
 *
 * @param scale how many rows one of the mean weight counts as
 */
public record CountedProducts(CrossProducts source, double scale) implements DerivedProducts, Serializable {

    @Override
    public long rows() {
        return Math.round(scale * (double) source.rows());
    }

    @Override
    public double totalWeight() {
        return source.totalWeight() * scale;
    }

    @Override
    public double logNoiseDeterminant() {
        return 0;
    }

    @Override
    public double centred(int i, int j) {
        return source.centred(i, j) * scale;
    }

    @Override
    public double spread(int column) {
        return source.spread(column) * scale;
    }

    @Override
    public long absorbedRank() {
        return Math.round(scale * (double) source.absorbedRank());
    }
}
