package occam.multilevel.fit;

import java.util.Arrays;
import java.util.List;
import occam.core.data.Layout;
import occam.core.linalg.Vector;
import occam.core.stats.Statistics;
import occam.multilevel.block.BlockPosterior;
import occam.multilevel.block.Moments;
import occam.multilevel.block.Scaling;
import occam.multilevel.search.PartitionTask;
import occam.selection.ModelAverage;
import occam.selection.Search;
import occam.selection.SelectOptions;
import occam.selection.Subsets;

/** Selects one block's features as {@code select} would, from the block's moments. */
final class BlockSelection {
    /** A column whose centred squares are below this share of its raw ones is constant within the block. */
    private static final double ROUNDING = 1e-11;

    /** Up to this many features, searching every subset is quicker than any heuristic. */
    private static final int FEW_FEATURES = 12;

    private final PartitionTask task;
    private final Layout layout;

    /** For each column of the data, the target last, its column in the sample; 0 if it is constant. */
    private final int[] places;

    BlockSelection(PartitionTask task) {
        this.task = task;
        this.layout = task.data().layout();
        this.places = new int[layout.width() + 1];
        List<Integer> columns = task.scaling().columns();
        Arrays.setAll(places, j -> j == layout.width() ? task.sample().size() : columns.indexOf(j) + 1);
    }

    /** Searches the subsets; a rough search serves where only the best model is wanted. */
    ModelAverage search(BlockPosterior estimate, boolean rough) {
        SelectOptions options = SelectOptions.DEFAULTS
                .withIntercept(task.options().intercept())
                .withSeed(task.options().seed());
        return Subsets.search(
                statistics(estimate),
                rough && layout.terms().size() > FEW_FEATURES ? options.withSearch(Search.STEPWISE) : options,
                task.execution());
    }

    /** Rows that may belong to another block count for less than their memberships add up to. */
    private Statistics statistics(BlockPosterior estimate) {
        Moments moments = estimate.moments();
        long rows = Math.max(task.minRows(), Math.round(moments.count() * estimate.efficiency()));
        double share = rows / moments.count();
        return Statistics.ofSums(
                layout,
                rows,
                (double) rows,
                0,
                Vector.tabulate(places.length, j -> mean(moments, j)),
                (i, j) -> share * centred(moments, i, j));
    }

    /** Without an intercept nothing is centred, so the means are left at zero. */
    private double mean(Moments moments, int column) {
        if (places[column] == 0) {
            return task.options().intercept() ? task.value(column, 0) : 0;
        }
        return axis(column).centre() + axis(column).scale() * moments.get(0, places[column]) / moments.count();
    }

    private double centred(Moments moments, int i, int j) {
        double rounding = i == layout.width() && i == j
                ? moments.count() * task.evidence().roundingVariance()
                : 0;
        double product =
                varies(moments, places[i]) && varies(moments, places[j]) ? moments.centred(places[i], places[j]) : 0;
        return product + rounding == 0 ? 0 : (product + rounding) * axis(i).scale() * axis(j).scale();
    }

    private static boolean varies(Moments moments, int place) {
        return place > 0 && moments.centred(place, place) > ROUNDING * moments.get(place, place);
    }

    private Scaling.Axis axis(int column) {
        Scaling scaling = task.scaling();
        return column == layout.width() ? scaling.target() : scaling.features().get(places[column] - 1);
    }
}
