package occam.core.stats;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Rows;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;

/** Cross-products computed when asked for, from centred columns in memory. Wide data never need an n × n matrix. */
public final class ColumnProducts extends HeldProducts {

    /** So few columns are multiplied sooner in pairs than row by row. */
    private static final int FEW = 24;

    /** Remembered products take an eighth of the room that the columns do. */
    private static final int ROWS_A_KNOWN = 8;

    private final double[][] centred;
    private final int[] columns;
    private final double[] constant;

    /** The first whole rows of products that were asked for, since each stage starts from the same few columns. */
    private final Map<Integer, double[]> known = new ConcurrentHashMap<>();

    /** Multiplies a column by Lᵀ, where LLᵀ is the shape of the noise precision. */
    @FunctionalInterface
    public interface Whitener {
        /** Returns Lᵀ × column. L need not be square. It may overwrite its argument and return that. */
        double[] whiten(double[] column);
    }

    /**
     * A shape of the noise precision.
     *
     * @param logDeterminant log |LLᵀ|
     * @param whitener applies it
     */
    public record Shape(double logDeterminant, Whitener whitener) {
        /** Rows that are independent and count alike. */
        public static final Shape PLAIN = new Shape(0, column -> column);

        /** Returns the diagonal shape with these logarithms. */
        public static Shape diagonal(double[] logWeights) {
            double[] roots = Dense.tabulate(logWeights.length, i -> Math.exp(logWeights[i] / 2));
            return new Shape(Arrays.stream(logWeights).sum(), column -> Dense.multiply(column, column, roots));
        }
    }

    private ColumnProducts(Dataset data, int[] features, Shape shape, double meanWeight, Execution execution) {
        this(data, features, shape, shape.whitener().whiten(Dense.ones(data.size())), meanWeight, execution);
    }

    private ColumnProducts(
            Dataset data, int[] features, Shape shape, double[] constant, double meanWeight, Execution execution) {
        super(data.layout(), new Mass(data.size(), Dense.squares(constant), meanWeight, shape.logDeterminant()));
        columns = IntStream.concat(Arrays.stream(features), IntStream.of(layout().width()))
                .toArray();

        this.constant = constant;
        centred = new double[means.length][];

        execution.forEach(columns.length, j -> centre(data, columns[j], shape, constant));
    }

    /** Takes rows that all count alike. */
    public static ColumnProducts of(Dataset data) {
        return new ColumnProducts(data, data.layout().featureColumns(), Shape.PLAIN, 1, Execution.SERIAL);
    }

    /** Takes rows with known weights. Those of weight 0 do not count. */
    static ColumnProducts weighted(Dataset data, double[] weights) {
        IntStream.range(0, data.size()).forEach(i -> Rows.requireWeight(data.sourceRow(i), weights[i]));
        int[] counted =
                IntStream.range(0, data.size()).filter(i -> weights[i] > 0).toArray();
        double mean =
                Arrays.stream(counted).mapToDouble(i -> weights[i]).average().orElse(1);
        double[] logs = Arrays.stream(counted)
                .mapToDouble(i -> Math.log(weights[i] / mean))
                .toArray();
        return new ColumnProducts(
                data.where(i -> weights[i] > 0),
                data.layout().featureColumns(),
                Shape.diagonal(logs),
                mean,
                Execution.SERIAL);
    }

    /** Takes rows whose noise has a known shape. Only the given feature columns and the target may be asked for. */
    public static ColumnProducts of(Dataset data, int[] features, Shape shape, Execution execution) {
        return new ColumnProducts(data, features, shape, 1, execution);
    }

    /** Returns these products computed all at once, without the rows, unless the rows are the smaller of the two. */
    public CrossProducts gathered(Execution execution) {
        int width = columns.length - 1;
        if (width > Math.min(rows(), Statistics.MAX_WIDTH)) {
            return this;
        }
        if (width < FEW) {
            return held((i, j) -> centred(columns[i], columns[j]));
        }
        double[][] used =
                Arrays.stream(columns).mapToObj(column -> centred[column]).toArray(double[][]::new);
        Dataset whitened = Dataset.wrap(Layout.numbered(width), used, new long[constant.length]);
        return held(Statistics.weighted(whitened, Dense.ones(constant.length), execution)::uncentred);
    }

    private CrossProducts held(Matrix.Entries products) {
        return new ShapedProducts(
                layout(), rows(), totalWeight(), logNoiseDeterminant(), columns, j -> means[columns[j]], products);
    }

    /** Returns a whitened column, centred or as it came, in a new array. */
    public double[] values(int column, boolean centre) {
        double[] values = centred[column].clone();
        Dense.addScaled(values, centre ? 0 : means[column], constant, values.length);
        return values;
    }

    /** Shifting by a value from the data first keeps the digits of a column near 10⁹, and a constant exactly so. */
    private void centre(Dataset data, int column, Shape shape, double[] constant) {
        double[] values = data.column(column);
        double origin = values.length == 0 ? 0 : typical(values);
        double[] shifted = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            shifted[i] = values[i] - origin;
        }
        double[] white = shape.whitener().whiten(shifted);
        double offset = rows() == 0 ? 0 : Vector.dot(constant, white, white.length) / totalWeight();
        for (int i = 0; i < white.length; i++) {
            white[i] -= offset * constant[i];
        }
        Rows.requireFiniteSquares(layout(), column, Dense.squares(white));
        means[column] = origin + offset;
        centred[column] = white;
    }

    /** The median of a few values, so that a gross outlier in the first row costs the others no digits. */
    private static double typical(double[] values) {
        double[] few = new double[5];
        Arrays.setAll(few, k -> values[(int) ((values.length - 1L) * k / (few.length - 1))]);
        Arrays.sort(few);
        return few[few.length / 2];
    }

    @Override
    public boolean isLazy() {
        return true;
    }

    @Override
    public double centred(int i, int j) {
        return Vector.dot(centred[i], centred[j], centred[i].length);
    }

    @Override
    public double[] centred(int column) {
        return known.size() < rows() / ROWS_A_KNOWN || known.containsKey(column)
                ? known.computeIfAbsent(column, super::centred).clone()
                : super.centred(column);
    }

    @Override
    public double[] centredWith(double[] weights) {
        double[] sum = Dense.addCombination(new double[constant.length], weights, centred);
        return Arrays.stream(centred)
                .mapToDouble(column -> Vector.dot(column, sum, sum.length))
                .toArray();
    }
}
