package occam.core.stats;

import occam.core.data.Layout;

/** Cross-products that differ from some others only in what they override. */
public interface DerivedProducts extends CrossProducts {
    /** Returns the others. */
    CrossProducts source();

    @Override
    default Layout layout() {
        return source().layout();
    }

    @Override
    default long rows() {
        return source().rows();
    }

    @Override
    default double totalWeight() {
        return source().totalWeight();
    }

    @Override
    default double logNoiseDeterminant() {
        return source().logNoiseDeterminant();
    }

    @Override
    default double mean(int column) {
        return source().mean(column);
    }
}
