package occam.nd4j;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.data.Rows;
import occam.core.linalg.Vector;
import occam.core.stats.Statistics;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.concurrency.AffinityManager;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Gathers statistics with gemm, since ND4J's syrk reads only one column. Rows fill a panel P, which is centred on its
 * own mean and gains a row for the gap from the mean so far; then C += PᵀP is Chan, Golub and LeVeque's update.
 */
final class BlasAccumulator implements AutoCloseable {
    private static final int PANEL_CELLS = 1 << 17;
    private static final int LEAST_PANEL_ROWS = 512;

    private final Layout layout;
    private final int size;
    private final double[][] panel;
    private final double[] weights;
    private final INDArray nativePanel;
    private final INDArray products;

    /** A mean is origin + offset, the origin being the first row, so that a constant column has exactly no spread. */
    private final double[] origin;

    private final double[] offset;
    private int filled;
    private long offered;
    private long rows;
    private double weight;
    private double logWeight;

    BlasAccumulator(Layout layout) {
        if (layout.width() > Statistics.MAX_WIDTH) {
            throw new InvalidInputException(
                    "Statistics hold at most %,d columns, not %,d. Use select or fit, which take more.",
                    Statistics.MAX_WIDTH, layout.width());
        }
        this.layout = layout;
        this.size = layout.width() + 1;
        this.panel = new double[Math.max(LEAST_PANEL_ROWS, PANEL_CELLS / size)][size];
        this.weights = new double[panel.length - 1];
        this.origin = new double[size];
        this.offset = new double[size];
        this.nativePanel = Nd4j.createUninitializedDetached(DataType.DOUBLE, 'f', size, panel.length);
        this.products = Nd4j.createUninitializedDetached(DataType.DOUBLE, 'f', size, size)
                .assign(0);
    }

    void add(Block block) {
        for (int i = 0; i < block.size(); i++, offered++) {
            Rows.requireWeight(offered, block.weights[i]);
            if (block.weights[i] > 0) {
                double[] row = panel[filled];
                System.arraycopy(block.features, i * block.width, row, 0, block.width);
                row[block.width] = block.labels[i];
                admit(row, block.weights[i]);
            }
        }
    }

    private void admit(double[] row, double rowWeight) {
        for (int j = 0; j < size; j++) {
            if (!Double.isFinite(row[j])) {
                Rows.requireFinite(layout, j, offered, row[j]);
            }
        }
        if (rows++ == 0) {
            System.arraycopy(row, 0, origin, 0, size);
        }
        logWeight += rowWeight == 1 ? 0 : Math.log(rowWeight);
        weights[filled++] = rowWeight;
        if (filled == weights.length) {
            flush();
        }
    }

    Statistics statistics() {
        flush();
        Nd4j.getAffinityManager().ensureLocation(products, AffinityManager.Location.HOST);
        DoubleBuffer sums = products.data().asNioDouble();
        return Statistics.ofSums(
                layout,
                rows,
                weight,
                logWeight,
                Vector.of(origin),
                Vector.of(offset),
                (i, j) -> sums.get(i * size + j));
    }

    private void flush() {
        if (filled == 0) {
            return;
        }
        double panelWeight = Arrays.stream(weights, 0, filled).sum();
        double[] mean = panel[filled];
        Arrays.fill(mean, 0);
        for (int r = 0; r < filled; r++) {
            shiftAndAdd(panel[r], mean, weights[r] / panelWeight);
        }
        for (int r = 0; r < filled; r++) {
            centre(panel[r], mean, Math.sqrt(weights[r]));
        }
        double share = panelWeight / (weight + panelWeight);
        for (int j = 0; j < size; j++) {
            double gap = mean[j] - offset[j];
            offset[j] += share * gap;
            mean[j] = Math.sqrt(weight * share) * gap;
        }
        multiply(filled + 1);
        weight += panelWeight;
        filled = 0;
    }

    private void multiply(int count) {
        DoubleBuffer target = nativePanel.data().asNioDouble();
        double[] zeros = new double[size];
        for (int r = 0; r < panel.length; r++) {
            target.put(r < count ? panel[r] : zeros);
        }
        Nd4j.getAffinityManager().tagLocation(nativePanel, AffinityManager.Location.HOST);
        Nd4j.gemm(nativePanel, nativePanel, products, false, true, 1, 1);
    }

    private void shiftAndAdd(double[] row, double[] sum, double factor) {
        for (int j = 0; j < row.length; j++) {
            row[j] -= origin[j];
            sum[j] += factor * row[j];
        }
    }

    private static void centre(double[] row, double[] mean, double scale) {
        for (int j = 0; j < row.length; j++) {
            row[j] = scale * (row[j] - mean[j]);
        }
    }

    @Override
    public void close() {
        nativePanel.close();
        products.close();
    }
}
