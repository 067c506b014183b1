package occam.core.fit;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import occam.core.stats.Statistics;

/**
 * The cross-products of some columns and the target under any shape of the noise. With more columns than rows they are
 * computed on demand from the whitened rows.
 */
final class Whitened implements CrossProducts {
    /** Fewer cells than this are not worth starting threads for. */
    private static final long SMALL = 200_000;

    private final Layout layout;
    private final int rows;
    private final double totalWeight;
    private final double logDeterminant;
    private final int[] places;
    private final double[] means;
    private final Matrix.Entries products;

    /**
     * A shape W = LLᵀ of the noise precision.
     *
     * @param logDeterminant log |W|
     * @param whiten returns Lᵀv, and may overwrite v
     */
    record Shape(double logDeterminant, UnaryOperator<double[]> whiten) {
        /** Returns the diagonal shape with these logarithms. */
        static Shape diagonal(double[] logWeights) {
            double[] roots =
                    Arrays.stream(logWeights).map(log -> Math.exp(log / 2)).toArray();
            return new Shape(Arrays.stream(logWeights).sum(), v -> {
                for (int i = 0; i < v.length; i++) {
                    v[i] *= roots[i];
                }
                return v;
            });
        }
    }

    /** Only the given columns and the target may be asked for. */
    Whitened(Dataset data, int[] columns, Shape shape, Execution execution) {
        layout = data.layout();
        rows = data.size();
        logDeterminant = shape.logDeterminant();
        places = new int[layout.width() + 1];
        means = new double[layout.width() + 1];
        Arrays.fill(places, -1);
        double[] constant = shape.whiten().apply(ones(rows));
        totalWeight = Vector.dot(constant, constant, rows);
        Execution sized = sized(execution, rows, columns.length);
        List<double[]> whitened = sized.map(columns.length + 1, j -> {
            int column = j < columns.length ? columns[j] : layout.width();
            places[column] = j;
            return whiten(data.column(column), column, shape, constant);
        });
        products = products(whitened.toArray(new double[0][]), sized);
    }

    static Execution sized(Execution execution, int rows, int columns) {
        return (long) rows * columns < SMALL ? execution.withThreads(1) : execution;
    }

    /** Shifting by a value from the data first keeps the digits of a column near 10⁹, and a constant exactly so. */
    private double[] whiten(double[] values, int column, Shape shape, double[] constant) {
        double origin = values[0];
        double[] shifted = new double[rows];
        for (int i = 0; i < rows; i++) {
            shifted[i] = values[i] - origin;
        }
        double[] whitened = shape.whiten().apply(shifted);
        double offset = Vector.dot(constant, whitened, rows) / totalWeight;
        Dense.addScaled(whitened, -offset, constant, rows);
        means[column] = origin + offset;
        return whitened;
    }

    private static Matrix.Entries products(double[][] whitened, Execution execution) {
        int rows = whitened[0].length;
        int width = whitened.length - 1;
        if (width > Math.min(rows, Statistics.MAX_WIDTH)) {
            return (i, j) -> Vector.dot(whitened[i], whitened[j], rows);
        }
        Dataset data = Dataset.wrap(Layout.numbered(width), whitened, new long[rows]);
        return Statistics.weighted(data, ones(rows), execution)::uncentred;
    }

    private static double[] ones(int size) {
        double[] ones = new double[size];
        Arrays.fill(ones, 1);
        return ones;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public double totalWeight() {
        return totalWeight;
    }

    @Override
    public double logNoiseDeterminant() {
        return logDeterminant;
    }

    @Override
    public double mean(int column) {
        return means[column];
    }

    @Override
    public double centred(int i, int j) {
        return products.get(places[i], places[j]);
    }

    @Override
    public double[] centred(int column) {
        double[] row = new double[places.length];
        Arrays.setAll(row, j -> centred(column, j));
        return row;
    }
}
