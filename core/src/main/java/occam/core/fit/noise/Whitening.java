package occam.core.fit.noise;

import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.stats.ColumnProducts;
import occam.core.stats.ColumnProducts.Shape;
import occam.core.stats.CrossProducts;

/** Turns rows into cross-products under a shape of the noise. */
public final class Whitening {
    /** Fewer cells than this are not worth starting threads for. */
    private static final long SMALL = 200_000;

    private Whitening() {}

    /** Only the given columns and the target may be asked for. */
    static CrossProducts products(Dataset data, int[] columns, Shape shape, Execution execution) {
        Execution sized = sized(execution, data.size(), columns.length);
        return ColumnProducts.of(data, columns, shape, sized).gathered(sized);
    }

    /** Returns the products with every row counting alike, computed on demand. */
    public static CrossProducts plain(Dataset data, int[] columns, Execution execution) {
        return ColumnProducts.of(data, columns, Shape.PLAIN, sized(execution, data.size(), columns.length));
    }

    static Execution sized(Execution execution, int rows, int columns) {
        return (long) rows * columns < SMALL ? execution.withThreads(1) : execution;
    }
}
