package occam.core.stats;

import java.io.Serializable;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.data.Rows;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import org.jspecify.annotations.Nullable;

/** Immutable cross-products of independent rows, gathered in one pass. They merge across batches and machines. */
public final class Statistics implements CrossProducts, Serializable {
    private static final long serialVersionUID = 1L;

    /** The most feature columns: the triangle of products then takes 100 MB. */
    public static final int MAX_WIDTH = 5000;

    private final Layout layout;
    private final Sums sums;
    private final double weightScale;

    Statistics(Layout layout, Sums sums) {
        this.layout = layout;
        this.sums = sums;
        this.weightScale = sums.rows == 0 ? 1 : sums.rows / sums.weight;
        for (int j = 0; j <= layout.width(); j++) {
            Rows.requireFiniteSquares(layout, j, sums.products[j][j]);
        }
    }

    /** Fails if there are more than {@link #MAX_WIDTH} columns. */
    public static void requireWidth(Layout layout) {
        if (layout.width() > MAX_WIDTH) {
            throw new InvalidInputException(
                    "Statistics hold at most %,d columns, not %,d. Use fewer features, or load the rows into memory.",
                    MAX_WIDTH, layout.width());
        }
    }

    /** Reads the design once. */
    public static Statistics of(Design design, Execution execution) {
        return gather(design, null, execution);
    }

    /** Reads the design once, weighting each row by the role in {@code weightColumn}. */
    public static Statistics weighted(Design design, String weightColumn, Execution execution) {
        return gather(design, weightColumn, execution);
    }

    /** Weights each row by the given number. */
    public static Statistics weighted(Dataset data, double[] weights, Execution execution) {
        return inPlace(data, weights, execution);
    }

    private static Statistics inPlace(Dataset data, double @Nullable [] weights, Execution execution) {
        return inBatches(data.layout(), data.size(), execution, (sums, from, to) -> sums.add(data, from, to, weights));
    }

    /** Reads rows of features and their targets, without copying them. */
    public static Statistics of(Layout layout, double[][] rows, double[] target, Execution execution) {
        Rows.requireColumn(layout, layout.width(), target, rows.length);
        return inBatches(layout, rows.length, execution, (sums, from, to) -> sums.add(rows, target, from, to));
    }

    /**
     * Takes sums that were computed elsewhere.
     *
     * @param weight the sum of the rows' weights, or {@code rows} without weights
     * @param logWeight the sum of the weights' logarithms
     * @param means the weighted means of the features and the target
     * @param centred the weighted centred cross-products, of which the lower triangle is read
     */
    public static Statistics ofSums(
            Layout layout, long rows, double weight, double logWeight, Vector means, Matrix.Entries centred) {
        Sums sums = new Sums(layout.width() + 1);
        sums.rows = rows;
        sums.weight = weight;
        sums.logWeight = logWeight;
        for (int i = 0; i < sums.origin.length; i++) {
            sums.origin[i] = means.get(i);
            for (int j = 0; j <= i; j++) {
                sums.products[i][j] = centred.get(i, j);
            }
        }
        return new Statistics(layout, sums);
    }

    static Statistics gather(Design design, @Nullable String weightColumn, Execution execution) {
        if (design instanceof Dataset data) {
            return inPlace(data, weightColumn == null ? null : data.role(weightColumn), execution);
        }
        Accumulator total = new Accumulator(design.layout());
        design.scan(
                execution,
                batch -> new Accumulator(design.layout())
                        .add(batch, 0, batch.size(), weightColumn == null ? null : batch.role(weightColumn)),
                total::merge);
        return total.statistics();
    }

    private interface Range {
        Accumulator addTo(Accumulator sums, int from, int to);
    }

    private static Statistics inBatches(Layout layout, int rows, Execution execution, Range range) {
        Accumulator total = new Accumulator(layout);
        int step = Dataset.batchRows(layout.width() + 1);
        execution.forEach(
                (rows + step - 1) / step,
                b -> range.addTo(new Accumulator(layout), b * step, Math.min(rows, (b + 1) * step)),
                total::merge);
        return total.statistics();
    }

    /** Returns the statistics of these rows and the other's together. */
    public Statistics merge(Statistics other) {
        if (!layout.equals(other.layout)) {
            throw new InvalidInputException(
                    "Statistics merge only if their columns are the same, but one has %s and the other %s.",
                    layout, other.layout);
        }
        Sums merged = sums.copy();
        merged.merge(other.sums);
        return new Statistics(layout, merged);
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public long rows() {
        return sums.rows;
    }

    @Override
    public double totalWeight() {
        return (double) sums.rows;
    }

    @Override
    public double meanWeight() {
        return 1 / weightScale;
    }

    @Override
    public double logNoiseDeterminant() {
        return sums.logWeight + sums.rows * Math.log(weightScale);
    }

    @Override
    public double mean(int column) {
        return sums.origin[column] + sums.offset[column];
    }

    @Override
    public double centred(int i, int j) {
        return weightScale * (j <= i ? sums.products[i][j] : sums.products[j][i]);
    }
}
