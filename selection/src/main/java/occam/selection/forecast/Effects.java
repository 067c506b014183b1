package occam.selection.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Layout;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import occam.core.stats.FlatProjection;

/**
 * The columns Z whose weights share the background's variance, and each of which may also have a large effect. A
 * numeric column has unit variance and a 0/1 column is left as it is, so that a rare level is shrunk most. A category's
 * baseline has a column too, which beside an intercept is minus the sum of the others.
 */
final class Effects {
    /** So many columns stay in the second-level cache while ZZᵀ streams past. */
    private static final int BLOCK = 32;
    /** ZZᵀ is summed in fixed pieces of about this many multiplications, which threads share. */
    private static final double PIECE = 1e9;

    private final Coordinates coordinates;
    private final List<Effect> all = new ArrayList<>();

    /** The sum of some of the layout's columns, times a scale, and whether that marks the rows of pooled rare labels. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Effect(int[] columns, double scale, boolean pool) {}

    Effects(Coordinates coordinates, FlatProjection flat, CrossProducts unshaped, boolean intercept) {
        this.coordinates = coordinates;
        Layout layout = unshaped.layout();
        for (int term = 0; term < layout.terms().size(); term++) {
            int[] columns = layout.columnsOf(term);
            int contrasts = layout.terms().get(term).contrasts();
            for (int i = 0; i < columns.length; i++) {
                if (flat.isLeft(columns[i])) {
                    all.add(new Effect(
                            new int[] {columns[i]},
                            i < contrasts ? 1 : scale(unshaped, columns[i], intercept),
                            isPool(layout, columns[i])));
                }
            }
            int[] levels =
                    Arrays.stream(columns, 0, contrasts).filter(flat::isLeft).toArray();
            // A baseline that has lost its rows would be a column of rounding errors.
            double baseline = 1
                    - Arrays.stream(columns, 0, contrasts)
                            .mapToDouble(unshaped::mean)
                            .sum();
            if (levels.length > 0 && !(intercept && Math.abs(baseline) < Rounding.DEPENDENT_AFTER_UPDATES)) {
                all.add(new Effect(levels, -1, levels.length == 1 && isPool(layout, levels[0])));
            }
        }
    }

    private static double scale(CrossProducts products, int column, boolean intercept) {
        double mean = products.mean(column);
        double variance = products.centred(column, column) / products.totalWeight();
        return products.isFlag(column) ? 1 : 1 / Math.sqrt(variance + (intercept ? 0 : mean * mean));
    }

    private static boolean isPool(Layout layout, int column) {
        return layout.columns().get(column).endsWith("=" + CategoricalFeature.POOL);
    }

    /** Rare labels that were pooled share nothing but their rarity, so one odd row must not give them all a large effect. */
    boolean mayBeLarge(int effect) {
        return !all.get(effect).pool();
    }

    int count() {
        return all.size();
    }

    /** Returns the layout's column that an effect is a multiple of, or −1 for a baseline. */
    int column(int effect) {
        return all.get(effect).scale() > 0 ? all.get(effect).columns()[0] : -1;
    }

    /** Returns an effect's coordinates in a new array. */
    double[] vector(int effect) {
        int[] columns = all.get(effect).columns();
        double[] sum = coordinates.column().apply(columns[0]);
        for (int i = 1; i < columns.length; i++) {
            Dense.addScaled(sum, 1, coordinates.column().apply(columns[i]), sum.length);
        }
        return Dense.scale(sum, all.get(effect).scale());
    }

    /** Returns Zᵀv. */
    double[] along(double[] v) {
        return Dense.tabulate(count(), effect -> Vector.dot(vector(effect), v, v.length));
    }

    /** Turns the effects' weights (power 1), or their independent variances (power 2), into those of the columns. */
    double[] byColumn(double[] values, int power, int width) {
        double[] sums = new double[width];
        for (int effect = 0; effect < values.length; effect++) {
            double scale = all.get(effect).scale();
            for (int column : all.get(effect).columns()) {
                sums[column] += values[effect] * (power == 1 ? scale : scale * scale);
            }
        }
        return sums;
    }

    /** Returns the lower triangle of ZZᵀ. */
    double[][] kernel(Execution execution) {
        int size = coordinates.size();
        int each = (int) Math.max(BLOCK, Math.min(count(), 2 * PIECE / size / size));
        double[][] total = Dense.triangle(size);
        execution.forEach(
                (count() + each - 1) / each,
                piece -> kernel(piece * each, Math.min(count(), (piece + 1) * each)),
                part -> {
                    for (int i = 0; i < size; i++) {
                        Dense.addScaled(total[i], 1, part[i], i + 1);
                    }
                });
        return total;
    }

    private double[][] kernel(int from, int to) {
        double[][] sum = Dense.triangle(coordinates.size());
        for (int first = from; first < to; first += BLOCK) {
            double[][] block = IntStream.range(first, Math.min(to, first + BLOCK))
                    .mapToObj(this::vector)
                    .toArray(double[][]::new);
            double[][] factors = Dense.transpose(block, sum.length);
            for (int i = 0; i < sum.length; i++) {
                Dense.addCombination(sum[i], factors[i], block);
            }
        }
        return sum;
    }
}
