package occam.core.fit.noise;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.fit.prior.Frame;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;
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
            Arrays.stream(columns).forEach(new EffectLevels(data, absorbed).solver(false)::remove);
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
        EffectSystem.Solver solver = new EffectLevels(data, absorbed).solver(false);
        Layout layout = data.layout();
        return data.with(j -> j > layout.width() ? data.column(j) : within(data.column(j), solver));
    }

    /** Returns one column for these rows, less its absorbed effects. */
    public static double[] within(double[] column, Dataset data, List<String> absorbed) {
        return absorbed.isEmpty() ? column : within(column, new EffectLevels(data, absorbed).solver(false));
    }

    private static double[] within(double[] given, EffectSystem.Solver solver) {
        double[] column = Arrays.stream(given).map(value -> value - given[0]).toArray();
        double before = Dense.squares(column);
        solver.remove(column);
        return Dense.squares(column) > Rounding.PRODUCTS * before ? column : new double[column.length];
    }
}
