package occam.core.stats;

import java.util.Arrays;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Rows;
import org.jspecify.annotations.Nullable;

/** Gathers {@link Statistics} row by row, from the non-zeros alone where those are few. It is for one thread; give each its own and merge them. */
public final class Accumulator {
    /** Narrower rows cost more to take apart than to multiply in full. */
    private static final int LEAST_SPARSE_WIDTH = 64;

    /** Up to this share of non-zeros, their scattered products take less time than the kernel's vectorised ones. */
    private static final double SPARSE_SHARE = 0.125;

    /** Sparse rows are summed in blocks of at least so many values, which outweigh the cost of a merge. */
    private static final int LEAST_BLOCK_VALUES = 1 << 20;

    private final Layout layout;
    private final Sums sums;
    private final ProductKernel kernel;

    /** Its last row carries the shift of the mean. */
    private final double[][] panel;

    private final double[] weights;
    private final long[] rowNumbers;
    private @Nullable SparseProducts block;
    private int filled;
    private long offered;

    /** Starts with no rows. */
    public Accumulator(Layout layout) {
        this(layout, ProductKernel.inJava());
    }

    /** Starts with no rows, and multiplies the dense ones with a kernel that serves no other accumulator. */
    public Accumulator(Layout layout, ProductKernel kernel) {
        Statistics.requireWidth(layout);
        this.layout = layout;
        this.sums = new Sums(layout.width() + 1);
        this.kernel = kernel;
        this.panel = new double[kernel.panelRows()][layout.width() + 1];
        this.weights = new double[panel.length - 1];
        this.rowNumbers = new long[weights.length];
    }

    /** Adds one row, whose noise precision is proportional to {@code weight}. A weight of 0 leaves it out. */
    public Accumulator add(double[] features, double target, double weight) {
        add(features, target, weight, offered++);
        return this;
    }

    /** Adds one row that is zero but in some distinct {@code columns}. */
    public Accumulator add(int[] columns, double[] values, double target, double weight) {
        if (!isSparse(columns.length, 1)) {
            double[] features = new double[layout.width()];
            for (int a = 0; a < columns.length; a++) {
                features[columns[a]] = values[a];
            }
            return add(features, target, weight);
        }
        Rows.requireWeight(offered, weight);
        if (weight > 0) {
            block = block == null ? new SparseProducts(layout) : block;
            int row = block.addRow(offered, weight);
            for (int a = 0; a < columns.length; a++) {
                block.add(row, offered, columns[a], values[a]);
            }
            block.add(row, offered, layout.width(), target);
            if (block.values() >= Math.max(LEAST_BLOCK_VALUES, layout.width() * layout.width() / 4)) {
                mergeBlock();
            }
        }
        offered++;
        return this;
    }

    Accumulator add(double[][] rows, double[] target, int from, int to) {
        for (int i = from; i < to; i++) {
            add(rows[i], target[i], 1, i);
        }
        return this;
    }

    Accumulator add(Dataset data, int from, int to, double @Nullable [] rowWeights) {
        if (isSparse(data, from, to)) {
            sums.merge(SparseProducts.of(data, from, to, rowWeights).sums());
            return this;
        }
        int[] picked = new int[weights.length];
        int next = from;
        while (next < to) {
            flush();
            for (; next < to && filled < weights.length; next++) {
                picked[filled] = next;
                admit(rowWeights == null ? 1 : rowWeights[next], data.sourceRow(next));
            }
            for (int j = 0; j <= layout.width(); j += 4) {
                copyFour(data, j, picked);
            }
        }
        return this;
    }

    /** Each visit to a row of the panel costs a cache line, so it takes several columns. The last stands in for any past it. */
    private void copyFour(Dataset data, int first, int[] picked) {
        int second = Math.min(first + 1, layout.width());
        int third = Math.min(first + 2, layout.width());
        int fourth = Math.min(first + 3, layout.width());
        double[] a = data.column(first);
        double[] b = data.column(second);
        double[] c = data.column(third);
        double[] d = data.column(fourth);
        for (int r = 0; r < filled; r++) {
            double[] row = panel[r];
            int i = picked[r];
            row[first] = a[i];
            row[second] = b[i];
            row[third] = c[i];
            row[fourth] = d[i];
        }
    }

