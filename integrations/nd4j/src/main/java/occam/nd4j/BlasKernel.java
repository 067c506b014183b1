package occam.nd4j;

import java.nio.DoubleBuffer;
import occam.core.data.Layout;
import occam.core.stats.ProductKernel;
import occam.core.stats.Statistics;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.concurrency.AffinityManager;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Multiplies panels with gemm, since ND4J's syrk reads only one column. The products stay native until they are drained. */
final class BlasKernel implements ProductKernel, AutoCloseable {
    /** A megabyte, or enough rows for gemm to reach its speed, outweighs the cost of a native call. */
    private static final int PANEL_CELLS = 1 << 17;

    private static final int LEAST_PANEL_ROWS = 512;

    private final int size;
    private final INDArray nativePanel;
    private final INDArray held;

    BlasKernel(Layout layout) {
        Statistics.requireWidth(layout);
        size = layout.width() + 1;
        nativePanel = Nd4j.createUninitializedDetached(
                DataType.DOUBLE, 'f', size, Math.max(LEAST_PANEL_ROWS, PANEL_CELLS / size));
        held = Nd4j.createUninitializedDetached(DataType.DOUBLE, 'f', size, size)
                .assign(0);
    }

    @Override
    public int panelRows() {
        return nativePanel.columns();
    }

    @Override
    public void add(double[][] products, double[][] panel, int rows) {
        DoubleBuffer target = nativePanel.data().asNioDouble();
        double[] zeros = new double[size];
        for (int r = 0; r < panel.length; r++) {
            target.put(r < rows ? panel[r] : zeros);
        }
        Nd4j.getAffinityManager().tagLocation(nativePanel, AffinityManager.Location.HOST);
        Nd4j.gemm(nativePanel, nativePanel, held, false, true, 1, 1);
    }

    @Override
    public void drain(double[][] products) {
        Nd4j.getAffinityManager().ensureLocation(held, AffinityManager.Location.HOST);
        DoubleBuffer sums = held.data().asNioDouble();
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                products[i][j] += sums.get(i * size + j);
            }
        }
        held.assign(0);
    }

    @Override
    public void close() {
        nativePanel.close();
        held.close();
    }
}
