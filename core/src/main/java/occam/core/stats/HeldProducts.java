package occam.core.stats;

import occam.core.data.Layout;

/** What the holders of cross-products know of the rows as a whole. A subclass fills in the means. */
public abstract class HeldProducts implements CrossProducts {
    final double[] means;
    private final Layout layout;
    private final Mass mass;

    /** The numbers that {@link CrossProducts} gives under these names. */
    public record Mass(long rows, double totalWeight, double meanWeight, double logNoiseDeterminant) {}

    /** Starts with means of 0. */
    protected HeldProducts(Layout layout, Mass mass) {
        this.layout = layout;
        this.mass = mass;
        this.means = new double[layout.width() + 1];
    }

    @Override
    public final long rows() {
        return mass.rows();
    }

    @Override
    public final double totalWeight() {
        return mass.totalWeight();
    }

    @Override
    public final double meanWeight() {
        return mass.meanWeight();
    }

    @Override
    public final double logNoiseDeterminant() {
        return mass.logNoiseDeterminant();
    }

    @Override
    public final Layout layout() {
        return layout;
    }

    @Override
    public final double mean(int column) {
        return means[column];
    }
}