    /** Adds all the rows that the other has gathered. */
    public Accumulator merge(Accumulator other) {
        flush();
        other.finish();
        sums.merge(other.sums);
        return this;
    }

    /** Returns the statistics of the rows so far. */
    public Statistics statistics() {
        finish();
        return new Statistics(layout, sums.copy());
    }

    private boolean isSparse(long nonZeros, int rows) {
        return layout.width() >= LEAST_SPARSE_WIDTH && nonZeros <= SPARSE_SHARE * rows * layout.width();
    }

    private boolean isSparse(Dataset data, int from, int to) {
        long nonZeros = 0;
        for (int j = 0; j < layout.width() && isSparse(nonZeros, to - from); j++) {
            double[] column = data.column(j);
            for (int i = from; i < to; i++) {
                nonZeros += column[i] == 0 ? 0 : 1;
            }
        }
        return isSparse(nonZeros, to - from);
    }

    private void mergeBlock() {
        if (block != null) {
            sums.merge(block.sums());
            block = null;
        }
    }

    private void finish() {
        flush();
        mergeBlock();
        kernel.drain(sums.products);
    }

    private void add(double[] features, double target, double weight, long row) {
        Rows.requireWidth(features, layout.width(), row);
        System.arraycopy(features, 0, panel[filled], 0, features.length);
        panel[filled][features.length] = target;
        admit(weight, row);
        if (filled == weights.length) {
            flush();
        }
    }

    private void admit(double weight, long row) {
        Rows.requireWeight(row, weight);
        if (weight > 0) {
            weights[filled] = weight;
            rowNumbers[filled++] = row;
        }
    }

    /** Centres the panel on its own mean and adds its products, with one more row for the gap between the means. */
    private void flush() {
        if (filled == 0) {
            return;
        }
        if (sums.rows == 0) {
            System.arraycopy(panel[0], 0, sums.origin, 0, sums.origin.length);
        }
        double panelWeight = 0;
        for (int r = 0; r < filled; r++) {
            panelWeight += weights[r];
            sums.logWeight += weights[r] == 1 ? 0 : Math.log(weights[r]);
        }
        double[] mean = panel[filled];
        Arrays.fill(mean, 0);
        for (int r = 0; r < filled; r++) {
            addShifted(mean, weights[r] / panelWeight, panel[r], sums.origin);
        }
        requireFinite(mean);
        for (int r = 0; r < filled; r++) {
            centre(panel[r], sums.origin, mean, Math.sqrt(weights[r]));
        }
        double share = panelWeight / (sums.weight + panelWeight);
        double gapScale = Math.sqrt(sums.weight * share);
        for (int j = 0; j < mean.length; j++) {
            double gap = mean[j] - sums.offset[j];
            sums.offset[j] += share * gap;
            mean[j] = gapScale * gap;
        }
        kernel.add(sums.products, panel, filled + 1);
        sums.rows += filled;
        sums.weight += panelWeight;
        filled = 0;
    }

    /** A bad value spoils its column's mean, so only then are the cells looked at. */
    private void requireFinite(double[] mean) {
        for (int j = 0; j < mean.length; j++) {
            if (!Double.isFinite(mean[j])) {
                for (int r = 0; r < filled; r++) {
                    Rows.requireFinite(layout, j, rowNumbers[r], panel[r][j]);
                }
            }
        }
    }

    private static void addShifted(double[] sum, double factor, double[] row, double[] origin) {
        for (int j = 0; j < sum.length; j++) {
            sum[j] += factor * (row[j] - origin[j]);
        }
    }

    private static void centre(double[] row, double[] origin, double[] offset, double scale) {
        for (int j = 0; j < row.length; j++) {
            row[j] = scale * ((row[j] - origin[j]) - offset[j]);
        }
    }
}
