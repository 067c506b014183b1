package occam.core.stats;

import java.util.Arrays;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Rows;
import org.jspecify.annotations.Nullable;

/** Gathers {@link Statistics} row by row. It is for one thread; give each its own and merge them. */
public final class Accumulator {
    /** With the row that carries the shift of the mean, a panel is 32 rows and stays in the first-level cache. */
    private static final int PANEL_ROWS = 31;

    private final Layout layout;
    private final Sums sums;
    private final double[][] panel;
    private final double[] weights = new double[PANEL_ROWS];
    private final long[] rowNumbers = new long[PANEL_ROWS];
    private int filled;
    private long offered;

    /** Starts with no rows. */
    public Accumulator(Layout layout) {
        if (layout.width() > Statistics.MAX_WIDTH) {
            throw new InvalidInputException(
                    "Statistics hold at most %,d columns, not %,d. Use fewer features, or load the rows into memory.",
                    Statistics.MAX_WIDTH, layout.width());
        }
        this.layout = layout;
        this.sums = new Sums(layout.width() + 1);
        this.panel = new double[PANEL_ROWS + 1][layout.width() + 1];
    }

    /** Adds one row, whose noise precision is proportional to {@code weight}. A weight of 0 leaves it out. */
    public Accumulator add(double[] features, double target, double weight) {
        add(features, target, weight, offered++);
        return this;
    }

    Accumulator add(double[][] rows, double[] target, int from, int to) {
        for (int i = from; i < to; i++) {
            add(rows[i], target[i], 1, i);
        }
        return this;
    }

    Accumulator add(Dataset data, int from, int to, double @Nullable [] rowWeights) {
        int[] picked = new int[PANEL_ROWS];
        int next = from;
        while (next < to) {
            flush();
            for (; next < to && filled < PANEL_ROWS; next++) {
                picked[filled] = next;
                admit(rowWeights == null ? 1 : rowWeights[next], data.sourceRow(next));
            }
            for (int j = 0; j <= layout.width(); j++) {
                double[] column = data.column(j);
                for (int r = 0; r < filled; r++) {
                    panel[r][j] = column[picked[r]];
                }
            }
        }
        return this;
    }

    /** Adds all the rows that the other has gathered. */
    public Accumulator merge(Accumulator other) {
        flush();
        other.flush();
        sums.merge(other.sums);
        return this;
    }

    /** Returns the statistics of the rows so far. */
    public Statistics statistics() {
        flush();
        return new Statistics(layout, sums.copy());
    }

    private void add(double[] features, double target, double weight, long row) {
        Rows.requireWidth(features, layout.width(), row);
        System.arraycopy(features, 0, panel[filled], 0, features.length);
        panel[filled][features.length] = target;
        admit(weight, row);
        if (filled == PANEL_ROWS) {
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
        int rows = filled + 1;
        while (rows % ProductKernel.ROW_STEP != 0) {
            Arrays.fill(panel[rows++], 0);
        }
        ProductKernel.add(sums.products, panel, rows);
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
