package occam.core.fit.noise;

import java.util.BitSet;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;

/**
 * Cross-products of what absorbed levels leave of the columns. A column of which they leave only rounding is zero.
 *
 * @param spreads by column, its centred sum of squares before that
 */
record AbsorbedProducts(
        CrossProducts within, long absorbedRank, double logAbsorbedDeterminant, Vector spreads, BitSet spanned)
        implements CrossProducts {
    static AbsorbedProducts of(
            CrossProducts within, long absorbedRank, double logAbsorbedDeterminant, Vector spreads, IntStream columns) {
        BitSet spanned = new BitSet();
        columns.filter(column -> within.centred(column, column) <= Rounding.PRODUCTS * spreads.get(column))
                .forEach(spanned::set);
        return new AbsorbedProducts(within, absorbedRank, logAbsorbedDeterminant, spreads, spanned);
    }

    @Override
    public Layout layout() {
        return within.layout();
    }

    @Override
    public long rows() {
        return within.rows();
    }

    @Override
    public double totalWeight() {
        return within.totalWeight();
    }

    @Override
    public double logNoiseDeterminant() {
        return within.logNoiseDeterminant();
    }

    @Override
    public double mean(int column) {
        return within.mean(column);
    }

    @Override
    public double centred(int i, int j) {
        return spanned.get(i) || spanned.get(j) ? 0 : within.centred(i, j);
    }

    @Override
    public double spread(int column) {
        return spreads.get(column);
    }
}
