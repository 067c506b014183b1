package occam.core.fit.noise;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.fit.prior.Frame;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.stats.ColumnProducts;
import occam.core.stats.CrossProducts;
import occam.core.stats.FlatProjection;

/** What the terms with flat priors span, and what they leave of the rows. */
public final class FlatSpan {
    private FlatSpan() {}

    /** Returns whether arbitrary effects of the column's levels leave nothing once absorbed levels and forced columns are fitted. */
    public static boolean covers(Dataset data, String column, List<String> absorbed, Frame frame) {
        RoleLevels levels = new RoleLevels(data, column);
        if (absorbed.isEmpty() && frame.flatRank() < levels.count()) {
            return false;
        }
        double[] arbitrary =
                new SplittableRandom(Seeds.DEFAULT).doubles(levels.count()).toArray();
        double[] probe = Arrays.stream(levels.ofRow)
                .mapToDouble(level -> arbitrary[level])
                .toArray();
        int width = frame.forced().size();
        double[][] columns = new double[width + 1][];
        Arrays.setAll(columns, j -> (j < width ? data.column(frame.forced().get(j)) : probe).clone());
        if (!absorbed.isEmpty()) {
            Arrays.stream(columns).forEach(new Factors(data, absorbed, List.of()).solver(false)::remove);
        }
        CrossProducts products =
                ColumnProducts.of(Dataset.wrap(Layout.numbered(width), columns, new long[data.size()]));
        return new FlatProjection(
                                products,
                                frame.intercept(),
                                IntStream.range(0, width).toArray(),
                                new int[] {width})
                        .get(0, 0)
                < 1e-10 * data.size();
    }

    /** Returns whether each row has a level of its own. */
    public static boolean isOneRowEach(Dataset data, String column) {
        return new RoleLevels(data, column).count() == data.size();
    }

    /** Returns the rows less their absorbed effects. A column of which those leave only rounding is zero. */
    public static Dataset within(Dataset data, List<String> absorbed) {
        EffectSystem.Solver solver = new Factors(data, absorbed, List.of()).solver(false);
        Layout layout = data.layout();
        double[][] columns = new double[layout.width() + 1 + layout.roles().size()][];
        Arrays.setAll(columns, data::column);
        for (int j = 0; j <= layout.width(); j++) {
            double first = columns[j][0];
            double[] column =
                    Arrays.stream(columns[j]).map(value -> value - first).toArray();
            double before = Vector.dot(column, column, column.length);
            solver.remove(column);
            columns[j] = Vector.dot(column, column, column.length) > Rounding.PRODUCTS * before
                    ? column
                    : new double[column.length];
        }
        return Dataset.wrap(
                layout,
                columns,
                IntStream.range(0, data.size()).mapToLong(data::sourceRow).toArray());
    }
}
