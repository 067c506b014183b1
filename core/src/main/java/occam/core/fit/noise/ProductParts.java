package occam.core.fit.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import occam.core.stats.ShapedProducts;
import occam.core.stats.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Cross-products that are Σ cₜ(θ) Qₜ for a few fixed parts Qₜ. The rows are read once for the parts, and every θ then
 * costs nothing that grows with them.
 */
final class ProductParts {
    private static final int BATCH_ROWS = 8192;

    private final Dataset data;
    private final int[] features;
    private final int[] columns;
    private final double[] origins;
    private final Execution execution;
    private final List<Part> parts = new ArrayList<>();

    /** The products of some derived rows, in which a column of ones has become {@code constant}. */
    private record Part(Statistics sums, double constant) {}

    /** Keeps the parts of the columns last asked for, since a search asks for the same ones at every θ. */
    static final class Cache {
        private volatile @Nullable ProductParts latest;

        ProductParts get(int[] features, Supplier<ProductParts> gather) {
            ProductParts parts = latest;
            if (parts == null || !Arrays.equals(parts.features, features)) {
                parts = gather.get();
                latest = parts;
            }
            return parts;
        }
    }

    ProductParts(Dataset data, int[] features, Execution execution) {
        this.data = data;
        this.features = features;
        this.columns = IntStream.concat(
                        Arrays.stream(features), IntStream.of(data.layout().width()))
                .toArray();
        this.origins = Arrays.stream(columns)
                .mapToDouble(column -> Vector.mean(data.column(column)))
                .toArray();
        this.execution = execution;
    }

    /** Returns whether this many parts take less room than the rows. */
    static boolean suit(Dataset data, int[] features, int parts) {
        return features.length <= Statistics.MAX_WIDTH && (long) parts * features.length <= data.size();
    }

    /** Returns how many columns there are, the target being the last. */
    int width() {
        return columns.length;
    }

    /** Returns a column less its mean, by row. */
    IntToDoubleFunction centred(int j) {
        double[] values = data.column(columns[j]);
        double origin = origins[j];
        return row -> values[row] - origin;
    }

    /** Adds the part whose row i holds {@code derived(j)(i)} in column j. */
    void add(int rows, double constant, IntFunction<IntToDoubleFunction> derived) {
        Layout layout = Layout.numbered(features.length);
        Design design = Design.ofBatches(
                layout,
                (rows + BATCH_ROWS - 1) / BATCH_ROWS,
                b -> batch(layout, b * BATCH_ROWS, Math.min(BATCH_ROWS, rows - b * BATCH_ROWS), derived));
        parts.add(new Part(Statistics.of(design, execution), constant));
    }

    /** Returns the products with a factor on each part, in the order that they were added. */
    CrossProducts combine(IntToDoubleFunction factor, double logDeterminant) {
        int width = width();
        double[][] sum = new double[width][width];
        double[] withOnes = new double[width];
        double ones = 0;
        for (int t = 0; t < parts.size(); t++) {
            Statistics sums = parts.get(t).sums();
            double scale = factor.applyAsDouble(t);
            double constant = parts.get(t).constant();
            ones += scale * constant * constant * sums.totalWeight();
            for (int i = 0; i < width; i++) {
                withOnes[i] += scale * constant * sums.totalWeight() * sums.mean(i);
                for (int j = 0; j <= i; j++) {
                    sum[i][j] += scale * sums.uncentred(i, j);
                }
            }
        }
        double total = ones;
        return new ShapedProducts(
                data.layout(),
                data.size(),
                total,
                logDeterminant,
                columns,
                j -> origins[j] + withOnes[j] / total,
                (i, j) -> sum[i][j] - withOnes[i] / total * withOnes[j]);
    }

    private Dataset batch(Layout layout, int from, int rows, IntFunction<IntToDoubleFunction> derived) {
        double[][] values = new double[width()][];
        Arrays.setAll(values, j -> {
            IntToDoubleFunction column = derived.apply(j);
            return Dense.tabulate(rows, i -> column.applyAsDouble(from + i));
        });
        return Dataset.wrap(layout, values, new long[rows]);
    }
}
