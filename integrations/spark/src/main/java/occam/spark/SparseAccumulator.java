package occam.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.linalg.Vector;
import occam.core.stats.Statistics;
import org.apache.spark.ml.linalg.SparseVector;
import org.jspecify.annotations.Nullable;

/**
 * Gathers statistics in time that grows with the square of a row's non-zeros, not of its width.
 *
 * <p>Within a block of rows C = Σ w x xᵀ − t tᵀ / W, where t = Σ w x. That difference cancels when a mean is large
 * beside its spread, which cannot be so for a column that is zero in half the weight. The other columns, and the target,
 * are centred first and treated as dense.
 */
final class SparseAccumulator {
    private static final int LEAST_BLOCK_VALUES = 1 << 20;

    /** A row's non-zeros, with the target as the last column. */
    @SuppressWarnings("ArrayRecordComponent") // never compared or shared
    private record Entries(int[] columns, double[] values, double weight) {}

    private final Layout layout;
    private final int size;
    private final List<Entries> block = new ArrayList<>();
    private int values;
    private @Nullable Statistics total;

    SparseAccumulator(Layout layout) {
        this.layout = layout;
        this.size = layout.width() + 1;
    }

    /** Returns whether the row is quicker here than in the vectorised dense kernel. */
    static boolean suits(SparseVector row) {
        return row.size() >= 64 && row.numActives() <= row.size() / 8;
    }

    void add(SparseVector features, double target, double weight) {
        int count = features.numActives();
        Entries row = new Entries(
                Arrays.copyOf(features.indices(), count + 1), Arrays.copyOf(features.values(), count + 1), weight);
        row.columns[count] = size - 1;
        row.values[count] = target;
        block.add(row);
        values += count + 8; // a row's objects weigh as much as several values
        if (values >= Math.max(LEAST_BLOCK_VALUES, size * size / 4)) { // enough to outweigh the cost of a merge
            flush();
        }
    }

    /** Returns null if there were no rows. */
    @Nullable
    Statistics statistics() {
        flush();
        return total;
    }

    private void flush() {
        if (block.isEmpty()) {
            return;
        }
        double weight = block.stream().mapToDouble(Entries::weight).sum();
        double[] centre = centres(weight);
        int[] dense = IntStream.range(0, size).filter(j -> centre[j] != 0).toArray();
        double[] sums = new double[size];
        double[][] products = new double[size][];
        Arrays.setAll(products, i -> new double[i + 1]);
        for (Entries row : block) {
            addProducts(centred(row, dense, centre), sums, products);
        }
        Statistics gathered = Statistics.ofSums(
                layout,
                block.size(),
                weight,
                block.stream().mapToDouble(row -> Math.log(row.weight)).sum(),
                Vector.of(centre),
                Vector.tabulate(size, j -> sums[j] / weight),
                (i, j) -> products[i][j] - sums[i] * (sums[j] / weight));
        total = total == null ? gathered : total.merge(gathered);
        block.clear();
        values = 0;
    }

    /** Returns 0 for a sparse column, and for a dense one the mean of its entries, exactly so if they are all equal. */
    private double[] centres(double weight) {
        double[] present = new double[size];
        double[] means = new double[size];
        for (Entries row : block) {
            for (int a = 0; a < row.columns.length; a++) {
                int j = row.columns[a];
                present[j] += row.weight;
                means[j] += (row.values[a] - means[j]) * (row.weight / present[j]);
            }
        }
        Arrays.setAll(means, j -> present[j] > weight / 2 ? means[j] : 0);
        return means;
    }

    /** Merges the row's columns with the dense ones, both being in order, and subtracts the centres. */
    private Entries centred(Entries row, int[] dense, double[] centre) {
        int[] columns = new int[row.columns.length + dense.length];
        double[] shifted = new double[columns.length];
        int count = 0;
        int d = 0;
        for (int a = 0; a < row.columns.length; count++) {
            int j = d < dense.length ? Math.min(dense[d], row.columns[a]) : row.columns[a];
            d += centre[j] != 0 ? 1 : 0;
            columns[count] = j;
            shifted[count] = (row.columns[a] == j ? row.values[a++] : 0) - centre[j];
        }
        return new Entries(Arrays.copyOf(columns, count), shifted, row.weight);
    }

    private static void addProducts(Entries row, double[] sums, double[][] products) {
        for (int a = 0; a < row.columns.length; a++) {
            double weighted = row.weight * row.values[a];
            sums[row.columns[a]] += weighted;
            double[] target = products[row.columns[a]];
            for (int b = 0; b <= a; b++) {
                target[row.columns[b]] += weighted * row.values[b];
            }
        }
    }
}
