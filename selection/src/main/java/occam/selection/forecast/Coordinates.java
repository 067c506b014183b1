package occam.selection.forecast;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import occam.core.linalg.Dense;
import occam.core.linalg.Elimination;
import occam.core.stats.ColumnProducts;
import occam.core.stats.CrossProducts;
import occam.core.stats.FlatProjection;

/**
 * Each column, once the flat terms are projected out, as a vector whose inner products are the cross-products. The
 * vectors are as long as there are rows or independent columns, whichever is fewer.
 *
 * @param column returns a new array; the target is numbered as in the layout
 * @param unreached the part of the target's sum of squares that lies outside these coordinates
 */
record Coordinates(IntFunction<double[]> column, int size, double unreached) {
    /** Products that come without their rows are factored only if that takes no more multiplications than this. */
    private static final double MOST_WORK = Math.pow(Dense.MAX_SIZE, 3);

    /** Returns nothing if both the rows and the columns are too many. */
    static Optional<Coordinates> of(CrossProducts products, FlatProjection flat, boolean intercept) {
        int width = products.layout().width();
        double size = (double) Math.min(width, products.rows());
        if (products instanceof ColumnProducts rows && size < width && size <= Dense.MAX_SIZE) {
            double[][] forced = Arrays.stream(flat.forced())
                    .mapToObj(j -> rows.values(j, intercept))
                    .toArray(double[][]::new);
            return Optional.of(new Coordinates(
                    j -> Dense.addCombination(rows.values(j, intercept), Dense.scale(flat.slopes(j), -1), forced),
                    (int) size,
                    0));
        }
        return size * size * width <= MOST_WORK ? Optional.of(factored(flat, width)) : Optional.empty();
    }

    /** A Cholesky factor that pivots on the column with the largest share left. */
    private static Coordinates factored(FlatProjection flat, int width) {
        double[] rounding = Dense.tabulate(width, j -> flat.isLeft(j) ? flat.rounding(j) : Double.POSITIVE_INFINITY);
        Elimination factor = new Elimination(Dense.tabulate(width + 1, j -> flat.get(j, j)));
        for (long rank = 0; rank < flat.freedom(); rank++) {
            int pivot = -1;
            double most = 1;
            for (int j = 0; j < width; j++) {
                if (factor.remaining(j) / rounding[j] > most) {
                    most = factor.remaining(j) / rounding[j];
                    pivot = j;
                }
            }
            if (pivot < 0) {
                break;
            }
            factor.eliminate(pivot, flat.row(pivot), 0);
        }
        double[][] rows = factor.rows();
        double[][] columns = Dense.transpose(rows, width + 1);
        return new Coordinates(j -> columns[j].clone(), rows.length, Math.max(0, factor.remaining(width)));
    }
}
