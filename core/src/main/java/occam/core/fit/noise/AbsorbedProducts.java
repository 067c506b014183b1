package occam.core.fit.noise;

import java.util.BitSet;
import java.util.stream.IntStream;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import occam.core.stats.DerivedProducts;

/**
 * Cross-products of what absorbed levels leave of the columns. A column of which they leave only rounding is zero.
 *
 * @param spreads by column, its centred sum of squares before that
 */
record AbsorbedProducts(
        CrossProducts source, long absorbedRank, double logAbsorbedDeterminant, Vector spreads, BitSet spanned)
        implements DerivedProducts {
    static AbsorbedProducts of(
            CrossProducts source, long absorbedRank, double logAbsorbedDeterminant, Vector spreads, IntStream columns) {
        BitSet spanned = new BitSet();
        columns.filter(column -> source.centred(column, column) <= Rounding.PRODUCTS * spreads.get(column))
                .forEach(spanned::set);
        return new AbsorbedProducts(source, absorbedRank, logAbsorbedDeterminant, spreads, spanned);
    }

    @Override
    public double centred(int i, int j) {
        return spanned.get(i) || spanned.get(j) ? 0 : source.centred(i, j);
    }

    @Override
    public double spread(int column) {
        return spreads.get(column);
    }
}
