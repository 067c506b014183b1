package occam.core.stats;

import java.util.Arrays;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Rows;
import occam.core.linalg.Vector;

/** Cross-products computed when asked for, from centred columns in memory. Wide data never need an n × n matrix. */
public final class ColumnProducts implements CrossProducts {
    private final Layout layout;
    private final long rows;
    private final double totalWeight;
    private final double logNoiseDeterminant;
    private final double[] means;
    private final double[][] centred;

    private ColumnProducts(
            Layout layout, long rows, double logNoiseDeterminant, double[] ones, double[] means, double[][] centred) {
        this.layout = layout;
        this.rows = rows;
        this.totalWeight = Vector.dot(ones, ones, ones.length);
        this.logNoiseDeterminant = logNoiseDeterminant;
        this.means = means;
        this.centred = centred;
        for (int j = 0; j < centred.length; j++) {
            if (!Double.isFinite(centred(j, j))) {
                throw new InvalidInputException(
                        "Column \"%s\" holds values too large to square. Divide it by a power of ten.",
                        Rows.name(layout, j));
            }
        }
    }

    /** Multiplies a column by W, where WᵀW is the shape B of the noise precision. */
    @FunctionalInterface
    public interface Whitener {
        /** Returns W × column. It may overwrite its argument and return that. */
        double[] whiten(double[] column);
    }

    /** Takes rows that all count alike. */
    public static ColumnProducts of(Dataset data) {
        return whitened(data, data.size(), 0, column -> column);
    }

    /**
     * Takes rows whose noise precision has a known shape.
     *
     * @param rows how many rows count, which is fewer than there are if some have weight 0
     * @param logNoiseDeterminant log |B|
     */
    public static ColumnProducts whitened(Dataset data, long rows, double logNoiseDeterminant, Whitener whitener) {
        double[] unit = new double[data.size()];
        Arrays.fill(unit, 1);
        double[] ones = whitener.whiten(unit);
        double totalWeight = Vector.dot(ones, ones, ones.length);
        double[] means = new double[data.layout().width() + 1];
        double[][] centred = new double[means.length][];
        for (int j = 0; j < means.length; j++) {
            double[] column = data.column(j).clone();
            double origin = column.length == 0 ? 0 : column[0];
            for (int i = 0; i < column.length; i++) {
                column[i] -= origin;
            }
            double[] white = whitener.whiten(column);
            double offset = rows == 0 ? 0 : Vector.dot(ones, white, ones.length) / totalWeight;
            for (int i = 0; i < white.length; i++) {
                white[i] -= offset * ones[i];
            }
            means[j] = origin + offset;
            centred[j] = white;
        }
        return new ColumnProducts(data.layout(), rows, logNoiseDeterminant, ones, means, centred);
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
        return logNoiseDeterminant;
    }

    @Override
    public double mean(int column) {
        return means[column];
    }

    @Override
    public double centred(int i, int j) {
        return Vector.dot(centred[i], centred[j], centred[i].length);
    }

    @Override
    public double[] centred(int column) {
        double[] products = new double[centred.length];
        Arrays.setAll(products, j -> centred(column, j));
        return products;
    }
}
