package occam.core.stats;

import occam.core.data.Layout;

/** Weighted cross-products in which a row counts as its weight says, so that they stand for as many rows as the weights sum to. */
public record CountedProducts(CrossProducts weighted) implements CrossProducts {
    @Override
    public Layout layout() {
        return weighted.layout();
    }

    @Override
    public long rows() {
        return Math.round(totalWeight());
    }

    @Override
    public double totalWeight() {
        return weighted.totalWeight() * weighted.meanWeight();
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
        return weighted.centred(i, j) * weighted.meanWeight();
    }
}
